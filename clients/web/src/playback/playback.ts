/** What the map shows of a live match: each window as it plays, and the turns before on request. */

import type { Hand, Scene, Show } from "../map/scene";
import type { Match } from "../match/match";
import { Signal } from "../signal";
import { Playhead, prefersStillness, type Reel } from "./playhead";

const WINDOW_MS = 2000;
const SLOWEST_TURN_MS = 700;
const QUIET_SHARE = 0.35;
const LOUD = ["shot", "track", "impact", "found", "hit", "lost", "wrecked", "intercepted"];

export class Playback implements Show, Reel {
  /** Fires on every animation frame. */
  readonly changed = new Signal();
  /** Fires only when the turn on show, or `behind`, may have changed. Panels should listen to this. */
  readonly turned: Signal;
  readonly head: Playhead;
  /** The last turn that has been offered to the player. */
  private known: number;

  constructor(private readonly match: Match) {
    this.known = this.last;
    this.head = new Playhead(this, this.last);
    this.turned = this.head.turned;
    this.head.moved.listen(() => this.changed.emit());
    match.changed.listen(() => this.follow());
    match.ordering.listen(() => this.skip());
  }

  get first(): number {
    return this.match.history.first;
  }

  get last(): number {
    return this.match.history.last;
  }

  /** Whether the map shows a past turn, rather than the present. */
  get behind(): boolean {
    return this.head.playing || this.head.turn < this.last;
  }

  get scene(): Scene {
    const { briefing, side, deploying, history } = this.match;
    const { turn, progress } = this.head;
    const { knowledge, events, recent, coverage } = history.at(turn);
    const before = history.at(turn - 1).knowledge;
    const motion = progress === null ? undefined : { before, progress, events };
    return { briefing, side, deploying, knowledge, recent, coverage, motion };
  }

  skip(): void {
    if (this.behind) this.head.seek(this.last);
  }

  /** The hand as the map should have it: using it skips to the present, and it marks only that. */
  guard(hand: Hand): Hand {
    return {
      changed: hand.changed,
      get aiming() {
        return hand.aiming;
      },
      tap: (pointed) => {
        this.skip();
        hand.tap(pointed);
      },
      hover: (pointed) => hand.hover(pointed),
      box: (southWest, northEast) => {
        this.skip();
        hand.box?.(southWest, northEast);
      },
      draw: (pen) => this.behind || hand.draw(pen),
    };
  }

  duration(turn: number): number {
    const full = Math.min(SLOWEST_TURN_MS, WINDOW_MS / this.match.briefing.window_turns);
    const loud = this.match.history.at(turn).events.some(([kind]) => LOUD.includes(kind));
    return loud ? full : full * QUIET_SHARE;
  }

  begin(): void {}

  private follow(): void {
    const from = Math.max(this.known, this.last - this.match.briefing.window_turns);
    const fresh = this.known !== this.last;
    this.known = this.last;
    if (!fresh) this.changed.emit();
    else if (prefersStillness() || document.hidden || from >= this.last) this.head.seek(this.last);
    else {
      this.head.seek(from);
      this.head.play();
    }
  }
}
