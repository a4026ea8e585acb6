/** What a unit would see from a place: the rest of the map is put in shade. */

import { INK, type Pen, wash } from "../map/pen";
import type { Point } from "../wire";
import type { View } from "./desk";

const SHADE_PX = 1024;

export function drawView(pen: Pen, view: View, extent: Point): void {
  pen.picture(paintShade(view, extent), { west: 0, south: 0, east: extent.x, north: extent.y });
  pen.cross(view.from, 10, { stroke: INK.black, strokeWidth: 2 });
  pen.ring(view.from, 5, { stroke: INK.black, fill: INK.chosen });
}

function paintShade({ west, south, step, width, visible }: View, extent: Point): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = SHADE_PX;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = wash(INK.black, 0.4);
  context.fillRect(0, 0, SHADE_PX, SHADE_PX);
  // Whole pixels, so that no seams show between squares.
  const across = (column: number) => Math.round(((west + column * step) / extent.x) * SHADE_PX);
  const down = (row: number) => Math.round((1 - (south + row * step) / extent.y) * SHADE_PX);
  visible.forEach((seen, square) => {
    if (!seen) return;
    const [column, row] = [square % width, Math.floor(square / width)];
    const [left, top] = [across(column), down(row + 1)];
    context.clearRect(left, top, across(column + 1) - left, down(row) - top);
  });
  return canvas;
}
