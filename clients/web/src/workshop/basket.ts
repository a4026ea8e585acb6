/** The force that is being picked, until it is bought. It outlives a reload. */

import { tabMemory } from "../net/memory";
import type { Design, Purchase, Purse } from "../protocol.gen";
import { Signal } from "../signal";
import { portfolio } from "./portfolio";
import type { Shop } from "./shop";
import { lookUp, titleOf } from "./words";

/** A stock `type`, or a `design`, which follows the player's own of that `id` while it exists. */
export interface Item {
  type?: string;
  id?: string;
  design?: Design;
}

export type Line = Item & Purchase;

/** It has no `price` until the server has given one, and cannot be bought with a `fault`. */
export interface Label {
  title: string;
  text: string;
  role: string;
  price?: number;
  fault?: string;
}

export class Basket {
  readonly changed = new Signal();
  private held: Line[];

  constructor(
    private readonly key: string,
    private readonly purse: Purse,
  ) {
    this.held = tabMemory.load<Line[]>(key) ?? purse.bought;
  }

  get lines(): Line[] {
    return this.held.map((line) => ({ ...line, design: portfolio.find(line.id) ?? line.design }));
  }

  set lines(lines: Line[]) {
    this.held = lines;
    tabMemory.save(this.key, lines);
    this.changed.emit();
  }

  get force(): Purchase[] {
    return this.lines.map(({ id: _, ...purchase }) => purchase);
  }

  countOf(item?: Item): number {
    const lines = this.held.filter((line) => !item || isOf(line, item));
    return lines.reduce((sum, { count }) => sum + count, 0);
  }

  /** It goes to the first zone, so that moving a line elsewhere leaves room for a second. */
  add(item: Item): void {
    const zone = this.purse.zones[0] ?? 0;
    const index = this.held.findIndex((line) => isOf(line, item) && line.zone === zone);
    const line = this.held[index];
    if (line) this.change(index, { count: line.count + 1 });
    else this.lines = [...this.lines, { ...item, count: 1, zone }];
  }

  change(index: number, changes: Partial<Purchase>): void {
    this.lines = this.lines.map((line, at) => (at === index ? { ...line, ...changes } : line));
  }

  remove(index: number): void {
    this.lines = this.lines.toSpliced(index, 1);
  }
}

function isOf(line: Item, { type, id }: Item): boolean {
  return line.type === type && line.id === id;
}

export function labelOf({ type = "", design }: Item, shop: Shop): Label {
  const { stock, chassis, weapons } = shop.wares;
  if (!design)
    return lookUp(stock, type) ?? { title: type, text: "", role: "", fault: "It is not for sale." };
  const { appraisal, trouble } = shop.verdict(design) ?? {};
  const arms = new Set(design.mounts?.flatMap((mount) => mount.weapons));
  const armament = [...arms].map((key) => titleOf(weapons, key).toLowerCase()).join(", ");
  return {
    title: design.name,
    text: `${titleOf(chassis, design.chassis)}, ${armament || "unarmed"}.`,
    role: appraisal?.role ?? lookUp(chassis, design.chassis)?.role ?? "",
    price: appraisal?.price,
    fault: trouble ?? appraisal?.breaches[0]?.text,
  };
}
