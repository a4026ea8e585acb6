/** Who holds a seat, and in words whether they are here and ready. */

import type { ComponentChildren } from "preact";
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

interface Props {
  match: Viewer;
  seat: SeatInfo;
  /** Whether there is room to say if it is a member's. */
  full?: boolean;
  children?: ComponentChildren;
}

export function Occupant({ match, seat, full, children }: Props) {
  const ready = isReady(match, seat);
  const notes = [
    match.briefing.sides[seat.side ?? -1]?.name,
    seat.role !== "player" && seat.role,
    seat.seat === match.seat && "you",
    seat.bot && "bot",
    full && seat.name !== null && !seat.bot && (seat.member ? "member" : "guest"),
    seat.rating !== null && (full ? `rated ${seat.rating}` : String(seat.rating)),
    seat.name !== null && !seat.connected && !match.result && (seat.absent ? "absent" : "away"),
  ];
  return (
    <li class={seat.connected ? "occupant here" : "occupant"}>
      <bdi>{seat.name ?? "Open seat"}</bdi>
      <small>
        {notes.filter(Boolean).join(", ")}
        {ready && <strong> · ready</strong>}
      </small>
      {children}
    </li>
  );
}
