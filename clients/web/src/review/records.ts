/** The records in a replay file's chunks, as the windows that a server's review would send. */

import { Decoder } from "@msgpack/msgpack";
import { decompress } from "fzstd";
import { h64 } from "xxhashjs";
import { readFrames } from "../net/longhand";
import type { Ack, PastCommand, PastWindow, Purchase, Result } from "../protocol.gen";
import type { Deed, Fact, Order } from "../wire";

type CommandRecord = [
  format: number,
  kind: 0,
  seat: number,
  id: number,
  orders: Order[],
  ready: boolean,
  resigned: boolean,
  ack: Uint8Array,
  undo?: boolean,
  force?: Purchase[] | null,
  refused?: (Order | null)[] | null,
  left?: boolean,
  deed?: Deed | null,
];
type WindowRecord = [
  format: number,
  kind: 1,
  window: number,
  marks: number[],
  frames: Uint8Array[],
  truth: Fact[],
  result: Result | null,
];

/** A fault that has its own words. Any other error means that the file is damaged. */
export class Unreadable extends Error {}

// The decoder sets an array's length aside before it reads any of it.
const LONGEST_ARRAY = 100_000;
export const decoder = new Decoder({ maxArrayLength: LONGEST_ARRAY });

export class RecordReader {
  result: Result | null = null;
  private windows = 0;
  private commands: PastCommand[] = [];

  /** `room` is how many bytes all the chunks may unpack to. */
  constructor(private room: number) {}

  *read(chunk: Uint8Array): Generator<PastWindow> {
    const size = unpackedSize(chunk);
    this.room -= size;
    if (this.room < 0) throw new Unreadable("it unpacks to more than any real match does");
    for (const each of decoder.decodeMulti(unpack(chunk, size))) {
      if (this.result) throw new Unreadable("it goes on after the end of the match");
      const record = each as CommandRecord | WindowRecord;
      if (record[1] === 0) this.note(record);
      else yield this.close(record);
    }
  }

  private note(record: CommandRecord) {
    const [, , seat, , orders, , resigned, ack, undo, force = null, kept, , deed] = record;
    if (deed?.type === "retract") {
      const act = this.commands.findLast((each) => each.deed?.id === deed.act);
      if (act) act.undone = true;
      return;
    }
    if (undo) {
      const last = this.commands.findLast((c) => c.seat === seat && c.orders.length && !c.undone);
      if (last) last.undone = true;
    }
    const refused = ((decoder.decode(ack) as Ack).refused ?? []).map(({ code, text }, index) => ({
      order: kept?.[index] ?? null,
      code,
      text,
    }));
    this.commands.push({
      seat,
      orders,
      refused,
      undone: false,
      force,
      resigned,
      deed: deed ?? undefined,
    });
  }

  private close([, , window, , frames, truth, result]: WindowRecord): PastWindow {
    if (window !== this.windows + 1) throw new Unreadable(`it lacks window ${this.windows}`);
    this.windows = window;
    this.result = result;
    return {
      frames: frames.map((own) => readFrames(decoder.decode(own))),
      facts: truth,
      commands: this.commands.splice(0),
    };
  }
}

/** fzstd skips the checksum that ends a frame: the low 32 bits of its content's XXH64. */
function unpack(chunk: Uint8Array, size: number): Uint8Array {
  const content = new Uint8Array(size);
  decompress(chunk, content);
  const checksum = new DataView(chunk.slice(-4).buffer).getInt32(0, true);
  if ((h64(content.buffer, 0).toNumber() | 0) !== checksum) throw new Error("Wrong checksum.");
  return content;
}

/** What a zstd frame's header declares (RFC 8878, 3.1.1.1). No more than that is ever unpacked. */
function unpackedSize(chunk: Uint8Array): number {
  const [, , , , flags = 0] = chunk;
  const single = (flags >> 5) & 1;
  const width = flags >> 6 ? 1 << (flags >> 6) : single;
  const field = chunk.subarray(6 - single, 6 - single + width);
  const size = field.reduceRight((sum, byte) => sum * 256 + byte, 0) + (width === 2 ? 256 : 0);
  if (!size) throw new Error("The chunk does not give its size.");
  return size;
}
