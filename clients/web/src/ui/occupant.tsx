/** Who holds a seat, and in words whether they are here and ready. */

import type { Match } from "../match/match";
import type { SeatInfo } from "../protocol.gen";

/** The players of this seat's side. The server tells their readiness, and nobody else's. */
export function team(match: Match): SeatInfo[] {
  return match.seats.filter(({ side, role }) => side === match.side && role === "player");
}

/** A watcher has no seat, and the referee no readiness. */
type Viewer = Pick<Match, "briefing" | "result"> & { seat: number | null; ready?: boolean };

export function isReady(match: Viewer, seat: SeatInfo): boolean {
  return !match.result && Boolean(seat.seat === match.seat ? match.ready : seat.ready);
}

export function Occupant({ match, seat }: { match: Viewer; seat: SeatInfo }) {
  const ready = isReady(match, seat);
  const notes = [
    match.briefing.sides[seat.side ?? -1]?.name,
    seat.role !== "player" && seat.role,
    seat.seat === match.seat && "you",
    seat.bot && "bot",
    seat.name !== null && !seat.connected && !match.result && "away",
  ];
  return (
    <li class={seat.connected ? "occupant here" : "occupant"}>
      <bdi>{seat.name ?? "Open seat"}</bdi>
      <small>
        {notes.filter(Boolean).join(", ")}
        {ready && <strong> · ready</strong>}
      </small>
    </li>
  );
}
