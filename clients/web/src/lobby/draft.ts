/** A battle as its creator has drawn it up, and the request that makes it. */

import { sessionFor } from "../net/account";
import { NAMELESS, newNonce, stakeClaim } from "../net/keyring";
import { askOnce } from "../net/lobby";
import { type ScenarioInfo, VERSION } from "../protocol.gen";
import { inviteLink } from "../route";
import type { Pace } from "./pace";

export interface Draft {
  scenario: ScenarioInfo;
  pace: Pace;
  /** The creator's side, by name. */
  side?: string;
  /** Without these two, the seats are the scenario's own. */
  sides?: number;
  team?: number;
  /** By seat. The others are for people. */
  bots?: Record<number, string | null>;
  open?: boolean;
  rated?: boolean;
  referee?: boolean;
  broadcast?: number;
  budget?: number;
  average_damage?: boolean;
}

/** The name of each seat's side. */
export function seatsOf({ scenario, sides, team }: Draft): string[] {
  if (!sides || !team) return scenario.seats;
  return scenario.sides.slice(0, sides).flatMap((side) => Array(team).fill(side));
}

/** A referee has none of the players' seats. */
export function ownSeat(draft: Draft): number | null {
  return draft.referee ? null : Math.max(0, seatsOf(draft).indexOf(draft.side ?? ""));
}

export function botsOf(draft: Draft): (string | null)[] {
  const own = ownSeat(draft);
  return seatsOf(draft).map((_, seat) => (seat !== own && draft.bots?.[seat]) || null);
}

export function againstBot(draft: Draft, bot: string): Draft {
  return { ...draft, bots: seatsOf(draft).map(() => bot) };
}

/** Creates the match, and goes to take the creator's seat. */
export async function found(draft: Draft, name: string): Promise<void> {
  const { scenario, pace, side: _, ...terms } = draft;
  const created = await askOnce(null, {
    type: "create",
    v: VERSION,
    session: await sessionFor(name || NAMELESS),
    nonce: newNonce(),
    ...terms,
    ...pace,
    scenario: scenario.name,
    bots: botsOf(draft),
  });
  const seat = ownSeat(draft);
  const invite = seat === null ? created.referee : created.invites[seat];
  if (!invite) throw new Error("The server made the battle, but kept no seat for you.");
  stakeClaim(created.match, invite, name, true);
  location.assign(inviteLink(created.match, invite));
}
