/** What the replay screen needs to know of a match, whether it is on the server or in a file. */

import type { Connection } from "../net/connection";
import type { Briefing, Result, SeatInfo } from "../protocol.gen";

export interface Played {
  /** Null for a file. */
  readonly id: string | null;
  readonly connection?: Connection;
  readonly briefing: Briefing;
  /** The viewer's. */
  readonly side: number;
  readonly playing: boolean;
  readonly result: Result | null;
  readonly seats: Pick<SeatInfo, "seat" | "side" | "role" | "name">[];
}

export function playersOf({ seats }: Played, side: number | null): string {
  return seats
    .filter((seat) => seat.side === side && seat.role !== "spectator")
    .map(({ name }) => name ?? "nobody")
    .join(", ");
}
