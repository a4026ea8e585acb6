/** Tells its listeners that something has changed. */
export class Signal {
  private readonly listeners = new Set<() => void>();

  /** Returns a function that ends the subscription. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  emit(): void {
    for (const listener of this.listeners) listener();
  }
}
