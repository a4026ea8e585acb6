/** Which part of the map is on the screen. */

import { Signal } from "../signal";
import type { Point } from "../wire";

/** A place in CSS pixels from the map element's top left corner. */
export interface Pixel {
  x: number;
  y: number;
}

const CLOSEST_CELL_PX = 40;
const MARGIN_PX = 30;

export class Camera {
  readonly changed = new Signal();
  width = 1;
  height = 1;
  /** Pixels to a decimetre. */
  scale = 1;
  private centre: Point = { x: 0, y: 0 };

  constructor(
    private readonly extent: Point,
    private readonly cell: number,
  ) {}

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

  resize(width: number, height: number): void {
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
    this.changed.emit();
  }

  /** Shows all these points, as large as they fit. */
  frame(points: Point[]): void {
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [west, east] = [Math.min(...xs), Math.max(...xs)];
    const [south, north] = [Math.min(...ys), Math.max(...ys)];
    this.setScale(this.fitting(east - west, north - south));
    this.lookAt({ x: (west + east) / 2, y: (south + north) / 2 });
  }

  lookAt({ x, y }: Point): void {
    this.centre = { x: clamp(x, 0, this.extent.x), y: clamp(y, 0, this.extent.y) };
    this.changed.emit();
  }

  /** Glides to a place, and marks it for a moment. */
  show(point: Point): void {
    this.lookAt(point);
  }

  /** Moves only if the point is out of sight, so that the map does not jump under the player. */
  reveal(point: Point): void {
    const { x, y } = this.toPixel(point);
    const inside = Math.min(x, y, this.width - x, this.height - y) > MARGIN_PX / 2;
    if (!inside) this.lookAt(point);
  }

  /** Drags the map by so many pixels. */
  pan(right: number, down: number): void {
    this.lookAt({ x: this.centre.x - right / this.scale, y: this.centre.y + down / this.scale });
  }

  /** The ground under `about` stays where it is. */
  zoom(factor: number, about: Pixel = { x: this.width / 2, y: this.height / 2 }): void {
    const anchor = this.toPoint(about);
    this.setScale(this.scale * factor);
    const drifted = this.toPixel(anchor);
    this.pan(about.x - drifted.x, about.y - drifted.y);
  }

  private setScale(scale: number): void {
    const whole = this.fitting(this.extent.x, this.extent.y);
    this.scale = clamp(scale, whole, CLOSEST_CELL_PX / this.cell);
  }

  private fitting(across: number, up: number): number {
    const room = (side: number) => Math.max(1, side - 2 * MARGIN_PX);
    return Math.min(room(this.width) / across, room(this.height) / up);
  }
}

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
