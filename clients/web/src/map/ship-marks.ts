/** What goes with ships: cloaks, and the squares that they fire into. */

import type { Point } from "../wire";
import { INK, type Pen, wash } from "./pen";

// However far out the map is zoomed, a square must show around its mark.
const LEAST_SIDE_PX = 12;

export function drawGuess(pen: Pen, { x, y }: Point, side: number, colour: string): void {
  const half = Math.max(side, LEAST_SIDE_PX / pen.view.scale) / 2;
  const square = { west: x - half, south: y - half, east: x + half, north: y + half };
  pen.zone(square, { stroke: colour, strokeWidth: 2, fill: wash(colour, 0.25) });
}

export function drawVeil(pen: Pen, at: Point, cloaked: boolean, pixels = 19): void {
  pen.ring(at, pixels, {
    stroke: INK.emission,
    fill: cloaked ? wash(INK.emission, 0.25) : undefined,
    dash: cloaked ? [6, 3] : [1.5, 3],
  });
}
