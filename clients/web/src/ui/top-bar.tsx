/** The turn, the score, who is here, the clock and Ready. */

import type { Match } from "../match/match";
import { ContinueButton } from "../playback/continue-button";
import { MuteButton } from "../playback/mute-button";
import type { Playback } from "../playback/playback";
import type { SeatInfo } from "../protocol.gen";
import { replayLink } from "../route";
import { useInterval } from "./hooks";

const URGENT_SECONDS = 10;

interface Props {
  match: Match;
  playback: Playback;
  online: boolean;
  onReady(): void;
  onMenu(): void;
  onResult(): void;
}

export function TopBar({ match, playback, online, onReady, onMenu, onResult }: Props) {
  const { briefing, knowledge } = match;
  const goal = briefing.points_to_win === null ? "" : ` / ${briefing.points_to_win}`;
  return (
    <header class="top-bar">
      <strong class="brand">Counterfire</strong>
      <span class="figure" data-testid="turn">
        <small>Turn</small>
        {match.deploying ? "Deployment" : `${knowledge.turn} / ${briefing.turn_limit}`}
      </span>
      <span class="figure" data-testid="score">
        <small>Score</small>
        {knowledge.score}
        {goal}
      </span>
      <ul class="players" aria-label="Players">
        {match.seats
          .filter(({ role }) => role === "player")
          .map((seat) => (
            <Occupant key={seat.seat} match={match} seat={seat} />
          ))}
      </ul>
      <Clock left={() => (online ? match.timeLeft : null)} />
      <MuteButton />
      <button type="button" onClick={onMenu}>
        Menu
      </button>
      {match.commanding && <ContinueButton match={match} playback={playback} online={online} />}
      {match.commanding && (
        <button
          type="button"
          class={match.ready ? "ready" : "ready primary"}
          disabled={!online}
          onClick={onReady}
        >
          {match.ready ? "Not ready" : "Ready"}
        </button>
      )}
      {match.result && (
        <>
          <button type="button" onClick={onResult}>
            Result
          </button>
          <button
            type="button"
            class="ready primary"
            onClick={() => location.assign(replayLink(match.id, match.seat))}
          >
            Replay
          </button>
        </>
      )}
    </header>
  );
}

export function Occupant({ match, seat }: { match: Match; seat: SeatInfo }) {
  const side = match.briefing.sides[seat.side ?? -1]?.name;
  const notes = [
    side,
    seat.role !== "player" && seat.role,
    seat.seat === match.seat && "you",
    seat.bot && "bot",
    seat.name !== null && !seat.connected && "away",
  ];
  return (
    <li class={seat.connected ? "occupant here" : "occupant"}>
      <bdi>{seat.name ?? "Open seat"}</bdi> <small>{notes.filter(Boolean).join(", ")}</small>
    </li>
  );
}

function Clock({ left }: { left(): number | null }) {
  useInterval(250);
  const milliseconds = left();
  const seconds = milliseconds === null ? null : Math.ceil(milliseconds / 1000);
  const urgent = seconds !== null && seconds <= URGENT_SECONDS;
  return (
    <span class={urgent ? "figure clock urgent" : "figure clock"} role="timer">
      <small>Clock</small>
      {seconds === null ? "–" : clockText(seconds)}
    </span>
  );
}

function clockText(seconds: number): string {
  if (seconds > 3600) return `${Math.round(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
