/** One websocket: msgpack in and out, with each reply matched to its request. */

import { decode, encode } from "@msgpack/msgpack";
import { type Reply, TRANSIENT } from "../protocol.gen";
import type { Answer, Question } from "../wire";

// A browser cannot see pings, so silence after a request is the only sign of a dead line.
const PATIENCE_MS = 15_000;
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

/** Waits longer after each failure, at random, so that clients do not all return at once. */
export function backoff(failures: number): Promise<void> {
  const ceiling = Math.min(4000, 250 * 2 ** failures);
  return new Promise((resolve) => setTimeout(resolve, ceiling * (0.5 + Math.random() / 2)));
}

let bystander: ((reply: Reply) => void) | undefined;

/** `hear` gets every message on every socket, since any can tell that a session has ended. */
export function overhear(hear: (reply: Reply) => void): void {
  bystander = hear;
}

interface Waiter {
  resolve(reply: Reply): void;
  reject(failure: Failure): void;
}

export class Link {
  /** Resolves with the reason once the socket is of no more use. */
  readonly closed: Promise<Failure>;
  private readonly socket: WebSocket;
  private readonly opened: Promise<unknown>;
  private readonly waiters = new Map<number, Waiter>();
  private reason: Failure | null = null;
  private announceClose: (reason: Failure) => void = () => {};

  /** Opens the lobby, or a match. `hear` gets every message as it comes, replies included. */
  constructor(
    match: string | null,
    private readonly hear?: (reply: Reply) => void,
  ) {
    const url = new URL(match ? `ws/${match}` : "ws", location.href);
    this.socket = new WebSocket(url.href.replace(/^http/, "ws"));
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = ({ data }) => this.receive(decode(data) as Reply);
    this.socket.onclose = () => this.close();
    this.opened = new Promise((resolve) => this.socket.addEventListener("open", resolve));
    this.closed = new Promise((resolve) => {
      this.announceClose = resolve;
    });
  }

  async ask<Q extends Question>(question: Q, id: number): Promise<Answer<Q>> {
    if (this.reason) throw this.reason;
    const bytes = encode({ ...question, id }, { ignoreUndefined: true });
    if (bytes.length > MAX_MESSAGE_BYTES) {
      throw new Failure("too_large", "That is more than the server takes in one message.");
    }
    const timer = setTimeout(() => this.close(), PATIENCE_MS);
    try {
      const reply = await new Promise<Reply>((resolve, reject) => {
        this.waiters.set(id, { resolve, reject });
        void this.opened.then(() => this.socket.send(bytes));
      });
      return reply as Answer<Q>;
    } finally {
      clearTimeout(timer);
      this.waiters.delete(id);
    }
  }

  close(reason = new Failure("dropped", "The server cannot be reached.")): void {
    if (this.reason) return;
    this.reason = reason;
    this.socket.onmessage = null;
    this.socket.close();
    this.rejectAll(reason);
    this.announceClose(reason);
  }

  private receive(reply: Reply): void {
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
