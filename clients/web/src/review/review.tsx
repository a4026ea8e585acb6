/** The screen on which a finished match is replayed. */

import type { Match } from "../match/match";
import type { Terrain } from "../match/terrain";

export function Review(_: { match: Match; terrain: Terrain; onClose(): void }) {
  return null;
}
