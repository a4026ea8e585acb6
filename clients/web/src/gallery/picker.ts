/** The referee's hand on the map: it picks a unit of any side, or lends the next tap to a tool. */

import { INK, type Pen } from "../map/pen";
import type { Hand, Pointed } from "../map/scene";
import type { Unit } from "../protocol.gen";
import type { Projector } from "../review/projector";
import type { Signal } from "../signal";
import type { Point } from "../wire";

export interface Picked {
  side: number;
  unit: Unit;
}

export class Picker implements Hand {
  readonly changed: Signal;
  private chosen: { side: number; id: number } | null = null;
  private tool: ((point: Point) => void) | null = null;

  /** `beneath` gets the taps that find no unit, and draws first. */
  constructor(
    private readonly projector: Projector,
    private readonly beneath: Hand,
  ) {
    this.changed = projector.head.turned;
  }

  get aiming(): boolean {
    return this.tool !== null;
  }

  /** The picked unit as it is now, if it lives. */
  get picked(): Picked | null {
    return this.pickedOn(this.projector.last);
  }

  pick(picked: Picked | null): void {
    this.chosen = picked && { side: picked.side, id: picked.unit.id };
    this.projector.head.announce();
  }

  /** The next tap on the map goes to `tool`. Null calls that off. */
  aim(tool: ((point: Point) => void) | null): void {
    this.tool = tool;
    this.projector.head.announce();
  }

  tap(pointed: Pointed): void {
    const { tool } = this;
    if (tool) {
      this.aim(null);
      if (pointed.point && !pointed.secondary) tool(pointed.point);
      return;
    }
    const [nearest] = pointed.everyone;
    const side = nearest?.side ?? this.projector.scene.side;
    this.pick(nearest ? { side, unit: nearest.unit } : null);
    if (!nearest) this.beneath.tap(pointed);
  }

  hover(): void {}

  draw(pen: Pen): void {
    this.beneath.draw(pen);
    const picked = this.pickedOn(this.projector.head.turn);
    if (!picked) return;
    pen.ring(picked.unit, 22, { stroke: INK.black, strokeWidth: 5 });
    pen.ring(picked.unit, 22, { stroke: INK.chosen, strokeWidth: 3 });
  }

  private pickedOn(turn: number): Picked | null {
    if (!this.chosen) return null;
    const { side, id } = this.chosen;
    const unit = this.projector.archive.living(side, turn).find((each) => each.id === id);
    return unit ? { side, unit } : null;
  }
}
