/** How the battle shows from outside: in the tab's title, and on the front page. */

import { useLayoutEffect } from "preact/hooks";
import type { Match } from "../match/match";
import { verdict } from "../match/words";
import type { Status } from "../net/connection";
import { shelveBattle } from "../net/shelf";

function headline(match: Match, { state }: Status): string {
  if (match.result) return "Battle over";
  if (state !== "online") return state === "stopped" ? "Disconnected" : "Reconnecting";
  if (match.paused) return "Paused";
  if (!match.commanding) return "Watching";
  return match.ready || match.openSeats.length ? "Waiting" : "● Your move";
}

export function usePresence(match: Match, status: Status): void {
  const { id, seat, side, briefing, result, playing } = match;
  const title = headline(match, status);
  useLayoutEffect(() => {
    const plain = document.title;
    document.title = `${title} · ${plain}`;
    return () => {
      document.title = plain;
    };
  }, [title]);

  const stage = match.deploying ? "deploying" : `turn ${match.knowledge.turn}`;
  const state = `${briefing.sides[side]?.name} · ${result ? verdict(result, side, briefing, playing) : stage}`;
  useLayoutEffect(
    () =>
      shelveBattle({
        match: id,
        seat,
        title: briefing.title,
        state,
        over: Boolean(result),
        watching: !playing,
      }),
    [state],
  );
}
