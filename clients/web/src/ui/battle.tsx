/** The battle screen. */

import { useState } from "preact/hooks";
import { Camera } from "../map/camera";
import { Desk } from "../match/desk";
import { hint } from "../match/hint";
import type { Match } from "../match/match";
import type { Terrain } from "../match/terrain";
import type { Status } from "../net/connection";
import { Banners } from "./banners";
import { ContactList } from "./contact-list";
import { ForceList } from "./force-list";
import { useSignal } from "./hooks";
import { LogList } from "./log-list";
import { MapView } from "./map-view";
import { MatchDialog } from "./match-dialog";
import { OrderPanel } from "./order-panel";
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
        <MapView match={match} terrain={terrain} desk={desk} camera={camera}>
          <Banners match={match} status={status} />
        </MapView>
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
