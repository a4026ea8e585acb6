/** The grid, and the furniture of a printed map: numbered margins, a scale and a north point. */

import { distance, KILOMETRE } from "../match/words";
import { METRE } from "../protocol.gen";
import type { Point } from "../wire";
import { type Context, FONT, INK, wash } from "./ink";
import type { View } from "./view";

const SPACINGS = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000].map((m) => m * METRE);
const CLOSEST_LINES_PX = 56;
const [TOP_PX, LEFT_PX] = [16, 16];

function spacingAt(scale: number): number {
  // The kilometre square is the one that players think in, so it stays while it can be read.
  if (KILOMETRE * scale > 30 && KILOMETRE * scale < 3 * CLOSEST_LINES_PX) return KILOMETRE;
  return SPACINGS.find((step) => step * scale >= CLOSEST_LINES_PX) ?? 50 * KILOMETRE;
}

/** The lines in view along one axis: their values, and their pixels. */
function lines(view: View, extent: Point, axis: "x" | "y"): [value: number, pixel: number][] {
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

export function drawGrid(context: Context, view: View, extent: Point): void {
  const [left, top, width, height] = neatline(view, extent);
  const ink = (value: number) => wash(INK.grid, value % KILOMETRE ? 0.14 : 0.3);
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

export function drawMargins(context: Context, view: View, extent: Point, interval: number): void {
  context.fillStyle = INK.paper;
  context.fillRect(0, 0, view.width, TOP_PX);
  context.fillRect(0, 0, LEFT_PX, view.height);
  context.fillStyle = INK.black;
  context.fillRect(LEFT_PX, TOP_PX, view.width, 1);
  context.fillRect(LEFT_PX, TOP_PX, 1, view.height);
  context.font = `600 12px ${FONT}`;
  context.textAlign = "center";
  context.fillStyle = INK.grid;
  for (const [value, x] of lines(view, extent, "x")) {
    if (x > 2 * LEFT_PX) context.fillText(`${value / KILOMETRE}E`, x, 12);
  }
  context.save();
  context.rotate(-Math.PI / 2);
  for (const [value, y] of lines(view, extent, "y")) {
    if (y > 2 * TOP_PX) context.fillText(`${value / KILOMETRE}N`, -y, 12);
  }
  context.restore();
  drawScale(context, view, interval);
}

function drawScale(context: Context, view: View, interval: number): void {
  const longest = view.width < 500 ? 76 : 150;
  const length = SPACINGS.findLast((step) => step * view.scale <= longest) ?? 10 * METRE;
  const pixels = Math.round(length * view.scale);
  const [x, y] = [LEFT_PX + 32, view.height - 27];
  const note = `contours ${distance(interval)}`;
  context.font = `12px ${FONT}`;
  const width = Math.max(pixels, context.measureText(note).width) + 32;
  context.fillStyle = wash(INK.paper, 0.92);
  context.fillRect(x - 25, y - 17, width, 38);
  context.fillStyle = context.strokeStyle = INK.black;
  context.lineWidth = 1;
  context.strokeRect(x + 0.5, y + 0.5, pixels, 4);
  const parts = String(length).startsWith("5") ? 5 : 4;
  for (let part = 0; part < parts; part += 2) {
    context.fillRect(x + (part * pixels) / parts, y, pixels / parts, 5);
  }
  context.textAlign = "left";
  context.fillText(distance(length), x, y - 4);
  context.fillText(note, x, y + 16);
  context.textAlign = "center";
  context.fillText("N", x - 13, y - 4);
  context.fill(new Path2D(`M${x - 13} ${y - 1}l5 18l-5 -5l-5 5z`));
}
