/** The line-of-sight tool: what would be seen from a place, and how the pointer lies from there. */

import { bearing } from "../map/pen";
import type { Match } from "../match/match";
import type { Terrain } from "../match/terrain";
import { compass, distance } from "../match/words";
import type { Looked, Unit } from "../protocol.gen";
import type { Signal } from "../signal";
import type { Point } from "../wire";
import { Enquiry } from "./enquiry";
import { range } from "./places";

const LOOK_WEIGHT = 4;

export interface View extends Looked {
  from: Point;
}

export class Lookout {
  /** The place being measured to. */
  mark: Point | null = null;
  private rise = 0;
  private from: Point | null = null;
  private readonly enquiry: Enquiry<{ from: Point; unit?: number; turn: number }, View>;

  /** Without a `unit`, it looks with plain optics from standing height. */
  constructor(
    private readonly match: Match,
    private readonly changed: Signal,
    readonly unit: Unit | undefined,
  ) {
    this.enquiry = new Enquiry(
      async ({ from, unit }) => ({ ...(await match.look(unit, from)), from }),
      changed,
      () => LOOK_WEIGHT,
    );
    if (unit) this.lookFrom(unit);
  }

  get view(): View | undefined {
    return this.enquiry.answer;
  }

  get reading(): { inSight: boolean; text: string } | undefined {
    const { view, mark } = this;
    if (!view || !mark) return undefined;
    const column = Math.floor((mark.x - view.west) / view.step);
    const inSight = sees(view, column, Math.floor((mark.y - view.south) / view.step));
    const lie = `${distance(range(view.from, mark))} on ${compass(bearing(view.from, mark))}`;
    const slope = `${distance(Math.abs(this.rise))} ${this.rise < 0 ? "lower" : "higher"}`;
    return { inSight, text: `${lie}, ${slope}, ${inSight ? "in sight" : "hidden"}` };
  }

  /** Without a place, it looks again from the last. */
  lookFrom(place = this.from): void {
    this.from = place && { x: place.x, y: place.y };
    const { from, unit, match } = this;
    this.enquiry.want(from && { from, unit: unit?.id, turn: match.knowledge.turn });
  }

  measureTo(mark: Point | null, terrain: Terrain): void {
    const height = (place: Point) => terrain.height(...terrain.cellAt(place));
    this.mark = mark;
    this.rise = mark && this.from ? height(mark) - height(this.from) : 0;
    this.changed.emit();
  }
}

export function sees({ visible, width }: Looked, column: number, row: number): boolean {
  return column >= 0 && column < width && Boolean(visible[row * width + column]);
}
