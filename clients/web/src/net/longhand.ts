/** Writes the server's shorthand out as the protocol's types. docs/protocol.md explains it. */

import {
  CHANGE_GAP_BITS,
  CONTACT_PARTS,
  CORNER_UNIT,
  EVENTS,
  type Frame,
  type PastWindow,
  type Reply,
  SCAR,
  type ShortForm,
  SQUARE_BITS,
  STEP_BITS,
  type Step,
  UNIT_PARTS,
  WORDS,
} from "../protocol.gen";

type Flat = unknown[];
type Place = [x: number, y: number];
type ShortFrame = [
  turn: number,
  east: number,
  north: number,
  events: Flat,
  scars: Flat,
  units: Flat,
  moves: number[],
  contacts: Flat,
  shifts: number[],
  more: Partial<Frame> | null,
];

export function readReply(message: unknown): Reply {
  if (Array.isArray(message)) {
    const [window, due, mark, frames, result] = message;
    const ending = result ? { result } : {};
    return { type: "window", window, due, mark, frames: readFrames(frames), ...ending };
  }
  const reply = message as Reply;
  if (reply.type === "welcome") return { ...reply, missed: readFrames(reply.missed) };
  if (reply.type === "review") return { ...reply, windows: reply.windows.map(readPast) };
  if (reply.type === "truth") return { ...reply, past: readPast(reply.past) };
  return reply;
}

export function readFrames(frames: unknown): Frame[] {
  return (frames as ShortFrame[]).map(readFrame);
}

function readPast(past: PastWindow): PastWindow {
  return { ...past, frames: past.frames.map(readFrames) };
}

function readFrame(short: ShortFrame): Frame {
  const [turn, east, north, events, scars, units, moves, contacts, shifts, more] = short;
  const reader = new Reader(turn, east * CORNER_UNIT, north * CORNER_UNIT);
  // In this order, since a place can name an earlier one.
  return {
    turn,
    events: entries(events, (values) => reader.event(values)),
    scars: entries(scars, (values) => reader.row(SCAR, values)),
    units: reader.changes(units, UNIT_PARTS),
    moves: steps(moves),
    contacts: reader.changes(contacts, CONTACT_PARTS),
    shifts: steps(shifts),
    ...more,
  } as Frame;
}

class Values {
  private at = 0;

  constructor(private readonly flat: Flat) {}

  get left(): boolean {
    return this.at < this.flat.length;
  }

  next(): unknown {
    if (!this.left) throw new Error("A frame stops short.");
    return this.flat[this.at++];
  }
}

/** `read` takes as many values as make one entry. */
function entries<T>(flat: unknown, read: (values: Values) => T): T[] {
  // A replay file may hold a map that claims any `length`.
  if (!Array.isArray(flat)) throw new Error("A frame lacks a list.");
  const values = new Values(flat);
  const all: T[] = [];
  while (values.left) all.push(read(values));
  return all;
}

function steps(numbers: number[]): Step[] {
  const span = 2 ** STEP_BITS;
  let id = 0;
  return numbers.flatMap((number): Step[] => {
    id = number < 0 ? -number : id + Math.floor(number / span ** 2);
    if (number < 0) return [];
    return [[id, (Math.floor(number / span) % span) - span / 2, (number % span) - span / 2]];
  });
}

function word(value: unknown): unknown {
  return typeof value === "number" ? WORDS[value] : value;
}

class Reader {
  private readonly places: Place[] = [];

  constructor(
    private readonly turn: number,
    private readonly east: number,
    private readonly north: number,
  ) {}

  event(values: Values): unknown {
    const head = values.next();
    if (typeof head !== "number") return head;
    const [kind, form] = EVENTS[head] as [string, ShortForm];
    return [kind, ...this.row(form, values)];
  }

  row(form: ShortForm, values: Values): unknown[] {
    return this.fields(form, values).map(([, value]) => value);
  }

  changes(flat: Flat, parts: [number, ShortForm][]): Record<string, unknown>[] {
    let id = 0;
    return entries(flat, (values) => {
      const head = values.next();
      if (typeof head !== "number") return []; // a newer server's fields
      id = head < 0 ? -head : id + (head % 2 ** CHANGE_GAP_BITS);
      if (head < 0) return [];
      const form = parts.flatMap(([bit, part]) => ((head >> CHANGE_GAP_BITS) & bit ? part : []));
      return [{ id, ...Object.fromEntries(this.fields(form, values)) }];
    }).flat();
  }

  private fields(form: ShortForm, values: Values): [string, unknown][] {
    return form.flatMap(([name, coding]): [string, unknown][] => {
      if (coding !== "place") return [[name, this.value(coding, values.next())]];
      const [x, y] = this.place(values.next());
      return Object.entries({ x, y });
    });
  }

  private value(coding: string, value: unknown): unknown {
    switch (coding) {
      case "turn":
        return value === null ? null : this.turn + (value as number);
      case "word":
        return word(value);
      case "ellipse":
        return typeof value === "number" ? [value, value, 0] : value;
      case "modifiers":
        return entries(value, (values) => [word(values.next()), values.next()]);
      case "mounts":
        return (value as [number, number[], ...Flat][]).map(([loaded, stock, ...rest]) => [
          stock.reduce((sum, rounds) => sum + rounds, 0),
          this.turn + loaded,
          stock,
          ...(rest.length ? rest : [null, false, false]),
        ]);
      case "plan":
        return entries(value, (values) => this.task(values));
      default:
        return value;
    }
  }

  private task(values: Values): unknown {
    const head = values.next();
    if (typeof head !== "number") return head;
    const route: number[] = [];
    for (let left = head >> 1; left > 0; left--) {
      const [x, y] = this.place(values.next());
      route.push(x, y);
    }
    return ["move", route, head % 2 === 1];
  }

  private place(value: unknown): Place {
    if (typeof value === "number" && value < 0) return this.places.at(value) as Place;
    const side = 2 ** SQUARE_BITS;
    const place: Place =
      typeof value === "number"
        ? [this.east + Math.floor(value / side), this.north + (value % side)]
        : (value as Place);
    this.places.push(place);
    return place;
  }
}
