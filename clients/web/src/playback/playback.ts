/** What the map shows of a live match. */

import type { Scene, Show } from "../map/scene";
import type { Match } from "../match/match";
import type { Signal } from "../signal";

export class Playback implements Show {
  readonly changed: Signal;
  /** Whether the map shows a past turn, rather than the present. */
  behind = false;

  constructor(private readonly match: Match) {
    this.changed = match.changed;
  }

  get scene(): Scene {
    return this.match;
  }

  skip(): void {
    this.behind = false;
  }
}
