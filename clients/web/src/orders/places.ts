/** Ranges and formations. */

import { corners } from "../map/pen";
import type { Chart, Unit } from "../protocol.gen";
import type { Point, Task } from "../wire";

/** A place, or a contact and where it is. */
export interface Aim extends Point {
  contact?: number;
}

export function range(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

export function nearestFirst<T extends Point>(things: T[], to: Point): T[] {
  return things.toSorted((a, b) => range(a, to) - range(b, to));
}

export function routeEnd(task: Task): Point | undefined {
  return task[0] === "move" ? corners(task[1]).at(-1) : undefined;
}

/** Where the unit will be when an order starts: at the end of its plan, if the order waits. */
export function startOf(unit: Unit, then: boolean): Point {
  return (then && unit.plan.map(routeEnd).findLast(Boolean)) || unit;
}

/** The same places moved as one, so that their middle is on `centre` and all are on the map. */
export function formation(places: Point[], centre: Point, chart: Chart): Point[] {
  const shift = (axis: keyof Point, cells: number) => {
    const middle = places.reduce((sum, place) => sum + place[axis], 0) / places.length;
    return (place: Point) =>
      Math.max(
        0,
        Math.min(cells * chart.cell - 1, Math.round(place[axis] - middle + centre[axis])),
      );
  };
  const [x, y] = [shift("x", chart.width), shift("y", chart.height)];
  return places.map((place) => ({ x: x(place), y: y(place) }));
}
