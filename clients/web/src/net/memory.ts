/** What the browser keeps across a reload. */

const PREFIX = "counterfire/";

class Memory {
  // Where storage is blocked or full, a match can still be played until the page is reloaded.
  private readonly unsaved = new Map<string, unknown>();

  /** Even naming a storage throws where it is blocked. */
  constructor(private readonly storage: () => Storage) {}

  load<T>(key: string): T | null {
    if (this.unsaved.has(key)) return this.unsaved.get(key) as T;
    try {
      return JSON.parse(this.text(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** What is stored, even if it cannot be read. */
  text(key: string): string | null {
    return this.attempt((storage) => storage.getItem(PREFIX + key));
  }

  keys(folder: string): string[] {
    const stored = (this.attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
    const all = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...this.unsaved.keys()]);
    return [...all].filter((key) => key.startsWith(folder));
  }

  /** Whether a reload would lose it. */
  isUnsaved(key: string): boolean {
    return this.unsaved.has(key);
  }

  save(key: string, value: unknown): void {
    try {
      this.storage().setItem(PREFIX + key, JSON.stringify(value));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
    }
  }

  remove(key: string): void {
    this.unsaved.delete(key);
    this.attempt((storage) => storage.removeItem(PREFIX + key));
  }

  private attempt<T>(use: (storage: Storage) => T): T | null {
    try {
      return use(this.storage());
    } catch {
      return null;
    }
  }
}

export const browserMemory = new Memory(() => localStorage);
export const tabMemory = new Memory(() => sessionStorage);
