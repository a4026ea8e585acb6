/** Readies window after window, until something happens. */

import type { Match } from "../match/match";
import type { Playback } from "./playback";

export function ContinueButton(_: { match: Match; playback: Playback; online: boolean }) {
  return null;
}
