/** The chat and the markers that one seat is told of, and its own part in them. */

import type { Connection } from "../net/connection";
import { browserMemory } from "../net/memory";
import type { Conversation, Line, Mark, Marker, Reply, Say, SeatInfo } from "../protocol.gen";
import { Signal } from "../signal";
import type { Question } from "../wire";

/** Whom a line is for. Only a referee names a side. */
export type Audience = Pick<Say, "to" | "side">;

const LINES_SHOWN = 300;

export class Talk {
  readonly changed = new Signal();
  markers: Marker[] = [];
  muted: number[] = [];
  /** The last line to arrive from someone else while this page was open. */
  news: Line | null = null;
  private all: Line[] = [];
  private readonly key: string;
  private readUntil: number;

  constructor(
    private readonly connection: Pick<Connection, "command">,
    match: string,
    readonly seat: number,
  ) {
    this.key = `chat/${match}/${seat}`;
    this.readUntil = browserMemory.load<number>(this.key) ?? 0;
  }

  get lines(): Line[] {
    return this.all.filter(({ seat }) => !this.muted.includes(seat));
  }

  get unread(): Line[] {
    return this.lines.filter(({ seat, at }) => seat !== this.seat && at > this.readUntil);
  }

  /** Takes every message of the seat's, from its welcome or overview on. */
  hear(reply: Reply): void {
    if ((reply.type === "welcome" || reply.type === "overview") && reply.heard) {
      this.resume(reply.heard);
    } else if (reply.type === "said") {
      this.all = [...this.all, reply.line].slice(-LINES_SHOWN);
      if (reply.line.seat !== this.seat) this.news = reply.line;
    } else if (reply.type === "markers") {
      this.markers = [...this.markers.filter(({ side }) => side !== reply.side), ...reply.markers];
    } else if (reply.type === "seats" && this.muted.length) {
      this.forgetLeavers(reply.seats);
    } else return;
    this.changed.emit();
  }

  read(): void {
    const { unread } = this;
    if (!unread.length) return;
    this.readUntil = Math.max(...unread.map(({ at }) => at));
    browserMemory.save(this.key, this.readUntil);
    this.changed.emit();
  }

  async say(text: string, audience: Audience): Promise<void> {
    await this.connection.command({ type: "say", text, ...audience });
  }

  async mute(seat: number, muted: boolean): Promise<void> {
    await this.connection.command({ type: "mute", seat, muted });
    this.muted = [...this.muted.filter((each) => each !== seat), ...(muted ? [seat] : [])];
    this.changed.emit();
  }

  async mark(marker: Omit<Question<Mark>, "type">): Promise<void> {
    await this.connection.command({ type: "mark", ...marker });
  }

  async unmark(marker: number): Promise<void> {
    await this.connection.command({ type: "unmark", marker });
  }

  private resume({ chat, markers, muted }: Conversation): void {
    this.all = chat;
    this.markers = markers;
    this.muted = muted;
  }

  /** A mute is of a person, and does not pass to whoever takes the seat next. */
  private forgetLeavers(seats: SeatInfo[]): void {
    this.all = this.lines;
    this.muted = this.muted.filter((muted) =>
      seats.some(({ seat, name }) => seat === muted && name),
    );
  }
}

/** Typed or pasted text, without the characters that the server turns down. */
export function plain(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();
}
