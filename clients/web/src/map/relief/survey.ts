/** What is worked out once for the whole chart: roads, houses, summits and steepness. */

import type { Terrain } from "../../match/terrain";
import { METRE } from "../../protocol.gen";
import type { Point } from "../../wire";
import { traceRoads } from "./roads";

const INTERVALS = [1, 2, 5, 10, 20, 50, 100, 200].map((metres) => metres * METRE);
// On a steep slope, for this map, contours are no closer than this.
const CLOSEST_CONTOURS_PX = 6.5;
const MOST_CONTOURS = 100;
const SUMMIT_BLOCKS = 20;

export type Summit = Point & { height: number };

export class Survey {
  readonly roads: Point[][];
  /** The mean breadth of a road. */
  readonly breadth: number;
  /** The centres of built-up cells. */
  readonly houses: Point[] = [];
  readonly summits: Summit[];
  /** The slope that a fifth of the ground exceeds. */
  readonly steep: number;
  private readonly relief: number;

  constructor(readonly terrain: Terrain) {
    const { width, height, cell } = terrain.chart;
    const centre = (column: number, row: number) => ({
      x: (column + 0.5) * cell,
      y: (row + 0.5) * cell,
    });
    const paved = new Set<number>();
    const block = Math.ceil(Math.max(width, height) / SUMMIT_BLOCKS);
    const tops: Summit[] = [];
    const slopes: number[] = [];
    let lowest = Infinity;
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const look = terrain.look(column, row);
        if (look === "road") paved.add(row * (width + 2) + column + 1);
        else if (look === "buildings") this.houses.push(centre(column, row));
        const here = terrain.height(column, row);
        const top = Math.floor(row / block) * SUMMIT_BLOCKS + Math.floor(column / block);
        if (here > (tops[top]?.height ?? -1)) tops[top] = { ...centre(column, row), height: here };
        lowest = Math.min(lowest, here);
        if (row % 8 || column % 8) continue;
        const rises = [terrain.height(column + 1, row), terrain.height(column, row + 1)];
        slopes.push(Math.hypot(...rises.map((there) => there - here)) / cell);
      }
    }
    const area = paved.size * cell;
    this.roads = traceRoads(paved, width + 2).map((road) =>
      road.map((at) => centre(at.x - 1, at.y)),
    );
    this.breadth = area / Math.max(1, this.roads.flat().length);
    this.steep = Math.max(0.01, slopes.sort((a, b) => b - a)[Math.floor(slopes.length / 5)] ?? 0);
    this.relief = Math.max(...tops.flatMap((top) => top.height)) - lowest;
    const reach = block * cell;
    this.summits = tops.filter((top) => {
      const inland = Math.min(top.x, top.y, terrain.extent.x - top.x, terrain.extent.y - top.y);
      const rivals = (other: Summit) =>
        other !== top &&
        other.height >= top.height &&
        Math.hypot(other.x - top.x, other.y - top.y) < 1.5 * reach;
      return inland > reach / 2 && !tops.some(rivals);
    });
  }

  /** The height between contours at a scale. */
  interval(scale: number): number {
    const least = Math.max((CLOSEST_CONTOURS_PX / scale) * this.steep, this.relief / MOST_CONTOURS);
    return INTERVALS.find((interval) => interval >= least) ?? 500 * METRE;
  }
}
