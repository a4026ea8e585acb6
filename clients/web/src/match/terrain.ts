/** The briefing's chart, unpacked. */

import type { Chart } from "../protocol.gen";
import type { Point } from "../wire";

export type Look = Chart["looks"][number];

const MOST_CELLS_ACROSS = 1024;
const PIECE = 16 * 1024;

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
  // A replay file can say anything.
  const sizes = [chart.width, chart.height];
  if (!(chart.cell >= 1 && sizes.every((size) => size >= 1 && size <= MOST_CELLS_ACROSS))) {
    throw new Error("The map has an impossible size.");
  }
  const cells = chart.width * chart.height;
  const [heights, ground] = await Promise.all([
    inflate(chart.heights, 2 * cells),
    inflate(chart.ground, cells),
  ]);
  return new Terrain(chart, new DataView(heights), new Uint8Array(ground));
}

async function inflate(bytes: Uint8Array, length: number): Promise<ArrayBuffer> {
  const layer = new Uint8Array(length);
  let filled = 0;
  // Writing past the layer's end throws, which stops the stream.
  const write = (piece: Uint8Array) => {
    layer.set(piece, filled);
    filled += piece.length;
  };
  // A browser inflates each piece whole, and a thousand times its size can come out.
  const pieces = new ReadableStream({
    start(stream) {
      for (let at = 0; at < bytes.length; at += PIECE) stream.enqueue(bytes.slice(at, at + PIECE));
      stream.close();
    },
  });
  await pieces
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeTo(new WritableStream({ write }));
  return layer.buffer;
}
