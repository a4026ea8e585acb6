/** What the browser keeps across a reload. */

class Memory {
  // Where storage is blocked or full, a match can still be played until the page is reloaded.
  private readonly unsaved = new Map<string, unknown>();

  /** Even naming a storage throws where it is blocked. */
  constructor(private readonly storage: () => Storage) {}

  load<T>(key: string): T | null {
    if (this.unsaved.has(key)) return this.unsaved.get(key) as T;
    try {
      return JSON.parse(this.storage().getItem(`counterfire/${key}`) ?? "null");
    } catch {
      return null;
    }
  }

  save(key: string, value: unknown): void {
    try {
      this.storage().setItem(`counterfire/${key}`, JSON.stringify(value));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
    }
  }
}

export const browserMemory = new Memory(() => localStorage);
export const tabMemory = new Memory(() => sessionStorage);
