/** The battle screen, or after the end its replay. */

import { useEffect, useState } from "preact/hooks";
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
import { replayLink, seatLink } from "../route";
import { ChatPane } from "../talk/chat-pane";
import { MarkerCard } from "../talk/marker-card";
import { Marking } from "../talk/marking";
import { Guide } from "../tutorial/guide";
import { GuideMarks } from "../tutorial/guide-marks";
import { GuideStrip } from "../tutorial/guide-strip";
import { Alarm } from "./alarm";
import { Banners } from "./banners";
import { useKeys, useSignal, useWindowEvent } from "./hooks";
import { KeysDialog } from "./keys-dialog";
import { lazy } from "./lazy";
import { MatchDialog } from "./match-dialog";
import { usePresence } from "./presence";
import { ResultDialog } from "./result-dialog";
import { SkipLinks } from "./skip-links";
import { TopBar } from "./top-bar";
import { Tabs, useTray } from "./tray";
import "./layout.css";

const Review = lazy(async () => (await import("../review/review")).Review);

interface Props {
  match: Match;
  terrain: Terrain;
  status: Status;
  rewoundTo: number | null;
  replay: boolean;
}

export function Battle({ match, terrain, status, rewoundTo, replay }: Props) {
  const [desk] = useState(() => new Desk(match));
  const [playback] = useState(() => new Playback(match));
  const [hand] = useState(
    () => new Marking(match, playback.guard(new Pointer(match, terrain, desk))),
  );
  const [camera] = useState(() => new Camera(terrain.extent, terrain.chart.cell));
  const [guide] = useState(() => new Guide(match, desk));
  const [dialog, setDialog] = useState<"menu" | "keys" | null>(null);
  const [resultRead, setResultRead] = useState(false);
  const rematch = match.rematch !== null;
  useEffect(() => {
    if (rematch) setResultRead(false);
  }, [rematch]);
  const tray = useTray(match, desk);
  useSignal(match.changed);
  useSignal(desk.changed);
  useSignal(playback.turned);
  useSignal(guide.changed);
  useSignal(hand.taken);
  useWindowEvent("keydown", ({ key }) => key === "Escape" && hand.pin && hand.take(null));
  usePresence(match, status);
  useKeys({ "?": () => setDialog("keys") });

  const keys = dialog === "keys" && <KeysDialog onClose={() => setDialog(null)} />;
  if (replay && match.result) {
    const leave = () => {
      setResultRead(!rematch);
      location.assign(seatLink(match.id, match.seat));
    };
    return (
      <>
        <Review match={match} terrain={terrain} onClose={leave} />
        {keys}
      </>
    );
  }
  const openReplay = () => {
    guide.cueReplay();
    location.assign(replayLink(match.id, match.seat));
  };
  const { step } = guide;
  return (
    <div class="battle" data-tab={tray.tab ?? "none"}>
      <SkipLinks tray={tray} />
      <TopBar
        match={match}
        playback={playback}
        online={status.state === "online"}
        onReady={() => desk.toggleReady()}
        onMenu={() => setDialog("menu")}
        onResult={() => setResultRead(false)}
        onReplay={openReplay}
      />
      <Tabs tray={tray} match={match} />
      <aside class="command" aria-label="Command">
        <div class="pane" id="pane-forces">
          <ForceList match={match} desk={desk} camera={camera} />
        </div>
        {match.commanding && (
          <div class="pane" id="pane-orders" tabIndex={-1}>
            <OrderPanel match={match} desk={desk} />
          </div>
        )}
      </aside>
      <main>
        {hand.pin ? (
          <p class="hint">Click where the marker goes. Escape, or Mark, puts it down.</p>
        ) : step ? (
          <GuideStrip guide={guide} step={playback.behind || match.ready ? "watch" : step} />
        ) : (
          <p class="hint">
            {playback.behind
              ? "The map shows an earlier turn. Click it to skip to the present."
              : hint(match, desk)}
          </p>
        )}
        <MapView
          show={playback}
          terrain={terrain}
          hand={hand}
          camera={camera}
          markers={(close) => (
            <MarkerCard match={match} marking={hand} camera={camera} onClose={close} />
          )}
        >
          {step && !playback.behind && <GuideMarks step={step} desk={desk} camera={camera} />}
          <Banners
            match={match}
            status={status}
            rewound={rewoundTo === match.window}
            alarm={<Alarm playback={playback} camera={camera} over={match.result !== null} />}
          />
        </MapView>
        <PlaybackBar match={match} playback={playback} />
      </main>
      <aside class="intelligence" aria-label="Intelligence">
        <div class="pane" id="pane-contacts" tabIndex={-1}>
          <ContactList match={match} desk={desk} camera={camera} />
        </div>
        <div class="pane" id="pane-log">
          <LogList match={match} camera={camera} />
        </div>
        <ChatPane match={match} tray={tray} />
      </aside>
      {keys}
      {dialog === "menu" && (
        <MatchDialog
          guide={guide}
          match={match}
          onKeys={() => setDialog("keys")}
          onClose={() => setDialog(null)}
        />
      )}
      {match.result && !resultRead && !playback.behind && (
        <ResultDialog
          match={match}
          result={match.result}
          guided={guide.active}
          onReplay={openReplay}
          onClose={() => setResultRead(true)}
        />
      )}
    </div>
  );
}
