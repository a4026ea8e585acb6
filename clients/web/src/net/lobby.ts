/** What a player asks before having a seat. The server closes idle sockets, so each gets its own. */

import {
  type Described,
  type ListMatches,
  type Matches,
  type Scenarios,
  VERSION,
} from "../protocol.gen";
import type { Answer, Question } from "../wire";
import { backoff } from "./dial";
import { Failure, isTransient, Link } from "./link";

const RETRY_MS = 8000;
const NODES_TRIED = 3; // after one that has no room for a new match

export async function askOnce<Q extends Question>(
  match: string | null,
  question: Q,
): Promise<Answer<Q>> {
  // With its answer lost, this one would make a second account.
  const asked: Question = question;
  const once = asked.type === "guest" && !asked.session;
  const giveUp = performance.now() + RETRY_MS;
  for (let failures = 1; ; failures++) {
    const link = new Link(match);
    try {
      return await link.ask(question, 0);
    } catch (error) {
      const lost = link.reached && error instanceof Failure && error.code === "dropped";
      const full = asked.type === "create" && error instanceof Failure && error.code === "full";
      const again = full ? failures <= NODES_TRIED : isTransient(error);
      if (!again || (once && lost) || performance.now() > giveUp) throw error;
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
