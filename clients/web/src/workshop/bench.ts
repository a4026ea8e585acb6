/** The design in hand, as every part of the designer sees it. */

import type { Appraisal, ChassisWare, Design, Wares } from "../protocol.gen";

export interface Bench {
  wares: Wares;
  design: Design;
  /** Missing if the design names one that this server lacks. */
  chassis: ChassisWare | undefined;
  /** The latest that has come, which can be an edit behind. */
  appraisal: Appraisal | undefined;
  change(changes: Partial<Design>): void;
}

/** A field that is undefined or an empty list is left out, which keeps files short. */
export function changed<T extends object>(before: T, changes: Partial<T>): T {
  const given = ([key, value]: [string, unknown]) =>
    value !== undefined && (key === "weapons" || !Array.isArray(value) || value.length > 0);
  return Object.fromEntries(Object.entries({ ...before, ...changes }).filter(given)) as T;
}

export function toggled<T>(list: T[] = [], item: T, on: boolean): T[] {
  const others = list.filter((each) => each !== item);
  return on ? [...others, item] : others;
}

/** What the bill charges for a part, with all that is on it. */
export function costAt({ appraisal }: Bench, ...parts: string[]): number {
  const lines = (appraisal?.bill ?? []).filter((line) => isAt(line, parts));
  return lines.reduce((sum, { price }) => sum + price, 0);
}

export function breachesAt({ appraisal }: Bench, ...parts: string[]) {
  return (appraisal?.breaches ?? []).filter((breach) => isAt(breach, parts));
}

function isAt({ place }: { place: string }, parts: string[]): boolean {
  return parts.some((part) => place === part || place.startsWith(`${part}.`));
}
