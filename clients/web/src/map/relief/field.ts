/** A layer of the chart as a smooth surface, and the lines where it crosses a level. */

import type { Pixel } from "../view";

/** Samples on a square lattice, row by row from the top left. */
export class Field {
  readonly values: Float32Array;
  readonly size: number;
  least = Infinity;
  most = -Infinity;

  /** `columns` and `rows` place the samples, in cells. Each blends the nine cells around it. */
  constructor(columns: number[], rows: number[], read: (column: number, row: number) => number) {
    const size = columns.length;
    this.size = size;
    this.values = new Float32Array(size * size);
    const across = columns.map(weights);
    const blended = new Map<number, Float32Array>();
    const line = (row: number) => {
      const values = blended.get(row) ?? new Float32Array(size);
      if (!blended.has(row)) {
        across.forEach(([at, a, b, c], index) => {
          values[index] = a * read(at - 1, row) + b * read(at, row) + c * read(at + 1, row);
        });
      }
      blended.set(row, values);
      return values;
    };
    rows.map(weights).forEach(([at, a, b, c], y) => {
      const [south, here, north] = [line(at - 1), line(at), line(at + 1)];
      for (let x = 0; x < size; x++) {
        const value = a * (south[x] ?? 0) + b * (here[x] ?? 0) + c * (north[x] ?? 0);
        this.values[y * size + x] = value;
        if (value < this.least) this.least = value;
        if (value > this.most) this.most = value;
      }
    });
  }

  at(x: number, y: number): number {
    return this.values[y * this.size + x] ?? 0;
  }

  /** The outlines of all that is above a level, by marching squares. They close along the rim. */
  rings(level: number): Pixel[][] {
    if (level >= this.most) return [];
    const { size } = this;
    const inside = new Uint8Array(size * size);
    for (let y = 1; y < size - 1; y++) {
      for (let x = 1; x < size - 1; x++) inside[y * size + x] = this.at(x, y) > level ? 1 : 0;
    }
    // An edge is numbered twice its first sample, plus one if it runs down from there.
    const onward = new Map<number, number>();
    for (let at = 0; at < size * (size - 1) - 1; at++) {
      const [a, b, c, d] = [inside[at], inside[at + 1], inside[at + size + 1], inside[at + size]];
      if (a === b && b === c && c === d) continue;
      const corners = [a, b, c, d];
      const edges = [2 * at, 2 * at + 3, 2 * (at + size), 2 * at + 1];
      edges.forEach((edge, side) => {
        if (!corners[side] || corners[(side + 1) % 4]) return;
        let exit = side + 1;
        while (!corners[(exit + 1) % 4]) exit++;
        onward.set(edge, edges[exit % 4] ?? 0);
      });
    }
    const rings: Pixel[][] = [];
    for (const start of onward.keys()) {
      const ring: Pixel[] = [];
      for (let edge: number | undefined = start; edge !== undefined; ) {
        ring.push(this.crossing(edge, level));
        const next = onward.get(edge);
        onward.delete(edge);
        edge = next;
      }
      rings.push(ring);
    }
    return rings;
  }

  private crossing(edge: number, level: number): Pixel {
    const [x, y, down] = [(edge >> 1) % this.size, Math.floor((edge >> 1) / this.size), edge & 1];
    const [from, to] = [this.at(x, y), this.at(x + 1 - down, y + down)];
    const share = Math.max(0, Math.min(1, (level - from) / (to - from || 1)));
    return { x: x + share * (1 - down), y: y + share * down };
  }
}

/** A quadratic B-spline: the cell, and the shares of the one before, itself and the one after. */
function weights(place: number): [cell: number, number, number, number] {
  const cell = Math.floor(place);
  const along = place - cell;
  return [cell, (1 - along) ** 2 / 2, 0.5 + along * (1 - along), along ** 2 / 2];
}
