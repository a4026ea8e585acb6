/** Where the player is pointing, by mouse, finger or keyboard, and what the hand is told of it. */

import type { Terrain } from "../match/terrain";
import { Signal } from "../signal";
import { watchArrows } from "./arrows";
import type { Camera } from "./camera";
import { watchPointers } from "./gestures";
import type { Placed } from "./layout";
import { INK, type Pen, wash } from "./pen";
import type { Picture } from "./picture";
import type { Hand, Pointed } from "./scene";
import type { Pixel } from "./view";

const PAN_STEP_PX = 14;
const CURSOR_STEP_PX = 8;
// The crosshair pushes the map along when it comes this near the edge.
const EDGE_PX = 48;

export class Cursor {
  readonly changed = new Signal();
  pixel: Pixel | null = null;
  /** Whether the arrow keys move a crosshair, rather than the map. */
  keyed = false;
  private box: [Pixel, Pixel] | null = null;
  private lastKeyed: Pixel | null = null;

  constructor(
    private readonly camera: Camera,
    private readonly terrain: Terrain,
    private readonly hand: Hand | undefined,
    private readonly picture: () => Picture,
  ) {}

  watch(element: HTMLElement, signal: AbortSignal): void {
    const { camera, hand } = this;
    const tap = (pixel: Pixel, shift: boolean, secondary: boolean) =>
      hand?.tap({ ...this.pointed(pixel), shift, secondary });
    const box = (from: Pixel, to: Pixel, done: boolean) => {
      this.box = done ? null : [from, to];
      const { west, south, east, north } = this.bounds(from, to);
      if (done) hand?.box?.({ x: west, y: south }, { x: east, y: north });
      this.changed.emit();
    };
    const hover = (pixel: Pixel | null) => {
      if (pixel || !this.keyed) this.move(pixel, false);
    };
    watchPointers(element, camera, { tap, hover, box: hand?.box && box }, signal);

    const takeKeys = () =>
      this.move(camera.confine(this.lastKeyed ?? camera.middle, EDGE_PX), true);
    watchArrows((steps, fine) => {
      // With an order in hand and no mouse to place it, the arrows are for aiming.
      if (hand?.aiming && !this.pixel) {
        element.focus();
        takeKeys();
      }
      if (this.keyed) this.nudge(steps, fine ? 1 : CURSOR_STEP_PX);
      else camera.pan(-steps.x * PAN_STEP_PX, -steps.y * PAN_STEP_PX);
      this.changed.emit();
    }, signal);
    const press = (event: KeyboardEvent) => {
      const secondary = event.key === "ContextMenu";
      const enter = event.key === "Enter" && !(event.shiftKey || event.ctrlKey || event.metaKey);
      if (!enter && !secondary) return;
      event.preventDefault();
      if (this.keyed && this.pixel) tap(this.pixel, event.altKey, secondary);
      else takeKeys();
    };
    element.addEventListener("keydown", press, { signal });
    element.addEventListener("focus", () => element.matches(":focus-visible") && takeKeys(), {
      signal,
    });
    for (const type of ["blur", "pointerdown"]) {
      element.addEventListener(type, () => this.keyed && this.move(null, false), { signal });
    }
  }

  /** The ground has moved under the pointer. */
  refresh(): void {
    if (this.pixel) this.move(this.pixel, this.keyed);
  }

  get pieces(): Placed[] {
    return this.pixel ? this.picture().under(this.pixel, this.camera) : [];
  }

  pointed(pixel: Pixel): Pointed {
    const { camera } = this;
    const { x, y } = camera.toPoint(pixel);
    const point = { x: Math.floor(x), y: Math.floor(y) };
    const pieces = this.picture().under(pixel, camera);
    return {
      pixel,
      point: this.terrain.contains(point) ? point : null,
      camera,
      units: pieces.flatMap(({ unit, side }) => (unit && side === undefined ? unit : [])),
      everyone: pieces.flatMap(({ unit, side }) => (unit ? { side, unit } : [])),
      contacts: pieces.flatMap(({ contact }) => contact ?? []),
      shift: false,
      secondary: false,
    };
  }

  draw(pen: Pen): void {
    if (this.box) {
      pen.zone(this.bounds(...this.box), {
        stroke: INK.own,
        dash: [5, 3],
        fill: wash(INK.own, 0.1),
      });
    }
    if (!this.keyed || !this.pixel) return;
    const at = this.camera.toPoint(this.pixel);
    for (const style of [{ stroke: INK.paper, strokeWidth: 4 }, { stroke: INK.black }]) {
      pen.cross(at, 20, { ...style, dash: [15, 10] });
      pen.ring(at, 11, style);
    }
  }

  private bounds(from: Pixel, to: Pixel) {
    const [a, b] = [this.camera.toPoint(from), this.camera.toPoint(to)];
    const [west, east] = [Math.min(a.x, b.x), Math.max(a.x, b.x)];
    return { west, east, south: Math.min(a.y, b.y), north: Math.max(a.y, b.y) };
  }

  private nudge(steps: Pixel, stride: number): void {
    const { x, y } = this.pixel ?? this.camera.middle;
    const wanted = { x: x + steps.x * stride, y: y + steps.y * stride };
    const pixel = this.camera.confine(wanted, EDGE_PX);
    this.camera.pan(pixel.x - wanted.x, pixel.y - wanted.y);
    this.move(pixel, true);
  }

  private move(pixel: Pixel | null, keyed: boolean): void {
    this.pixel = pixel;
    this.keyed = keyed;
    if (keyed) this.lastKeyed = pixel;
    this.hand?.hover(pixel && this.pointed(pixel));
    this.changed.emit();
  }
}
