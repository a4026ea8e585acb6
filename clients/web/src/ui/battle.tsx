/** The battle screen. */

import { useState } from "preact/hooks";
import { LogList } from "../log/log-list";
import { Camera } from "../map/camera";
import { MapView } from "../map/map-view";
import type { Match } from "../match/match";
import type { Terrain } from "../match/terrain";
import type { Status } from "../net/connection";
import { ContactList } from "../orders/contact-list";
import { Desk } from "../orders/desk";
import { ForceList } from "../orders/force-list";
import { hint } from "../orders/hint";
import { OrderPanel } from "../orders/order-panel";
import { Pointer } from "../orders/pointer";
import { Playback } from "../playback/playback";
import { PlaybackBar } from "../playback/playback-bar";
import { Review } from "../review/review";
import { seatLink } from "../route";
import { Banners } from "./banners";
import { useSignal } from "./hooks";
import { MatchDialog } from "./match-dialog";
import { ResultDialog } from "./result-dialog";
import { TopBar } from "./top-bar";
import { Tabs, useTray } from "./tray";
import "./layout.css";

export function Battle({
  match,
  terrain,
  status,
  replay,
}: {
  match: Match;
  terrain: Terrain;
  status: Status;
  replay: boolean;
}) {
  const [desk] = useState(() => new Desk(match));
  const [playback] = useState(() => new Playback(match));
  const [pointer] = useState(() => new Pointer(match, terrain, desk));
  const [camera] = useState(() => new Camera(terrain.extent, terrain.chart.cell));
  const [menuOpen, setMenuOpen] = useState(false);
  const [resultOpen, setResultOpen] = useState(true);
  useSignal(match.changed);
  useSignal(desk.changed);

  const tray = useTray(match, desk);

  if (replay && match.result) {
    const leave = () => {
      setResultOpen(false);
      location.assign(seatLink(match.id, match.seat));
    };
    return <Review match={match} terrain={terrain} onClose={leave} />;
  }
  return (
    <div class="battle" data-tab={tray.tab ?? "none"}>
      <TopBar
        match={match}
        playback={playback}
        online={status.state === "online"}
        onReady={() => desk.toggleReady()}
        onMenu={() => setMenuOpen(true)}
        onResult={() => setResultOpen(true)}
      />
      <Tabs tray={tray} match={match} />
      <aside class="command" aria-label="Command">
        <div class="pane" id="pane-forces">
          <ForceList match={match} desk={desk} camera={camera} />
        </div>
        {match.commanding && (
          <div class="pane" id="pane-orders">
            <OrderPanel match={match} desk={desk} />
          </div>
        )}
      </aside>
      <main>
        <p class="hint">{hint(match, desk)}</p>
        <MapView show={playback} terrain={terrain} hand={pointer} camera={camera}>
          <Banners match={match} status={status} />
        </MapView>
        <PlaybackBar match={match} playback={playback} />
      </main>
      <aside class="intelligence" aria-label="Intelligence">
        <div class="pane" id="pane-contacts">
          <ContactList match={match} desk={desk} camera={camera} />
        </div>
        <div class="pane" id="pane-log">
          <LogList match={match} camera={camera} />
        </div>
      </aside>
      {menuOpen && <MatchDialog match={match} onClose={() => setMenuOpen(false)} />}
      {match.result && resultOpen && (
        <ResultDialog match={match} result={match.result} onClose={() => setResultOpen(false)} />
      )}
    </div>
  );
}
