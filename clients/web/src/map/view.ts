/** A window on the map. This is the one place where north is flipped to suit the screen. */

import type { Point } from "../wire";

/** A place in CSS pixels from the top left corner. */
export interface Pixel {
  x: number;
  y: number;
}

export class View {
  constructor(
    public width = 1,
    public height = 1,
    /** Pixels to a decimetre. */
    public scale = 1,
    public centre: Point = { x: 0, y: 0 },
  ) {}

  get middle(): Pixel {
    return { x: this.width / 2, y: this.height / 2 };
  }

  toPixel({ x, y }: Point): Pixel {
    return {
      x: this.width / 2 + (x - this.centre.x) * this.scale,
      y: this.height / 2 - (y - this.centre.y) * this.scale,
    };
  }

  toPoint({ x, y }: Pixel): Point {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      y: this.centre.y - (y - this.height / 2) / this.scale,
    };
  }

  /** Whether a pixel is in view, or no more than `reach` outside it. */
  shows({ x, y }: Pixel, reach = 0): boolean {
    return Math.min(x, y, this.width - x, this.height - y) >= -reach;
  }

  /** The nearest pixel that is `inset` or more from the edges. */
  confine({ x, y }: Pixel, inset: number): Pixel {
    return { x: clamp(x, inset, this.width - inset), y: clamp(y, inset, this.height - inset) };
  }
}

export function clamp(value: number, low = 0, high = 1): number {
  return Math.max(low, Math.min(high, value));
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: mix(from.x, to.x, share), y: mix(from.y, to.y, share) };
}

export function gap(a: Pixel, b: Pixel): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
