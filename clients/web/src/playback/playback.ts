/** What the map shows of a live match: each window as it plays, and the turns before on request. */

import type { Hand, Scene, Show } from "../map/scene";
import type { Match } from "../match/match";
import { Signal } from "../signal";
import { speaker } from "../sound/speaker";
import { Playhead, prefersStillness, type Reel } from "./playhead";
import { Vigil } from "./vigil";

const WINDOW_MS = 2000;
const QUICKEST_WINDOW_MS = 200;
const SLOWEST_TURN_MS = 700;
const QUIET_SHARE = 0.35;
const LOUD = [
  "shot",
  "track",
  "impact",
  "found",
  "hit",
  "lost",
  "wrecked",
  "intercepted",
  "launched",
  "missile",
  "spent",
  "dropped",
  "crashed",
  "dodged",
];

export class Playback implements Show, Reel {
  /** Fires on every animation frame. */
  readonly changed = new Signal();
  /** Fires only when the turn on show, or `behind`, may have changed. Panels should listen to this. */
  readonly turned: Signal;
  readonly head: Playhead;
  readonly vigil: Vigil;
  /** The furthest turn that has been on show. The log tells of none later. */
  reached = 0;
  /** The last turn that has been offered to the player. */
  private known: number;
  private wasReady = false;
  /** The longest that a window may take to play. */
  private allowance = WINDOW_MS;

  constructor(private readonly match: Match) {
    this.known = this.last;
    this.head = new Playhead(this, this.last);
    this.turned = this.head.turned;
    this.head.moved.listen(() => this.changed.emit());
    this.turned.listen(() => this.reveal());
    match.changed.listen(() => this.follow());
    this.vigil = new Vigil(match, this);
    match.ordering.listen(() => this.skip());
    this.reveal();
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
    const mateOf = this.match.mateOf.bind(this.match);
    return { briefing, side, mateOf, deploying, knowledge, recent, coverage, motion };
  }

  skip(): void {
    if (this.behind) this.head.seek(this.last);
  }

  playWindow(): void {
    const { window_turns } = this.match.briefing;
    this.head.seek((Math.ceil(this.last / window_turns) - 1) * window_turns);
    this.head.play();
  }

  /** The hand as the map should have it: using it skips to the present, and it marks only that. */
  guard(hand: Hand): Hand {
    let hovering = false;
    // A hand also changes when the server answers it. Choosing a unit or a tool is a click or a key.
    hand.changed.listen(() => {
      if (!hovering && ["click", "keydown"].includes(window.event?.type ?? "")) this.skip();
    });
    return {
      changed: hand.changed,
      get aiming() {
        return hand.aiming;
      },
      tap: (pointed) => {
        this.skip();
        this.vigil.dismiss();
        hand.tap(pointed);
      },
      hover: (pointed) => {
        hovering = true;
        hand.hover(pointed);
        hovering = false;
      },
      box: (southWest, northEast) => {
        this.skip();
        hand.box?.(southWest, northEast);
      },
      draw: (pen) => this.behind || hand.draw(pen),
    };
  }

  duration(turn: number): number {
    const full = Math.min(SLOWEST_TURN_MS, this.allowance / this.match.briefing.window_turns);
    const loud = this.match.history.at(turn).events.some(([kind]) => LOUD.includes(kind));
    return loud ? full : full * QUIET_SHARE;
  }

  begin(turn: number, duration: number, delay = 0): void {
    speaker.play(this.match.history.at(turn).events, this.scene, duration, delay);
  }

  private reveal(): void {
    this.reached = Math.min(this.last, Math.max(this.reached, this.head.turn));
    this.match.log.reveal(this.reached);
  }

  /** Only the newest window plays, so that a fast clock never leaves the map far behind. */
  private follow(): void {
    const { known, last, match, head } = this;
    const readied = match.ready && !this.wasReady;
    this.known = last;
    this.wasReady = match.ready;
    if (known === last) {
      if (readied) this.skip();
      this.changed.emit();
      return;
    }
    // Whoever is studying an earlier turn is left there, unless there is news.
    if (
      !head.playing &&
      head.turn < known &&
      known < last &&
      !match.log.urgentSince(known).length
    ) {
      head.pause();
      return;
    }
    this.allowance = Math.max(QUICKEST_WINDOW_MS, Math.min(WINDOW_MS, match.timeLeft ?? WINDOW_MS));
    const from = Math.max(known, this.first, last - this.match.briefing.window_turns);
    if (from < last && !prefersStillness() && !document.hidden) {
      this.head.seek(from);
      this.head.play();
      return;
    }
    this.head.seek(last);
    for (let turn = from + 1, delay = 0; turn <= last; delay += this.duration(turn++)) {
      this.begin(turn, this.duration(turn), delay);
    }
  }
}
