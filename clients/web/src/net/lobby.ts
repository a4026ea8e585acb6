/** What a player asks before having a seat. The server closes idle sockets, so each gets its own. */

import {
  type Described,
  type ListMatches,
  type Matches,
  type Scenarios,
  VERSION,
} from "../protocol.gen";
import type { Answer, Question } from "../wire";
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

export function listMatches(
  list: ListMatches["list"],
  limit: number,
  after: string | undefined,
  session: string | undefined,
): Promise<Matches> {
  return askOnce(null, { type: "matches", v: VERSION, list, limit, after, session });
}

export function askAbout(match: string, session?: string, invite?: string): Promise<Described> {
  return askOnce(match, { type: "about", v: VERSION, session, invite });
}
