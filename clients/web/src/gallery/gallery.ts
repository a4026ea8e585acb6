/** A match as a watcher or the referee sees it: the truth, growing by a window at a time. */

import { Knowledge, learnTypes } from "../match/knowledge";
import type { Connection } from "../net/connection";
import { reasonOf } from "../net/link";
import {
  type Briefing,
  type Overview,
  type PastWindow,
  type Rematched,
  type Reply,
  type Result,
  type SeatInfo,
  type Snapshot,
  WINDOWS_A_PART,
} from "../protocol.gen";
import { Archive } from "../review/archive";
import type { Played } from "../review/played";
import { storyOf } from "../review/story";
import { inviteLink } from "../route";
import { Signal } from "../signal";
import { Bench } from "./bench";

export class Gallery implements Played {
  readonly changed = new Signal();
  readonly id: string;
  /** The truth is drawn in this side's colours. */
  readonly side = 0;
  readonly playing = false;
  /** The referee's. A watcher has none. */
  readonly seat: number | null;
  readonly bench: Bench | null;
  readonly delay: number;
  /** For the referee: how many windows late anyone can watch, if they can. */
  readonly broadcast: number | undefined;
  archive: Archive;
  seats: SeatInfo[] = [];
  /** How many windows may be seen. For the referee, it is the number of the one that is open. */
  shown = 0;
  result: Result | null = null;
  rematch: Rematched | null = null;
  paused = false;
  /** Set once the archive has first caught up. */
  loaded = false;
  /** Why it has stopped catching up. */
  trouble: string | null = null;
  /** Counts the times that the server came back with fewer windows. */
  rewinds = 0;
  private readonly unread = new Map<number, PastWindow>();
  private present: { shown: number; snapshots: Snapshot[] } | null = null;
  private reading = false;
  private due: number | null = null;
  private clockLead = 0;

  constructor(
    readonly connection: Connection,
    readonly briefing: Briefing,
    overview: Overview,
  ) {
    this.id = overview.match;
    this.seat = overview.seat ?? null;
    this.bench = this.seat === null ? null : new Bench(connection, briefing, this.id, this.seat);
    this.delay = overview.delay;
    this.broadcast = overview.broadcast;
    this.archive = new Archive(briefing);
    this.hear(overview);
  }

  /** Milliseconds until the window closes, or null while the clock is stopped or hidden. */
  get timeLeft(): number | null {
    if (this.due === null || this.paused || this.result) return null;
    return Math.max(0, this.due - Date.now() - this.clockLead);
  }

  hear(reply: Reply): void {
    this.bench?.hear(reply);
    switch (reply.type) {
      case "overview":
        this.resume(reply);
        break;
      case "rematch":
        this.rematch = reply;
        break;
      case "truth":
        if (reply.shown <= this.shown) return;
        this.unread.set(reply.shown - 1, reply.past);
        this.shown = reply.shown;
        this.due = reply.due ?? null;
        this.result = reply.result ?? null;
        this.seats = this.seats.map((seat) => (seat.ready ? { ...seat, ready: false } : seat));
        break;
      case "surveyed":
        this.present = reply;
        break;
      case "seats":
        this.seats = reply.seats;
        this.due = reply.due;
        break;
      case "paused":
        this.paused = reply.paused;
        this.due = reply.due;
        break;
      default:
        return;
    }
    void this.catchUp();
  }

  /** For the referee: brings the latest turn up to what has been done in the open window. */
  async survey(): Promise<void> {
    await this.connection.ask({ type: "survey" });
  }

  async invite(seat?: number): Promise<string> {
    return inviteLink(this.id, (await this.connection.ask({ type: "invite", seat })).invite);
  }

  async catchUp(): Promise<void> {
    this.trouble = null;
    if (!this.reading) {
      this.reading = true;
      try {
        while (this.archive.sittings.length < this.shown) await this.readNext();
        this.showPresent();
        this.loaded = true;
      } catch (error) {
        this.trouble = reasonOf(error);
      }
      this.reading = false;
    }
    this.changed.emit();
  }

  private async readNext(): Promise<void> {
    const { archive, unread } = this;
    const next = archive.sittings.length;
    const past = unread.get(next);
    if (past) {
      unread.delete(next);
      archive.add(past);
      for (const casualty of archive.casualties) storyOf(archive, casualty);
      return;
    }
    this.changed.emit();
    const part = Math.floor(next / WINDOWS_A_PART);
    const { windows } = await this.connection.ask({ type: "review", part });
    const fresh = windows.slice(next % WINDOWS_A_PART);
    if (fresh.length === 0) throw new Error(`The server has no window ${next}.`);
    for (const [index, each] of fresh.entries()) unread.set(next + index, each);
  }

  private showPresent(): void {
    if (this.present?.shown === this.shown && !this.result) {
      for (const snapshot of this.present.snapshots) learnTypes(this.briefing, snapshot);
      this.archive.amend(this.present.snapshots.map((snapshot) => new Knowledge(snapshot)));
    }
    this.present = null;
  }

  private resume({ shown, snapshots, ...overview }: Overview): void {
    if (shown < this.shown) {
      this.archive = new Archive(this.briefing);
      this.unread.clear();
      this.loaded = false;
      this.rewinds++;
    }
    this.shown = shown;
    this.present = snapshots ? { shown, snapshots } : null;
    this.seats = overview.seats;
    this.result = overview.result;
    this.due = overview.due ?? null;
    this.clockLead = overview.now - Date.now();
  }
}
