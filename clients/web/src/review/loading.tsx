/** Fetches a finished match from the server once, however many screens want it. */

import { useState } from "preact/hooks";
import type { Match } from "../match/match";
import { reasonOf } from "../net/link";
import { Signal } from "../signal";
import { useSignal } from "../ui/hooks";
import { Archive } from "./archive";
import { storyOf } from "./story";

class Loader {
  readonly changed = new Signal();
  /** Set once it is whole. */
  archive: Archive | null = null;
  share = 0;
  error: string | null = null;

  constructor(private readonly match: Match) {
    void this.load();
  }

  async load(): Promise<void> {
    const { briefing, connection, window } = this.match;
    const archive = new Archive(briefing);
    this.error = null;
    try {
      // A battle that ended in deployment has no windows to ask for.
      for (let part = 0, parts = Math.min(1, window); part < parts; part++) {
        this.changed.emit();
        const reply = await connection.ask({ type: "review", part });
        for (const past of reply.windows) archive.add(past);
        // Told now, while their turns are at hand, hundreds of stories never hold the page up.
        for (const casualty of archive.casualties) storyOf(archive, casualty);
        parts = reply.parts;
        this.share = (part + 1) / parts;
      }
      this.archive = archive;
    } catch (error) {
      this.error = reasonOf(error);
    }
    this.changed.emit();
  }
}

const loaders = new WeakMap<Match, Loader>();

export function useArchive(match: Match): Loader {
  const [loader] = useState(() => loaders.get(match) ?? new Loader(match));
  loaders.set(match, loader);
  useSignal(loader.changed);
  return loader;
}

export function Loading({ loader }: { loader: Loader }) {
  return loader.error ? (
    <p class="review-loading" role="alert">
      The record of the battle did not load. {loader.error}
      <button type="button" onClick={() => loader.load()}>
        Try again
      </button>
    </p>
  ) : (
    <label class="review-loading">
      Gathering each side's records…
      <progress value={loader.share} />
    </label>
  );
}
