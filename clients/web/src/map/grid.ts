/** The grid, and the border of the map. */

import { KILOMETRE } from "../match/words";
import { METRE } from "../protocol.gen";
import type { Point } from "../wire";
import { type Context, INK, wash } from "./ink";
import type { View } from "./view";

export const SPACINGS = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000].map(
  (m) => m * METRE,
);
const CLOSEST_LINES_PX = 56;
const LEAST_SQUARE_PX = 14;

function spacingAt(scale: number): number {
  // The kilometre square is the one that players think in, so it stays while it can be read.
  if (KILOMETRE * scale > 30 && KILOMETRE * scale < 3 * CLOSEST_LINES_PX) return KILOMETRE;
  return SPACINGS.find((step) => step * scale >= CLOSEST_LINES_PX) ?? 50 * KILOMETRE;
}

/** The lines in view along one axis: their values, and their pixels. */
export function lines(
  view: View,
  extent: Point,
  axis: "x" | "y",
): [value: number, pixel: number][] {
  const spacing = spacingAt(view.scale);
  const half = (axis === "x" ? view.width : view.height) / view.scale / 2;
  const first = Math.max(1, Math.ceil((view.centre[axis] - half) / spacing));
  const last = Math.floor(Math.min(extent[axis] - 1, view.centre[axis] + half) / spacing);
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => {
    const value = (first + index) * spacing;
    return [value, Math.round(view.toPixel({ x: value, y: value })[axis])];
  });
}

/** The map's own rectangle, in pixels. */
export function neatline(view: View, extent: Point): [number, number, number, number] {
  const { x, y } = view.toPixel({ x: 0, y: extent.y });
  const [width, height] = [extent.x * view.scale, extent.y * view.scale];
  return [Math.round(x), Math.round(y), Math.round(width), Math.round(height)];
}

export function showsSquares(view: View, side: number): boolean {
  return side * view.scale >= LEAST_SQUARE_PX;
}

/** A star map's squares, once they are large enough to count. */
export function drawSquares(context: Context, view: View, side: number): void {
  if (!showsSquares(view, side)) return;
  const origin = view.toPixel({ x: 0, y: 0 });
  const step = side * view.scale;
  context.fillStyle = wash(INK.grid, 0.16);
  for (let x = origin.x % step; x < view.width; x += step) {
    context.fillRect(Math.round(x), 0, 1, view.height);
  }
  for (let y = origin.y % step; y < view.height; y += step) {
    context.fillRect(0, Math.round(y), view.width, 1);
  }
}

/** Where it is `squared` already, two grids would clash, so only the border is drawn. */
export function drawGrid(context: Context, view: View, extent: Point, squared: boolean): void {
  const [left, top, width, height] = neatline(view, extent);
  const ink = (value: number) => wash(INK.grid, squared ? 0 : value % KILOMETRE ? 0.14 : 0.3);
  for (const [value, x] of lines(view, extent, "x")) {
    context.fillStyle = ink(value);
    context.fillRect(x, top, 1, height);
  }
  for (const [value, y] of lines(view, extent, "y")) {
    context.fillStyle = ink(value);
    context.fillRect(left, y, width, 1);
  }
  context.strokeStyle = INK.black;
  context.lineJoin = "miter";
  context.lineWidth = 1;
  context.strokeRect(left - 0.5, top - 0.5, width + 1, height + 1);
  context.lineWidth = 2;
  context.strokeRect(left - 5, top - 5, width + 10, height + 10);
}
