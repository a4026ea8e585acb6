/** A place in a run of turns, which can be moved or left to play. */

import { Signal } from "../signal";

export interface Reel {
  readonly first: number;
  readonly last: number;
  /** How long the turn takes to play, in milliseconds. */
  duration(turn: number): number;
  /** Told as each turn starts to play. */
  begin(turn: number, duration: number): void;
}

// After a stall the picture goes on from where it was, rather than leaping.
const LONGEST_FRAME_MS = 250;

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export class Playhead {
  /** Fires on every animation frame. */
  readonly moved = new Signal();
  /** Fires only when the turn on show changes, or play starts or stops. */
  readonly turned = new Signal();
  /** In turns: 6.5 is half-way through turn 7. */
  private position: number;
  private goal: number | null = null;
  private request = 0;

  constructor(
    private readonly reel: Reel,
    start: number,
  ) {
    this.position = start;
  }

  get turn(): number {
    return Math.ceil(this.position);
  }

  /** How much of the turn has played, or null once all of it has. */
  get progress(): number | null {
    return this.position % 1 || null;
  }

  get playing(): boolean {
    return this.goal !== null;
  }

  /** Stops, with that turn played out. */
  seek(turn: number): void {
    cancelAnimationFrame(this.request);
    this.goal = null;
    this.position = Math.max(this.reel.first, Math.min(this.reel.last, turn));
    this.announce();
  }

  pause(): void {
    this.seek(this.turn);
  }

  play(goal = this.reel.last): void {
    cancelAnimationFrame(this.request);
    this.goal = goal;
    this.announce();
    this.awaitFrame(performance.now());
  }

  /** A step on is played, so that it can be seen and heard. */
  step(turns: 1 | -1): void {
    const next = this.turn + turns;
    const played = turns > 0 && next <= this.reel.last && !prefersStillness();
    this.seek(played ? this.turn : next);
    if (played) this.play(next);
  }

  private awaitFrame(since: number): void {
    this.request = requestAnimationFrame(() => {
      const now = performance.now();
      this.awaitFrame(now);
      this.advance(Math.min(now - since, LONGEST_FRAME_MS));
    });
  }

  private advance(elapsed: number): void {
    const { turn: before, goal } = this;
    if (goal === null) return;
    const pace = this.reel.duration(Math.floor(this.position) + 1);
    this.position = Math.min(goal, this.position + elapsed / pace);
    for (let turn = before + 1; turn <= this.turn; turn++) {
      this.reel.begin(turn, this.reel.duration(turn));
    }
    if (this.position === goal) this.seek(goal);
    else if (this.turn === before) this.moved.emit();
    else this.announce();
  }

  announce(): void {
    this.turned.emit();
    this.moved.emit();
  }
}
