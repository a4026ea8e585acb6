/** The turn, the score, who is here, the clock and Ready. */

import type { Match } from "../match/match";
import { broadcastText } from "../match/words";
import { ContinueButton } from "../playback/continue-button";
import { MuteButton } from "../playback/mute-button";
import type { Playback } from "../playback/playback";
import { useInterval, useSignal, useWindowEvent } from "./hooks";
import { isReady, Occupant, team } from "./occupant";
import "./top-bar.css";

const URGENT_SECONDS = 10;
// The menu lists everyone.
const NAMED_PLAYERS = 4;

interface Props {
  match: Match;
  playback: Playback;
  online: boolean;
  onReady(): void;
  onMenu(): void;
  onResult(): void;
  onReplay(): void;
}

export function TopBar({ match, playback, online, onReady, onMenu, onResult, onReplay }: Props) {
  useSignal(playback.turned);
  const { briefing, knowledge } = playback.scene;
  const mates = team(match);
  const rivals = match.seats.filter((seat) => seat.role === "player" && !mates.includes(seat));
  const unnamed = mates.length + rivals.length - NAMED_PLAYERS;
  const watching = match.seats.filter(({ role }) => role === "spectator").length;
  const referee = match.seats.find(({ role }) => role === "referee")?.name;
  const others = [
    unnamed > 0 && `${unnamed} more`,
    referee && `referee \u2068${referee}\u2069`,
    watching > 0 && `${watching} watching`,
  ].filter(Boolean);
  return (
    <header class="top-bar">
      <button type="button" class="menu" aria-label="Menu" title="Menu" onClick={onMenu} />
      <h1 class="wordmark">Counterfire</h1>
      <span class="figure" data-testid="turn">
        <small>Turn</small>
        {match.deploying ? (
          "Deployment"
        ) : (
          <OutOf value={knowledge.turn} limit={briefing.turn_limit} />
        )}
      </span>
      {briefing.objectives.some(({ side }) => (side ?? match.side) === match.side) && (
        <span class={match.deploying ? "figure idle" : "figure"} data-testid="score">
          <small>Score</small>
          <OutOf value={knowledge.score} limit={briefing.points_to_win} />
        </span>
      )}
      <ul class="players" aria-label="Players">
        {[...mates, ...rivals].slice(0, NAMED_PLAYERS).map((seat) => (
          <Occupant key={seat.seat} match={match} seat={seat} />
        ))}
        {others.length > 0 && (
          <li>
            <button type="button" class="others" title="See everyone" onClick={onMenu}>
              {others.join(", ")}
            </button>
          </li>
        )}
      </ul>
      {mates.length > 1 && !match.result && (
        <span class="figure team" data-testid="team">
          <small>Ready</small>
          {mates.filter((seat) => isReady(match, seat)).length} of {mates.length}
        </span>
      )}
      {match.broadcast && !match.result && (
        <span class="figure on-air" title={broadcastText(match.broadcast)}>
          <small>On air</small>−{match.broadcast}
        </span>
      )}
      {!match.result && (
        <Clock left={() => (online ? match.timeLeft : null)} recess={Boolean(match.recess)} />
      )}
      <div class="controls">
        <MuteButton />
        {match.commanding && (
          <>
            <ContinueButton match={match} playback={playback} online={online} />
            <ReadyButton ready={match.ready} online={online} onReady={onReady} />
          </>
        )}
        {match.result && !playback.behind && (
          <>
            <button type="button" onClick={onResult}>
              Result
            </button>
            <button type="button" class="ready primary" onClick={onReplay}>
              Replay
            </button>
          </>
        )}
      </div>
    </header>
  );
}

function OutOf({ value, limit }: { value: number; limit: number | null }) {
  return (
    <span>
      {value}
      {limit !== null && <span class="limit"> / {limit}</span>}
    </span>
  );
}

function ReadyButton({
  ready,
  online,
  onReady,
}: { ready: boolean } & Pick<Props, "online" | "onReady">) {
  // Caught on the way down, so that a focused button or the map does not take the Enter too.
  useWindowEvent("keydown", (event) => {
    const chord = event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey);
    if (!chord || document.querySelector("dialog[open], [data-typing] input:focus")) return;
    event.preventDefault();
    event.stopPropagation();
    if (online && !event.repeat) onReady();
  });
  return (
    <button
      type="button"
      id="ready"
      class={ready ? "ready" : "ready primary"}
      title="Shift+Enter"
      aria-keyshortcuts="Shift+Enter"
      disabled={!online}
      onClick={onReady}
    >
      {ready ? "Not ready" : "Ready"}
    </button>
  );
}

export function Clock({ left, recess }: { left(): number | null; recess?: boolean }) {
  useInterval(250);
  const milliseconds = left();
  const seconds = milliseconds === null ? null : Math.ceil(milliseconds / 1000);
  const urgent = seconds !== null && seconds <= URGENT_SECONDS;
  return (
    <span class={urgent ? "figure clock urgent" : "figure clock"} role="timer">
      <small>{urgent ? "Hurry" : "Clock"}</small>
      {seconds !== null ? clockText(seconds) : recess ? "Paused" : "–"}
    </span>
  );
}

/** Rounded down, so that nobody counts on time that they do not have. */
function clockText(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours >= 1) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
