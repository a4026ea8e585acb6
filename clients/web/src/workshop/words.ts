/** Figures and names as the workshop writes them. */

import { phrase } from "../match/words";
import type { Design, Wares } from "../protocol.gen";

export function credits(amount: number): string {
  return amount.toLocaleString("en-GB").replace("-", "−");
}

export function kilograms(mass: number): string {
  return `${credits(mass)}\u00a0kg`;
}

/** A design from a file can name anything, even `constructor`. */
export function lookUp<T>(table: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

export function titleOf(table: Record<string, { title: string }>, key: string): string {
  return lookUp(table, key)?.title ?? phrase(key);
}

/** What is offered, and whatever else the design has, so that a wrong part can be taken off. */
export function withPresent<T>(offered: T[], ...present: (T | undefined)[]): T[] {
  return [...new Set([...offered, ...present.filter((each) => each !== undefined)])];
}

/** The stock designs by their types, under the headings that lists give them. */
export function shelves({ designs, chassis }: Wares): [string, [string, Design][]][] {
  const all = Object.entries(designs);
  const soldiers = all.filter(([, design]) => lookUp(chassis, design.chassis)?.on_foot);
  return [
    ["Stock designs", all.filter((each) => !soldiers.includes(each))],
    ["Stock soldiers", soldiers],
  ];
}
