/** The guide of the first battle: it follows the match, and has one step to show at a time. */

import type { Match } from "../match/match";
import type { Desk } from "../orders/desk";
import { leaveBookmark } from "../review/projector";
import { Signal } from "../signal";
import { Field, isGuided } from "./field";
import { nextStep, type Step } from "./lessons";
import { advance, loadProgress, type Progress, saveProgress } from "./progress";

const HEARD_WITHIN_TURNS = 3;

export class Guide {
  readonly changed = new Signal();
  /** False in any other battle. */
  readonly offered: boolean;
  readonly progress: Progress;

  constructor(
    private readonly match: Match,
    private readonly desk: Desk,
  ) {
    this.progress = loadProgress(match);
    this.offered = isGuided(match);
    if (!this.offered) return;
    advance(match, this.progress);
    match.changed.listen(() => advance(match, this.progress));
  }

  get active(): boolean {
    return this.offered && !this.progress.skipped;
  }

  get step(): Step | null {
    if (!this.active || !this.match.commanding) return null;
    return nextStep(new Field(this.match), this.desk, this.progress);
  }

  /** Opens the replay in the enemy's view, just as it hears the player's gun. */
  cueReplay(): void {
    const { gaveAway } = this.progress;
    if (!this.active || gaveAway === undefined) return;
    const turn = Math.min(gaveAway + HEARD_WITHIN_TURNS, this.match.knowledge.turn);
    leaveBookmark(this.match, { turn, view: 1 - this.match.side, story: null });
  }

  skip(skipped: boolean): void {
    this.progress.skipped = skipped;
    saveProgress(this.match, this.progress);
    this.changed.emit();
  }
}
