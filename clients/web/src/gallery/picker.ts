/** The referee's hand on the map: it picks a unit of any side, or lends its taps to a tool. */

import { INK, type Pen } from "../map/pen";
import type { Hand, Pointed } from "../map/scene";
import type { Unit } from "../protocol.gen";
import type { Projector } from "../review/projector";
import type { Signal } from "../signal";
import type { Point } from "../wire";
import type { Bench } from "./bench";
import { drawDocket } from "./docket";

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
    private readonly bench: Bench,
  ) {
    this.changed = projector.head.turned;
    bench.changed.listen(() => projector.head.announce());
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

  /** Taps on the map go to `tool`. Null, or a secondary tap, calls that off. */
  aim(tool: ((point: Point) => void) | null): void {
    this.tool = tool;
    this.projector.head.announce();
  }

  tap(pointed: Pointed): void {
    const { tool } = this;
    if (tool) {
      if (pointed.secondary) this.aim(null);
      else if (pointed.point) tool(pointed.point);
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
    const { archive, head, last, scene } = this.projector;
    if (head.turn === last) drawDocket(pen, this.bench, archive, scene.side);
    const picked = this.pickedOn(head.turn);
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
