/** A line of the log, and what it is written from. */

import type { Knowledge } from "../match/knowledge";
import type { Briefing, Roll, TypeBrief } from "../protocol.gen";
import type { Point } from "../wire";

export interface Line {
  text: string;
  tone: "quiet" | "own" | "enemy" | "alarm" | "good";
  place?: Point | undefined;
  /** Shown only on request, each with the name of the unit that rolled. */
  rolls?: [name: string, roll: Roll][];
}

export interface Context {
  knowledge: Knowledge;
  briefing: Briefing;
  name(unit: number): string;
  type(unit: number): TypeBrief | undefined;
  /** How many fly as that missile. */
  rounds(missile: number): number;
}

const NAMED = 4;

/** Names the first few, and counts the rest. */
export function someOf(names: string[]): string {
  const all = [...new Set(names)].sort(new Intl.Collator("en-GB", { numeric: true }).compare);
  const named =
    all.length > NAMED ? [...all.slice(0, NAMED - 1), `${all.length - NAMED + 1} more`] : all;
  return new Intl.ListFormat("en-GB").format(named);
}

/** Lines are stored, so they keep no more of a unit or contact than its place. */
export function placeOf(thing: Point | undefined): Point | undefined {
  return thing && { x: thing.x, y: thing.y };
}
