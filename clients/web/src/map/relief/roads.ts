/** The centre lines of roads, recovered from the cells that they cover. */

import type { Point } from "../../wire";

const SHORTEST_SPUR = 4;
const SMOOTHINGS = 10;

/** Takes cells as `row * stride + column`, where no column is 0 or the last. Gives lines in cells. */
export function traceRoads(cells: Set<number>, stride: number): Point[][] {
  // Anticlockwise from the east, so that the even ones are the sides.
  const around = [1, stride + 1, stride, stride - 1, -1, -stride - 1, -stride, -stride + 1];
  const neighbours = (cell: number) => around.map((step) => cells.has(cell + step));
  thin(cells, around, neighbours);

  const links = (cell: number) => {
    const near = neighbours(cell);
    // A corner is no link where the road goes round by a side.
    const linked = (way: number) =>
      near[way] && !(way % 2 && (near[way - 1] || near[(way + 1) % 8]));
    return around.filter((_, way) => linked(way)).map((step) => cell + step);
  };
  const walked = new Set<string>();
  const lines: Point[][] = [];
  const ends = [...cells].filter((cell) => links(cell).length !== 2);
  // A ring road has no end to start from, so every other cell is tried afterwards.
  for (const start of [...ends, ...cells]) {
    for (const first of links(start)) {
      const line = [start];
      let [from, to] = [start, first];
      while (!walked.has(`${from} ${to}`)) {
        walked.add(`${from} ${to}`).add(`${to} ${from}`);
        line.push(to);
        const onward = links(to).filter((cell) => cell !== from);
        if (onward.length !== 1) break;
        [from, to] = [to, onward[0] as number];
      }
      const spur = line.length < SHORTEST_SPUR && links(start).length > 2 !== links(to).length > 2;
      if (line.length < 2 || spur) continue;
      lines.push(smooth(line.map((cell) => ({ x: cell % stride, y: Math.floor(cell / stride) }))));
    }
  }
  return lines;
}

/** Peels cells from each side in turn, unless that would shorten a road or break it. */
function thin(cells: Set<number>, around: number[], neighbours: (cell: number) => boolean[]) {
  for (let before = 0; before !== cells.size; ) {
    before = cells.size;
    for (const side of [2, 6, 0, 4]) {
      for (const cell of [...cells].filter((one) => !cells.has(one + (around[side] ?? 0)))) {
        const near = neighbours(cell);
        const arms = [0, 2, 4, 6].filter((w) => !near[w] && (near[w + 1] || near[(w + 2) % 8]));
        if (arms.length === 1 && near.filter(Boolean).length > 1) cells.delete(cell);
      }
    }
  }
}

function smooth(steps: Point[]): Point[] {
  let line = steps;
  for (let pass = 0; pass < SMOOTHINGS; pass++) {
    line = line.map((point, index, all) => {
      const [a, b] = [all[index - 1], all[index + 1]];
      return a && b ? { x: (a.x + point.x + b.x) / 3, y: (a.y + point.y + b.y) / 3 } : point;
    });
  }
  return line;
}
