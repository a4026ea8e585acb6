/** Turns a window's events into a few lines. Repeats are folded, so that what matters stands out. */

import type { Knowledge } from "../match/knowledge";
import { compass, contactLabel, contactTitle, count, gridReference, phrase } from "../match/words";
import type { Briefing, Emission, Frame, Heard } from "../protocol.gen";
import type { BattleEvent, Point } from "../wire";
import { rollText } from "./rolls";

export interface Line {
  text: string;
  tone: "quiet" | "own" | "enemy" | "alarm" | "good";
  place?: Point | undefined;
  /** Shown only on request. */
  details?: string[];
}

export interface Entry extends Line {
  key: number;
  turn: number;
}

const KEPT_ENTRIES = 150;
// These go on and on: only their start is news.
const BACKGROUND = ["emission", "heard engine", "heard impact", "heard tremor"];
const SOUNDS: Record<string, string> = {
  impact: "hears shell bursts",
  engine: "hears engines",
  tremor: "feels a tremor",
  mortar: "hears a mortar",
  cannon: "hears cannon fire",
};
const NOISES = ["impact", "engine", "tremor"];

export class Log {
  /** Newest first. */
  entries: Entry[] = [];
  private nextKey = 0;
  // A unit that is lost leaves the side's knowledge, but its last events still name it.
  private readonly names = new Map<number, string>();
  private lastTopics = new Set<string>();

  note(turn: number, line: Line): void {
    this.entries = [{ ...line, turn, key: this.nextKey++ }, ...this.entries].slice(0, KEPT_ENTRIES);
  }

  learnNames(knowledge: Knowledge): void {
    for (const unit of knowledge.units.values()) this.names.set(unit.id, unit.name);
  }

  record(frames: Frame[], knowledge: Knowledge, briefing: Briefing): void {
    this.learnNames(knowledge);
    const topics = new Map<string, { turn: number; events: BattleEvent[] }>();
    for (const { turn, events = [] } of frames) {
      for (const event of events) {
        if (event[0] === "lost") this.names.set(event[1], event[2]);
        // The line about its track introduces a firing position.
        if (event[0] === "found" && knowledge.contacts.get(event[1])?.rounds) continue;
        const topic = topicOf(event) ?? `event ${topics.size}`;
        if (!topics.has(topic)) topics.set(topic, { turn, events: [] });
        topics.get(topic)?.events.push(event);
      }
    }
    for (const [topic, { turn, events }] of topics) {
      if (BACKGROUND.includes(topic) && this.lastTopics.has(topic)) continue;
      const line = this.describe(events, knowledge, briefing);
      if (line) this.note(turn, line);
    }
    this.lastTopics = new Set(topics.keys());
  }

  private name(unit: number): string {
    return this.names.get(unit) ?? "A unit";
  }

  private describe(
    events: BattleEvent[],
    { units, contacts }: Knowledge,
    briefing: Briefing,
  ): Line | null {
    const times = events.length;
    // Of several bearings, the sharpest speaks for all.
    const event = events.filter(isBearing).sort((a, b) => a[5] - b[5])[0] ?? events[0];
    switch (event?.[0]) {
      case "shot": {
        const [, unit, x, y, , chance] = event;
        const rounds = times > 1 ? count(times, "round") : `a round (${chance}%)`;
        const text = `${this.name(unit)} fires ${rounds} at ${gridReference({ x, y })}.`;
        return { text, tone: "own", place: { x, y } };
      }
      case "track": {
        const [, contact, x, y, , , alarm] = event;
        const origins = new Set(events.map((track) => contactLabel(track[1] as number)));
        const tracked = `Radar tracks ${count(times, "shell")} from ${[...origins].join(", ")}`;
        return alarm
          ? { text: `Incoming! ${tracked} towards your units.`, tone: "alarm", place: { x, y } }
          : { text: `${tracked}.`, tone: "enemy", place: contacts.get(contact) };
      }
      case "impact": {
        const [, x, y, unit] = event;
        const whose = unit === null ? "" : ` from ${this.name(unit)}`;
        const what =
          times > 1 ? `${times} shells${whose} burst, the first` : `A shell${whose} bursts`;
        const text = `${what} at ${gridReference({ x, y })}.`;
        return { text, tone: "quiet", place: { x, y } };
      }
      case "heard": {
        const [, unit, x, y, bearing, , sound] = event;
        const text = `${this.name(unit)} ${SOUNDS[sound] ?? `hears ${sound}`} on ${compass(bearing)}.`;
        return { text, tone: isGunfire(event) ? "enemy" : "quiet", place: { x, y } };
      }
      case "emission": {
        const [, unit, x, y, bearing] = event;
        const text = `${this.name(unit)} detects a radar on ${compass(bearing)}.`;
        return { text, tone: "enemy", place: { x, y } };
      }
      case "found":
      case "wrecked": {
        const place = contacts.get(event[1]);
        const title = place ? contactTitle(place, briefing) : contactLabel(event[1]);
        return event[0] === "found"
          ? { text: `New contact: ${title}.`, tone: "enemy", place }
          : { text: `${title} is destroyed.`, tone: "good", place };
      }
      case "hit": {
        const [, unit, structure, stamina, stunned] = event;
        const harm = [
          structure && `−${structure} structure`,
          stamina && `−${stamina} crew stamina`,
          stunned && `stunned for ${count(stunned, "turn")}`,
        ].filter(Boolean);
        const text = `${this.name(unit)} is hit: ${harm.join(", ") || "no harm done"}.`;
        return { text, tone: "alarm", place: units.get(unit) };
      }
      case "lost": {
        const [, , name, x, y] = event;
        return { text: `${name} is lost.`, tone: "alarm", place: { x, y } };
      }
      case "reinforced":
        return {
          text: `${this.name(event[1])} arrives.`,
          tone: "good",
          place: units.get(event[1]),
        };
      case "aborted": {
        const [, unit, , why] = event;
        const text = `${this.name(unit)} gives up its fire mission. ${why}`;
        return { text, tone: "own", place: units.get(unit) };
      }
      case "roll": {
        const rolls = events.filter((each) => each[0] === "roll");
        const text = `Dice: ${count(times, "roll")}, ${rolls.filter((roll) => roll[6]).length} successful.`;
        const details = rolls.map((roll) => `${this.name(roll[1])}, ${rollText(roll)}`);
        return { text, tone: "quiet", details };
      }
      case "intercepted": {
        const text = `${this.name(event[1])} shoots down ${count(times, "shell")}.`;
        return { text, tone: "good", place: units.get(event[1]) };
      }
      case "reacted": {
        const [, unit, reaction] = event;
        const names = new Set(events.map((each) => this.name(each[1] as number)));
        const text = `${briefing.reactions[reaction]?.report ?? phrase(reaction)}: ${[...names].join(", ")}.`;
        return { text, tone: "own", place: units.get(unit) };
      }
      case "afflicted": {
        const [, unit, condition] = event;
        const until = Math.max(...events.map((each) => each[3] as number));
        const text = `${this.name(unit)} is ${condition} until turn ${until}.`;
        return { text, tone: "alarm", place: units.get(unit) };
      }
      default:
        return null;
    }
  }
}

export function isGunfire(event: BattleEvent): boolean {
  return event[0] === "heard" && !NOISES.includes(event[6]);
}

export function isBearing(event: BattleEvent): event is Heard | Emission {
  return event[0] === "heard" || event[0] === "emission";
}

/** Events of one window that have the same topic share a line. */
function topicOf(event: BattleEvent): string | null {
  switch (event[0]) {
    case "shot":
      return `shot ${event[1]}`;
    case "track":
      return `track ${event[6]}`;
    case "impact":
      return `impact ${event[3]}`;
    case "heard":
      return `heard ${event[6]}`;
    case "emission":
    case "roll":
      return event[0];
    case "intercepted":
      return `intercepted ${event[1]}`;
    case "reacted":
      return `reacted ${event[2]}`;
    case "afflicted":
      return `afflicted ${event[1]} ${event[2]}`;
    default:
      return null;
  }
}
