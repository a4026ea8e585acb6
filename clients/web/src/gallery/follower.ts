/** Keeps the map on the latest turn as windows come, unless the viewer has stepped back. */

import { prefersStillness } from "../playback/playhead";
import type { Projector } from "../review/projector";
import type { Gallery } from "./gallery";

// More than this, beyond the windows that a broadcast's end shows at once, are skipped.
const WINDOWS_OF_LAG = 2;

export class Follower {
  private last: number;
  private chasing = false;

  constructor(
    private readonly gallery: Gallery,
    private readonly projector: Projector,
  ) {
    this.last = projector.last;
    if (!gallery.result) this.rejoin();
    projector.head.turned.listen(() => {
      this.chasing &&= projector.head.playing;
    });
  }

  get following(): boolean {
    return this.chasing || this.projector.head.turn >= this.last;
  }

  rejoin(): void {
    this.projector.head.seek(this.last);
  }

  /** Call this when the archive may have changed. */
  update(): void {
    const { head, last } = this.projector;
    const follow = last > this.last && this.following;
    this.last = last;
    if (!follow) head.announce();
    else if (prefersStillness()) head.seek(last);
    else {
      const turns = this.gallery.briefing.window_turns;
      if (last - head.turn > (this.gallery.delay + WINDOWS_OF_LAG) * turns) head.seek(last - turns);
      this.chasing = true;
      head.play();
    }
  }
}
