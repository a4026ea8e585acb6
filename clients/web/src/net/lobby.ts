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
      if (!isTransient(error) || (once && lost) || performance.now() > giveUp) throw error;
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
