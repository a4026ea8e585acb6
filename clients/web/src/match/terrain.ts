/** The briefing's chart, unpacked. */

import type { Chart } from "../protocol.gen";
import type { Point } from "../wire";

export type Look = Chart["looks"][number];

export class Terrain {
  /** The north-east corner. */
  readonly extent: Point;

  constructor(
    readonly chart: Chart,
    private readonly heights: DataView,
    private readonly ground: Uint8Array,
  ) {
    this.extent = { x: chart.width * chart.cell, y: chart.height * chart.cell };
  }

  contains({ x, y }: Point): boolean {
    return x >= 0 && y >= 0 && x < this.extent.x && y < this.extent.y;
  }

  cellAt({ x, y }: Point): [column: number, row: number] {
    return [Math.floor(x / this.chart.cell), Math.floor(y / this.chart.cell)];
  }

  height(column: number, row: number): number {
    return this.heights.getUint16(2 * this.index(column, row), true);
  }

  groundName(column: number, row: number): string {
    return this.chart.grounds[this.ground[this.index(column, row)] ?? 0] ?? "open";
  }

  /** What the cell is drawn as. */
  look(column: number, row: number): Look {
    return this.chart.looks[this.ground[this.index(column, row)] ?? 0] ?? "open";
  }

  /** A cell beyond the edge reads as the nearest one. */
  private index(column: number, row: number): number {
    const { width, height } = this.chart;
    return (
      Math.max(0, Math.min(height - 1, row)) * width + Math.max(0, Math.min(width - 1, column))
    );
  }
}

export async function readTerrain(chart: Chart): Promise<Terrain> {
  const [heights, ground] = await Promise.all([inflate(chart.heights), inflate(chart.ground)]);
  return new Terrain(chart, new DataView(heights), new Uint8Array(ground));
}

function inflate(bytes: Uint8Array): Promise<ArrayBuffer> {
  const stream = new Blob([bytes.slice()]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer();
}
