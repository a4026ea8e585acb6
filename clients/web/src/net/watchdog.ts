/** Notices that a socket's node has stalled. A stopped process keeps its sockets open. */

import { backoff, dial, keepSpare } from "./dial";

const QUIET_MS = 2000;
const ANSWER_MS = 600;
// A browser shows nothing of a message until all of it has come, and the pong is behind it.
const BULKY_ANSWER_MS = 15_000;
const LAST_CHANCE_MS = 50;
const NO_SPARE_MS = 6000;
const MOST_DOUBLINGS = 4;

// Each false alarm or abandoned socket doubles the wait, so a slow link gets through in the end.
let alarms = 0;

export interface Watched {
  url: string;
  ping(): void;
  /** Whether a long reply is on its way. */
  expectsBulk(): boolean;
  abandon(): void;
}

/** It only ever judges by what came between two timers, so a hidden tab's late ones are harmless. */
export class Watchdog {
  private timer = 0;
  private search: AbortController | null = null;

  constructor(private readonly watched: Watched) {}

  /** Call it at the opening, and for each message. A `small` reply shows how the link is doing. */
  heard(small = false): void {
    if (small && !this.search) alarms = 0;
    this.stop();
    this.after(QUIET_MS * (0.9 + Math.random() / 10), () => this.probe());
  }

  stop(): void {
    clearTimeout(this.timer);
    this.search?.abort();
    this.search = null;
  }

  private after(ms: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(then, ms);
  }

  private probe(): void {
    this.watched.ping();
    const ms = this.watched.expectsBulk() ? BULKY_ANSWER_MS : ANSWER_MS;
    this.after(ms * 2 ** alarms, () => void this.seekSpare());
  }

  /** The old socket is kept meanwhile, and one word from it calls this off. */
  private async seekSpare(): Promise<void> {
    const { url, abandon } = this.watched;
    this.search = new AbortController();
    const { signal } = this.search;
    alarms = Math.min(alarms + 1, MOST_DOUBLINGS);
    this.after(NO_SPARE_MS, abandon);
    for (let failures = 0; !signal.aborted; failures++) {
      const spare = await dial(url, signal);
      if (spare) {
        keepSpare(url, spare);
        if (!signal.aborted) this.after(LAST_CHANCE_MS, abandon);
        return;
      }
      await backoff(failures);
    }
  }
}
