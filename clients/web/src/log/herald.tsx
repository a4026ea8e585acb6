/** Reads a window's most important lines to a screen reader, even while the log is folded away. */

import { useState } from "preact/hooks";
import type { Match } from "../match/match";

const SPOKEN = 4;

export function Herald({ match, waiting }: { match: Match; waiting: boolean }) {
  const [told] = useState({ window: match.window, text: "" });
  if (!waiting && told.window !== match.window) {
    const { turn } = match.knowledge;
    const news = match.log.urgentSince(turn - 1).slice(0, SPOKEN);
    told.window = match.window;
    told.text = [`Turn ${turn}.`, ...news.map(({ text }) => text)].join(" ");
  }
  return (
    <p class="unseen" aria-live="polite" data-testid="herald">
      {told.text}
    </p>
  );
}
