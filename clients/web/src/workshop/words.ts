/** Figures and names as the workshop writes them. */

import { phrase } from "../match/words";
import type { Design, Wares } from "../protocol.gen";

export function credits(amount: number): string {
  return amount.toLocaleString("en-GB").replace("-", "−");
}

export function kilograms(mass: number): string {
  return `${credits(mass)}\u00a0kg`;
}

export function tons(mass: number): string {
  return `${credits(mass / 1000)}\u00a0t`;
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
  const heading = ([, design]: [string, Design]) => {
    const ware = lookUp(chassis, design.chassis);
    return ware?.hull ? "Stock ships" : ware?.on_foot ? "Stock soldiers" : "Stock designs";
  };
  const all = Object.entries(designs);
  return [...new Set(all.map(heading))].map((title) => [
    title,
    all.filter((each) => heading(each) === title),
  ]);
}
