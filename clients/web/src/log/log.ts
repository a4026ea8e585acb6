/** A few lines for each window. Repeats are folded, so that what matters stands out. */

import type { Knowledge } from "../match/knowledge";
import { tabMemory } from "../net/memory";
import type { Briefing, Frame } from "../protocol.gen";
import { Signal } from "../signal";
import type { BattleEvent } from "../wire";
import type { Context, Line } from "./line";
import { describe, isEngaged, isSmallArms } from "./lines";

export { isBearing, isCrack, isGunfire, isSmallArms } from "./lines";

export interface Entry extends Line {
  turn: number;
  /** Whether a commander would want to be woken for it. */
  urgent: boolean;
}

/** One window's lines, most important first. */
export interface Page {
  from: number;
  to: number;
  entries: Entry[];
}

interface Book {
  /** Newest first. */
  pages: Page[];
  /** The last turn that has been written up, and what was going on in its window. */
  written: number;
  topics: string[];
}

const KEPT_PAGES = 40;
const KEPT_ENTRIES = 60;
const FOUND_APART = 3;
const URGENT = [
  "missile-alarm",
  "lost",
  "silent",
  "ejected",
  "crashed",
  "alarm",
  "hit",
  "damaged",
  "dodged",
  "small-arms",
  "wrecked",
  "found",
  "aborted",
  "reinforced",
];
const IMPORTANCE = [
  ...URGENT,
  ...[
    "afflicted",
    "missile",
    "intercepted",
    "screened",
    "track",
    "barrage",
    "launched",
    "spent",
    "ceased",
    "emission",
    "heard",
    "shot",
    "dropped",
    "reacted",
    "cleared",
    "impact",
    "roll",
  ],
];
// Once a unit is lost, these are no longer worth telling.
const WOUNDS = ["hit", "afflicted", "damaged", "screened"];
// These go on and on: only their start is news.
const BACKGROUND = [
  "emission",
  "heard engine",
  "heard impact",
  "heard tremor",
  "heard aircraft",
  "heard machine-gun",
  "reacted fire_at_will",
];

export class Log {
  readonly changed = new Signal();
  private book: Book;
  /** Lines after this turn wait for the map to catch up. */
  private revealed = Number.POSITIVE_INFINITY;
  // A unit that is lost leaves the side's knowledge, but its last events still name it.
  private readonly names = new Map<number, string>();
  private readonly types = new Map<number, string>();
  private readonly volleys = new Map<number, number>();

  constructor(
    private readonly key: string,
    private readonly briefing: Briefing,
  ) {
    this.book = tabMemory.load<Book>(key) ?? { pages: [], written: -1, topics: [] };
  }

  /** Newest first. */
  get pages(): Page[] {
    return this.book.pages
      .map((page) => ({ ...page, entries: page.entries.filter((e) => e.turn <= this.revealed) }))
      .filter(({ entries }) => entries.length > 0);
  }

  /** The turn after which nothing has been written, if the latest window had no news. */
  get quietSince(): number | null {
    const { pages, written } = this.book;
    const last = pages.find(({ entries }) => entries.length > 0)?.to ?? written;
    return last < written && written <= this.revealed ? last : null;
  }

  /** The urgent lines of the windows after this turn, whether or not they are on show yet. */
  urgentSince(turn: number): Entry[] {
    const pages = this.book.pages.filter(({ to }) => to > turn);
    return pages.flatMap(({ entries }) => entries.filter(({ urgent }) => urgent));
  }

  reveal(turn: number): void {
    if (turn === this.revealed) return;
    this.revealed = turn;
    this.changed.emit();
  }

  learnNames(knowledge: Knowledge): void {
    for (const { id, name, type } of knowledge.units.values()) {
      this.names.set(id, name);
      this.types.set(id, type);
    }
  }

  /** Writes up a window, unless that was done before a reload. */
  record(frames: Frame[], knowledge: Knowledge): void {
    const [from, to] = [frames[0]?.turn ?? 0, frames.at(-1)?.turn ?? -1];
    if (to <= this.book.written) return;
    this.learnNames(knowledge);
    for (const event of frames.flatMap(({ events = [] }) => events)) {
      if (event[0] === "lost") this.names.set(event[1], event[2]);
      if (event[0] === "launched" && event[6] > 1) this.volleys.set(event[3], event[6]);
    }
    const name = (unit: number) => this.names.get(unit) ?? "A unit";
    const type = (unit: number) => this.briefing.types[this.types.get(unit) ?? ""];
    const rounds = (missile: number) => this.volleys.get(missile) ?? 1;
    const context = { knowledge, briefing: this.briefing, name, type, rounds };
    const { entries, topics } = writeUp(frames, context, this.book.topics);
    this.write({ from, to, entries }, topics);
  }

  /** Strikes out turns that the server no longer has, or all if it is unclear which those are. */
  reconcile(turn: number, differs: boolean): void {
    if (!differs && this.book.written <= turn) return;
    const text = "The server lost some turns. The battle goes on from the last that it kept.";
    this.book.pages = [];
    this.write(
      { from: turn, to: turn, entries: [{ text, tone: "alarm", turn, urgent: true }] },
      [],
    );
  }

  private write({ from, to, entries }: Page, topics: string[]): void {
    const fresh = entries.length ? [{ from, to, entries: entries.slice(0, KEPT_ENTRIES) }] : [];
    this.book = { pages: [...fresh, ...this.book.pages].slice(0, KEPT_PAGES), written: to, topics };
    tabMemory.save(this.key, this.book);
    this.changed.emit();
  }
}

/** A window's lines and topics, given the topics of the window before. */
export function writeUp(frames: Frame[], context: Context, earlier: string[]) {
  const topics = gather(frames, context);
  const entries: Entry[] = [...topics]
    .sort(([a], [b]) => IMPORTANCE.indexOf(kindOf(a)) - IMPORTANCE.indexOf(kindOf(b)))
    .flatMap(([topic, { turn, events }]) => {
      const goesOn = earlier.includes(topic);
      const line = describe(events, context);
      if (!line || (goesOn && BACKGROUND.includes(topic))) return [];
      // Fire and gas hurt on turn after turn, and never stun.
      const lingers =
        goesOn && turn === frames[0]?.turn && events.every((e) => e[0] === "hit" && !e[4]);
      const stale = lingers || (goesOn && events.every(isSmallArms));
      return [{ ...line, turn, urgent: URGENT.includes(kindOf(topic)) && !stale }];
    });
  entries.sort((a, b) => Number(a.tone === "quiet") - Number(b.tone === "quiet"));
  return { entries, topics: [...topics.keys()] };
}

/** A window's events by topic, each with the turn on which it first came up. */
function gather(
  frames: Frame[],
  context: Context,
): Map<string, { turn: number; events: BattleEvent[] }> {
  const all = frames.flatMap(({ turn, events = [] }) =>
    events
      .filter((event) => !isStrike(event, events, context))
      .map((event) => ({ turn, event, shared: sharedTopic(event, events) })),
  );
  const crowded = all.filter(({ event }) => event[0] === "found").length > FOUND_APART;
  const lost = new Set(frames.flatMap((frame) => frame.lost ?? []));
  const topics = new Map<string, { turn: number; events: BattleEvent[] }>();
  for (const { turn, event, shared } of all) {
    if (WOUNDS.includes(event[0]) && lost.has(event[1] as number)) continue;
    const topic = crowded && event[0] === "found" ? "found" : (shared ?? topicOf(event, context));
    if (!topics.has(topic)) topics.set(topic, { turn, events: [] });
    topics.get(topic)?.events.push(event);
  }
  return topics;
}

/** A loss goes with the news that it came earlier, and a barrage with its impact, which says whose it is. */
function sharedTopic(event: BattleEvent, sameTurn: BattleEvent[]): string | undefined {
  const [kind, first, second] = event;
  if (kind === "lost" && sameTurn.some((e) => e[0] === "silent" && e[1] === first)) {
    return `silent ${first}`;
  }
  if (kind !== "impact" && kind !== "barrage") return undefined;
  const here = (wanted: string) =>
    sameTurn.find((e) => e[0] === wanted && e[1] === first && e[2] === second);
  return here("barrage") && `barrage ${here("impact")?.[3]}`;
}

/** Where a soldier's bullet went says nothing that its shot has not. */
function isStrike(event: BattleEvent, sameTurn: BattleEvent[], { type }: Context): boolean {
  const unit = event[0] === "impact" ? event[3] : null;
  if (unit === null || !type(unit)?.soldier) return false;
  return sameTurn.some(
    (shot) => shot[0] === "shot" && shot[1] === unit && type(unit)?.weapons[shot[6]]?.blast === 0,
  );
}

function topicOf(event: BattleEvent, context: Context): string {
  if (isEngaged(event, context)) return "shot directly";
  switch (event[0]) {
    case "missile":
      return event[7] ? "missile-alarm" : `missile ${event[1] === null}`;
    case "spent":
      return `spent ${event[2]}`;
    case "aborted":
      // In a running fight targets come and go, which is no reason to wake the commander.
      return context.type(event[1])?.engages
        ? `ceased ${event[2]}`
        : `aborted ${event[1]} ${event[2]}`;
    case "track":
      return event[6] ? "alarm" : "track";
    case "impact":
      return `impact ${event[3]}`;
    case "heard":
      return `${isSmallArms(event) ? "small-arms" : "heard"} ${event[6]}`;
    case "shot":
      return `shot ${event[1]}${context.type(event[1])?.soldier ? ` ${event[6]}` : ""}`;
    case "dodged":
      return `dodged ${event[1]} ${event[2]} ${event[3]}`;
    case "emission":
    case "roll":
    case "reinforced":
      return event[0];
    case "reacted":
      return `reacted ${event[2]}`;
    case "afflicted":
    case "screened":
      return `${event[0]} ${event[1]} ${event[2]}`;
    default:
      return `${event[0]} ${event[1]}`;
  }
}

function kindOf(topic: string): string {
  return topic.split(" ")[0] ?? topic;
}
