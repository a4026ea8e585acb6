/** A seat's line to the server. It outlives sockets: it resumes, and repeats what went unanswered. */

import {
  type Ack,
  type Leave,
  type Mark,
  type Muster,
  type Mute,
  type Offer,
  type Orders,
  type Ready,
  type Reply,
  type Resign,
  type Say,
  type Undo,
  type Unmark,
  VERSION,
} from "../protocol.gen";
import type { Answer, Deed, Question } from "../wire";
import { backoff } from "./dial";
import { blameStray, Failure, isTransient, Link } from "./link";

export type Status =
  { state: "connecting" | "online" } | { state: "reconnecting" | "stopped"; failure: Failure };

/** What a watcher shows in place of a seat's token. */
export interface Ticket {
  key?: string | undefined;
  session?: string | undefined;
}

export interface Listener {
  hear(reply: Reply): void;
  statusChanged(): void;
}

// Resuming again cannot help after these; after `replaced`, two tabs would fight over the seat.
const FINAL = [
  "replaced",
  "bad_token",
  "unknown_match",
  "version",
  "forbidden",
  "malformed",
  "bad_session",
  "banned",
  "members_only",
];

export class Connection {
  status: Status = { state: "connecting" };
  private link: Link | null = null;
  private nextId = 1;
  private bookmark: { window: number; mark: number } | null = null;
  private lastCommand: Promise<unknown> = Promise.resolve();
  private sleepers: (() => void)[] = [];

  constructor(
    private readonly match: string,
    private readonly token: string | Ticket,
    private readonly listener: Listener,
  ) {}

  get ticket(): Ticket | null {
    return typeof this.token === "string" ? null : this.token;
  }

  async run(): Promise<void> {
    for (let failures = 0; !this.stopped; failures++) {
      const link = new Link(this.match, (reply) => this.receive(reply));
      this.link = link;
      const { token } = this;
      const greeting: Question =
        typeof token === "string"
          ? { type: "resume", v: VERSION, token, ...this.bookmark }
          : { type: "watch", v: VERSION, ...token };
      link.ask(greeting, 0).catch((failure) => link.close(failure));
      const failure = await link.closed;
      if (this.stopped) return;
      if (this.status.state === "online") failures = 0;
      const final = FINAL.includes(failure.code) && !(failure.code === "replaced" && blameStray());
      this.report({ state: final ? "stopped" : "reconnecting", failure });
      await backoff(failures);
    }
  }

  stop(): void {
    this.report({ state: "stopped", failure: new Failure("left", "You have left the match.") });
    this.link?.close();
  }

  /** Asks until there is an answer. Every attempt has the same id, so a command acts once. */
  async ask<Q extends Question>(question: Q): Promise<Answer<Q>> {
    let id: number | undefined;
    for (let failures = 0; ; failures++) {
      const link = await this.online();
      id ??= this.nextId++;
      try {
        return await link.ask(question, id);
      } catch (error) {
        if (!isTransient(error)) throw error;
      }
      await backoff(failures);
    }
  }

  /** Commands go one at a time: their ids must rise, which an overtaken retry would break. */
  command(
    question: Question<
      Orders | Undo | Muster | Ready | Resign | Offer | Say | Mute | Mark | Unmark | Leave | Deed
    >,
  ): Promise<Ack> {
    const ack = this.lastCommand.then(() => this.ask(question) as Promise<Ack>);
    this.lastCommand = ack.catch(() => null);
    return ack;
  }

  private get stopped(): boolean {
    return this.status.state === "stopped";
  }

  private async online(): Promise<Link> {
    for (;;) {
      if (this.status.state === "stopped") throw this.status.failure;
      if (this.status.state === "online" && this.link) return this.link;
      await new Promise<void>((wake) => this.sleepers.push(wake));
    }
  }

  private receive(reply: Reply): void {
    if (reply.type === "window" && reply.window <= (this.bookmark?.window ?? -1)) return;
    if (reply.type === "welcome" || reply.type === "window") {
      this.bookmark = { window: reply.window, mark: reply.mark };
    }
    this.listener.hear(reply);
    if (reply.type === "welcome" || reply.type === "overview") {
      this.nextId = Math.max(this.nextId, (reply.last_id ?? 0) + 1);
      this.report({ state: "online" });
    }
  }

  private report(status: Status): void {
    this.status = status;
    for (const wake of this.sleepers.splice(0)) wake();
    this.listener.statusChanged();
  }
}
