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
import { Banners } from "./banners";
import { useSignal } from "./hooks";
import { MatchDialog } from "./match-dialog";
import { ResultDialog } from "./result-dialog";
import { TopBar } from "./top-bar";

export function Battle({
  match,
  terrain,
  status,
}: {
  match: Match;
  terrain: Terrain;
  status: Status;
}) {
  const [desk] = useState(() => new Desk(match));
  const [playback] = useState(() => new Playback(match));
  const [pointer] = useState(() => new Pointer(match, terrain, desk));
  const [camera] = useState(() => new Camera(terrain.extent, terrain.chart.cell));
  const [menuOpen, setMenuOpen] = useState(false);
  const [resultOpen, setResultOpen] = useState(true);
  useSignal(match.changed);
  useSignal(desk.changed);

  return (
    <div class="battle">
      <TopBar
        match={match}
        online={status.state === "online"}
        onReady={() => desk.toggleReady()}
        onMenu={() => setMenuOpen(true)}
        onResult={() => setResultOpen(true)}
      />
      <main>
        <p class="hint">{hint(match, desk)}</p>
        <MapView show={playback} terrain={terrain} hand={pointer} camera={camera}>
          <Banners match={match} status={status} />
        </MapView>
        <PlaybackBar match={match} playback={playback} />
      </main>
      <div class="panels">
        <aside class="command">
          <ForceList match={match} desk={desk} camera={camera} />
          {match.commanding && <OrderPanel match={match} desk={desk} />}
        </aside>
        <aside class="intelligence">
          <ContactList match={match} desk={desk} camera={camera} />
          <LogList match={match} camera={camera} />
        </aside>
      </div>
      {menuOpen && <MatchDialog match={match} onClose={() => setMenuOpen(false)} />}
      {match.result && resultOpen && (
        <ResultDialog match={match} result={match.result} onClose={() => setResultOpen(false)} />
      )}
    </div>
  );
}
