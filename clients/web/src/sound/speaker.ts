/** Plays the battle's sounds, unless the player has turned them off. */

import type { Scene } from "../map/scene";
import { browserMemory } from "../net/memory";
import { Signal } from "../signal";
import type { BattleEvent } from "../wire";
import { cuesOf } from "./cues";
import { sing } from "./voices";

const MOST_AT_ONCE = 12;
const RAGGED_S = 0.06;

class Speaker {
  readonly changed = new Signal();
  muted = browserMemory.load<boolean>("muted") === true;
  private audio: { context: AudioContext; output: AudioNode } | null = null;
  /** When each of the sounds in hand is over. */
  private ends: number[] = [];

  constructor() {
    // A browser lets a page make sound only once its user has acted.
    for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => this.wake());
    if (navigator.userActivation?.hasBeenActive) this.wake();
  }

  toggle(): void {
    this.muted = !this.muted;
    browserMemory.save("muted", this.muted);
    void this.audio?.context.close();
    this.audio = null;
    this.ends = [];
    this.wake();
    this.changed.emit();
  }

  /** Plays a turn that lasts `duration` milliseconds, and starts after `delay`. */
  play(events: BattleEvent[], scene: Scene, duration: number, delay = 0): void {
    if (this.audio?.context.state !== "running") return;
    const { context, output } = this.audio;
    this.ends = this.ends.filter((end) => end > context.currentTime);
    for (const { voice, pan, remoteness, at } of cuesOf(events, scene)) {
      if (this.ends.length >= MOST_AT_ONCE && voice !== "alarm") continue;
      const panner = new StereoPannerNode(context, { pan: pan * 0.85 });
      panner.connect(output);
      const start = context.currentTime + (delay + at * duration) / 1000 + Math.random() * RAGGED_S;
      this.ends.push(sing(voice, remoteness, panner, start));
    }
  }

  private wake(): void {
    if (this.muted || navigator.userActivation?.hasBeenActive === false) return;
    if (!this.audio) {
      const context = new AudioContext();
      const output = new DynamicsCompressorNode(context);
      output.connect(context.destination);
      this.audio = { context, output };
    }
    // It stays silent where there is nothing to play on.
    if (this.audio.context.state !== "running") this.audio.context.resume().catch(() => {});
  }
}

export const speaker = new Speaker();
