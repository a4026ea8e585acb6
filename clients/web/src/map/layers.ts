/** Which of the map's optional marks the player wants, and what else the map remembers. */

import { Signal } from "../signal";

export const LAYERS = {
  unseen: { title: "Shade unseen ground", on: true },
  radar: { title: "Radar cover", on: false },
  reach: { title: "Reach of sensors", on: false },
  bearings: { title: "Bearings", on: true },
  ghosts: { title: "Old contacts", on: true },
  names: { title: "Names", on: true },
};

export type Layer = keyof typeof LAYERS;

const KEY = "counterfire.layers";

export class Layers {
  readonly changed = new Signal();
  private readonly choices: Record<string, unknown> = { ...recall("localStorage", KEY) };

  has(layer: Layer): boolean {
    return Boolean(this.choices[layer] ?? LAYERS[layer].on);
  }

  toggle(layer: Layer): void {
    this.choices[layer] = !this.has(layer);
    remember("localStorage", KEY, this.choices);
    this.changed.emit();
  }
}

type Store = "localStorage" | "sessionStorage";

export function recall(store: Store, key: string): Record<string, unknown> | null {
  try {
    return JSON.parse(window[store].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

export function remember(store: Store, key: string, value: object): void {
  try {
    window[store].setItem(key, JSON.stringify(value));
  } catch {
    // A browser that refuses storage only forgets.
  }
}
