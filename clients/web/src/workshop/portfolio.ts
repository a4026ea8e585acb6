/** The player's own designs. Each has a key to itself, so no tab or fault can spoil the others. */

import { newNonce } from "../net/keyring";
import { browserMemory } from "../net/memory";
import type { Design } from "../protocol.gen";
import { Signal } from "../signal";
import { isDesign } from "./shape";

export interface Owned {
  id: string;
  design: Design;
}

export const NAME_LENGTH = 32;
const FOLDER = "design/";

class Portfolio {
  readonly changed = new Signal();

  constructor() {
    addEventListener("storage", () => this.changed.emit());
    addEventListener("beforeunload", (event) => {
      if (this.unsaved.length) event.preventDefault();
    });
  }

  /** Oldest first. */
  get all(): Owned[] {
    return this.ids.flatMap((id) => {
      const design = this.find(id);
      return design ? [{ id, design }] : [];
    });
  }

  /** What is stored but cannot be read. It stays until the player deletes it. */
  get damaged(): { id: string; text: string }[] {
    return this.ids
      .filter((id) => !this.find(id))
      .map((id) => ({ id, text: browserMemory.text(id) ?? "" }));
  }

  /** Those that the browser had no room for, and a reload would lose. */
  get unsaved(): Owned[] {
    return this.all.filter(({ id }) => browserMemory.isUnsaved(id));
  }

  find(id: string | undefined): Design | undefined {
    const stored = id && browserMemory.load(id);
    return isDesign(stored) ? stored : undefined;
  }

  add(design: Design): Owned {
    const id = `${FOLDER}${Date.now()}-${newNonce().slice(0, 8)}`;
    this.save(id, design);
    return { id, design };
  }

  save(id: string, design: Design): void {
    browserMemory.save(id, design);
    this.settle();
  }

  remove(id: string): void {
    browserMemory.remove(id);
    this.settle();
  }

  /** The name, or its next mark if another design has it or it is `taken`. */
  freeName(name: string, taken: string[] = [], owner?: string): string {
    const others = this.all.filter(({ id }) => id !== owner).map(({ design }) => design.name);
    const used = new Set([...others, ...taken]);
    const stem = [...name.replace(/ Mk \d+$/, "")];
    let free = name;
    for (let mark = 2; used.has(free); mark++) {
      const ending = ` Mk ${mark}`;
      free = stem.slice(0, NAME_LENGTH - ending.length).join("") + ending;
    }
    return free;
  }

  private get ids(): string[] {
    return browserMemory.keys(FOLDER).sort();
  }

  /** Any change may have made room. */
  private settle(): void {
    for (const { id, design } of this.unsaved) browserMemory.save(id, design);
    this.changed.emit();
  }
}

export const portfolio = new Portfolio();
