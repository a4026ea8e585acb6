/** The controls for the last window's turns. */

import type { Match } from "../match/match";
import type { Playback } from "./playback";

export function PlaybackBar(_: { match: Match; playback: Playback }) {
  return null;
}
