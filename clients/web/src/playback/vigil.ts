/** "Continue until something happens": says ready, window after window. */

import type { Match } from "../match/match";
import { Signal } from "../signal";
import type { Playback } from "./playback";

// Time to see the turn change and to press Stop, even when nothing is animated.
const BREATH_MS = 350;

export class Vigil {
  readonly changed = new Signal();
  running = false;
  /** Why it last stopped by itself, and the window that was then open. */
  private ending: { text: string; window: number } | null = null;
  private since = 0;
  /** The last window for which it has said ready, and the last for which the server agreed. */
  private asked = -1;
  private agreed = -1;
  private timer = 0;

  constructor(
    private readonly match: Match,
    private readonly playback: Playback,
  ) {
    match.changed.listen(() => this.consider());
    playback.turned.listen(() => this.consider());
    match.ordering.listen(() => (this.running ? this.stop("You gave an order.") : this.dismiss()));
  }

  get reason(): string | null {
    return this.ending?.window === this.match.window ? this.ending.text : null;
  }

  toggle(): void {
    if (this.running) {
      this.stop(null);
      return;
    }
    this.playback.skip();
    this.running = true;
    this.since = this.match.deploying ? -1 : this.match.knowledge.turn;
    this.dismiss();
    void this.sayReady();
  }

  /** Ready is taken back, so that the player has the open window to think in. */
  stop(why: string | null): void {
    const { match } = this;
    const waiting = this.running && match.ready && match.connection.status.state === "online";
    this.end(why);
    if (waiting) void match.setReady(false);
  }

  end(why: string | null): void {
    if (!this.running) return;
    clearTimeout(this.timer);
    this.running = false;
    this.ending = why === null ? null : { text: why, window: this.match.window };
    this.changed.emit();
  }

  dismiss(): void {
    this.ending = null;
    this.changed.emit();
  }

  private consider(): void {
    if (!this.running) return;
    const { match } = this;
    const [news] = match.log.urgentSince(this.since);
    clearTimeout(this.timer);
    if (!match.commanding) this.end(match.result ? "The battle is over." : "Your side is out.");
    else if (news) this.end(news.text);
    else if (this.agreed === match.window && !match.ready) this.end(null);
    else if (this.asked !== match.window && !this.playback.behind) {
      this.timer = setTimeout(() => this.sayReady(), BREATH_MS);
    }
  }

  private async sayReady(): Promise<void> {
    const { match } = this;
    const { window } = match;
    this.asked = window;
    this.agreed = -1;
    if (!match.ready) await match.setReady(true);
    if (window !== match.window) return;
    if (match.ready) this.agreed = window;
    else this.end(match.trouble);
  }
}
