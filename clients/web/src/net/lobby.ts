/** What a player asks before having a seat. The server closes idle sockets, so each gets its own. */

import { type Create, type Scenarios, VERSION } from "../protocol.gen";
import type { Answer, Question } from "../wire";
import { type Claim, saveClaim, saveToken } from "./keyring";
import { backoff, isTransient, Link } from "./link";

const ATTEMPTS = 5;

export async function askOnce<Q extends Question>(
  match: string | null,
  question: Q,
): Promise<Answer<Q>> {
  for (let failures = 1; ; failures++) {
    const link = new Link(match);
    try {
      return await link.ask(question, 0);
    } catch (error) {
      if (!isTransient(error) || failures === ATTEMPTS) throw error;
    } finally {
      link.close();
    }
    await backoff(failures);
  }
}

export function listScenarios(): Promise<Scenarios> {
  return askOnce(null, { type: "scenarios", v: VERSION });
}

/** `bots` has a bot's name, or null for a person, for each seat. */
export function createMatch(
  scenario: string,
  bots: (string | null)[],
  clockMs: number,
  options: Pick<Create, "budget" | "average_damage"> = {},
) {
  return askOnce(null, {
    type: "create",
    v: VERSION,
    scenario,
    bots,
    clock_ms: clockMs,
    ...options,
  });
}

/** Spends an invite, keeps the seat's token, and returns the seat's number. */
export async function takeSeat(match: string, invite: string, claim: Claim): Promise<number> {
  const { name, nonce } = claim;
  const { seat, token } = await askOnce(match, { type: "join", v: VERSION, invite, name, nonce });
  saveToken(match, seat, token);
  saveClaim(match, invite, { ...claim, seat });
  return seat;
}
