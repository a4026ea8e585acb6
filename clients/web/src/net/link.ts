/** One websocket: msgpack in and out, with each reply matched to its request. */

import { decode, encode } from "@msgpack/msgpack";
import { type Reply, TRANSIENT } from "../protocol.gen";
import type { Answer, Question } from "../wire";
import { dial } from "./dial";
import { readReply } from "./longhand";
import { Watchdog } from "./watchdog";

const PING = encode({ type: "ping", id: 0 });
const BULKY = ["briefing", "review", "replay", "workshop", "survey", "coverage"];
const STRAY_MS = 60_000;
// The server hangs up on a larger message, which would then be sent again for ever.
const MAX_MESSAGE_BYTES = 32 * 1024;

/** The server turned a message down, or (code `dropped`) the socket closed before it answered. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    text: string,
  ) {
    super(text);
  }

  get transient(): boolean {
    return this.code === "dropped" || TRANSIENT.includes(this.code);
  }
}

export function isTransient(error: unknown): boolean {
  return error instanceof Failure && error.transient;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

let bystander: ((reply: Reply) => void) | undefined;

/** `hear` gets every message on every socket, since any can tell that a session has ended. */
export function overhear(hear: (reply: Reply) => void): void {
  bystander = hear;
}

// When each join or resume was given up on. A stalled node that wakes can still pass one on.
let strays: number[] = [];

/** Whether a `replaced` may be this page's own doing. Each stray excuses one. */
export function blameStray(): boolean {
  return performance.now() < (strays.pop() ?? Number.NEGATIVE_INFINITY) + STRAY_MS;
}

interface Waiter {
  type: string;
  resolve(reply: Reply): void;
  reject(failure: Failure): void;
}

export class Link {
  /** Resolves with the reason once the socket is of no more use. */
  readonly closed: Promise<Failure>;
  private socket: WebSocket | null = null;
  private readonly opened: Promise<void>;
  private readonly dialling = new AbortController();
  private readonly watchdog: Watchdog;
  private readonly waiters = new Map<number, Waiter>();
  private reason: Failure | null = null;
  private announceClose: (reason: Failure) => void = () => {};

  /** Opens the lobby, or a match. `hear` gets every message as it comes, replies included. */
  constructor(
    match: string | null,
    private readonly hear?: (reply: Reply) => void,
  ) {
    const url = new URL(match ? `ws/${match}` : "ws", location.href).href.replace(/^http/, "ws");
    this.watchdog = new Watchdog({
      url,
      ping: () => this.socket?.send(PING),
      expectsBulk: () => this.awaits(BULKY),
      abandon: () => this.close(new Failure("dropped", "The server has stopped answering.")),
    });
    this.opened = dial(url, this.dialling.signal).then((socket) => this.take(socket));
    this.closed = new Promise((resolve) => {
      this.announceClose = resolve;
    });
  }

  /** Whether anything can have reached the server. */
  get reached(): boolean {
    return this.socket !== null;
  }

  async ask<Q extends Question>(question: Q, id: number): Promise<Answer<Q>> {
    if (this.reason) throw this.reason;
    const bytes = encode({ ...question, id }, { ignoreUndefined: true });
    if (bytes.length > MAX_MESSAGE_BYTES) {
      throw new Failure("too_large", "That is more than the server takes in one message.");
    }
    try {
      const reply = await new Promise<Reply>((resolve, reject) => {
        this.waiters.set(id, { type: question.type, resolve, reject });
        void this.opened.then(() => this.reason ?? this.socket?.send(bytes));
      });
      return reply as Answer<Q>;
    } finally {
      this.waiters.delete(id);
    }
  }

  close(reason = new Failure("dropped", "The server cannot be reached.")): void {
    if (this.reason) return;
    this.reason = reason;
    this.dialling.abort();
    this.watchdog.stop();
    if (this.socket) {
      this.socket.onmessage = null;
      this.socket.close();
      const unanswered = reason.code === "dropped" && this.awaits(["join", "resume"]);
      if (unanswered) strays = [...strays.slice(-3), performance.now()];
    }
    this.rejectAll(reason);
    this.announceClose(reason);
  }

  private take(socket: WebSocket | null): void {
    if (!socket || this.reason) {
      socket?.close();
      this.close();
      return;
    }
    this.socket = socket;
    socket.onmessage = ({ data }) => this.receive(readReply(decode(data)));
    socket.onclose = () => this.close();
    this.watchdog.heard();
  }

  private awaits(types: string[]): boolean {
    return [...this.waiters.values()].some(({ type }) => types.includes(type));
  }

  private receive(reply: Reply): void {
    this.watchdog.heard(reply.type === "pong" || reply.type === "ack");
    if (reply.type === "pong") return;
    this.hear?.(reply);
    bystander?.(reply);
    if (reply.type !== "error") {
      if ("id" in reply && reply.id !== null) this.waiters.get(reply.id)?.resolve(reply);
      return;
    }
    const failure = new Failure(reply.code, reply.text);
    if (reply.id !== null) this.waiters.get(reply.id)?.reject(failure);
    // The server did not say which message it dropped, and every one is safe to repeat.
    else if (failure.transient) this.rejectAll(failure);
    else this.close(failure);
  }

  private rejectAll(failure: Failure): void {
    for (const waiter of this.waiters.values()) waiter.reject(failure);
  }
}
