/** Which part of the map is on the screen, and how it gets from one part to another. */

import { prefersStillness } from "../playback/playhead";
import { Signal } from "../signal";
import type { Point } from "../wire";
import { between, clamp, mix, type Pixel, View } from "./view";

export type { Pixel };

const CLOSEST_CELL_PX = 48;
const EDGE_PX = 28;
const GLIDE_MS = 380;
const ZOOM_MS = 200;
const COAST_MS = 700;

export class Camera extends View {
  readonly changed = new Signal();
  /** The place last shown, and when. */
  beacon: { point: Point; since: number } | null = null;
  private animation = 0;
  /** Where an eased zoom will end, so that quick turns of the wheel add up. */
  private zoomingTo: number | null = null;

  constructor(
    private readonly extent: Point,
    private readonly cell: number,
  ) {
    super();
  }

  resize(width: number, height: number): void {
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
    this.changed.emit();
  }

  jump({ x, y }: Point, scale = this.scale): void {
    this.scale = this.allowed(scale);
    this.centre = { x: clamp(x, 0, this.extent.x), y: clamp(y, 0, this.extent.y) };
    this.changed.emit();
  }

  /** The centre and scale that show all these points, as large as they fit. */
  framing(points: Point[]): [centre: Point, scale: number] {
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [west, east] = [Math.min(...xs), Math.max(...xs)];
    const [south, north] = [Math.min(...ys), Math.max(...ys)];
    const centre = { x: (west + east) / 2, y: (south + north) / 2 };
    return [centre, this.allowed(this.fitting(east - west, north - south))];
  }

  frame(points: Point[]): void {
    this.lookAt(...this.framing(points));
  }

  lookAt({ x, y }: Point, scale = this.scale): void {
    const [from, fromScale] = [this.centre, this.scale];
    this.ease(GLIDE_MS, (share) =>
      this.jump(between(from, { x, y }, share), mix(fromScale, scale, share)),
    );
  }

  /** Glides to a place, and marks it for a moment. */
  show({ x, y }: Point): void {
    this.beacon = { point: { x, y }, since: performance.now() };
    this.lookAt({ x, y });
  }

  /** Moves only if the point is out of sight, so that the map does not jump under the player. */
  reveal(point: Point): void {
    if (!this.shows(this.toPixel(point), -EDGE_PX)) this.show(point);
  }

  /** Drags the map by so many pixels. */
  pan(right: number, down: number): void {
    this.halt();
    this.jump(this.dragged(right, down));
  }

  /** Runs on after a flick, whose speed is in pixels a millisecond. */
  coast(speed: Pixel): void {
    if (prefersStillness()) return;
    // The easing starts at three times its mean speed.
    const to = this.dragged((speed.x * COAST_MS) / 3, (speed.y * COAST_MS) / 3);
    const from = this.centre;
    this.ease(COAST_MS, (share) => this.jump(between(from, to, share)));
  }

  /** Zooms at once, as under fingers. The ground under `about` stays where it is. */
  pinch(factor: number, about: Pixel): void {
    this.halt();
    this.scaleAbout(this.scale * factor, about);
  }

  zoom(factor: number, about = this.middle): void {
    const [from, to] = [this.scale, this.allowed((this.zoomingTo ?? this.scale) * factor)];
    this.ease(ZOOM_MS, (share) => this.scaleAbout(mix(from, to, share), about));
    if (this.animation) this.zoomingTo = to;
  }

  halt(): void {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    this.zoomingTo = null;
  }

  private ease(milliseconds: number, step: (share: number) => void): void {
    this.halt();
    const start = performance.now();
    const advance = () => {
      const time = prefersStillness() ? 1 : clamp((performance.now() - start) / milliseconds);
      if (time < 1) this.animation = requestAnimationFrame(advance);
      else this.halt();
      step(1 - (1 - time) ** 3);
    };
    advance();
  }

  private dragged(right: number, down: number): Point {
    return { x: this.centre.x - right / this.scale, y: this.centre.y + down / this.scale };
  }

  private scaleAbout(wanted: number, about: Pixel): void {
    const scale = this.allowed(wanted);
    this.jump(between(this.toPoint(about), this.centre, this.scale / scale), scale);
  }

  private allowed(scale: number): number {
    return clamp(scale, this.fitting(this.extent.x, this.extent.y), CLOSEST_CELL_PX / this.cell);
  }

  private fitting(across: number, up: number): number {
    const room = (side: number, least: number) =>
      Math.max(1, side - 2 * clamp(side / 10, least, 80));
    // A symbol and its name are wider than tall, and must clear the numbered margin.
    return Math.min(room(this.width, 56) / across, room(this.height, 30) / up);
  }
}
