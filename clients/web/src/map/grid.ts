/** Grid lines with their kilometre numbers, and the scale bar. These are drawn in pixels. */

import type { Context } from "konva/lib/Context";
import { distance, KILOMETRE } from "../match/words";
import { METRE } from "../protocol.gen";
import type { Point } from "../wire";
import type { Camera } from "./camera";
import { FONT, INK } from "./pen";

const SPACINGS = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000].map((metres) => metres * METRE);
const CLOSEST_LINES_PX = 50;

export function drawGrid(context: Context, camera: Camera, extent: Point): void {
  const spacing =
    SPACINGS.find((step) => step * camera.scale >= CLOSEST_LINES_PX) ?? 10 * KILOMETRE;
  const topLeft = camera.toPixel({ x: 0, y: extent.y });
  const bottomRight = camera.toPixel({ x: extent.x, y: 0 });
  const [left, top] = [Math.max(0, topLeft.x), Math.max(0, topLeft.y)];
  const right = Math.min(camera.width, bottomRight.x);
  const bottom = Math.min(camera.height, bottomRight.y);
  const southWest = camera.toPoint({ x: left, y: bottom });
  const northEast = camera.toPoint({ x: right, y: top });
  const lines = (from: number, to: number) => {
    const first = Math.floor(from / spacing + 1e-6) + 1;
    return Array.from({ length: Math.ceil(to / spacing) - first }, (_, i) => (first + i) * spacing);
  };
  const rule = (x: number, y: number, width: number, height: number) => {
    context.fillStyle = "rgba(40, 60, 80, 0.16)";
    context.fillRect(Math.round(x), Math.round(y), width, height);
    context.fillStyle = "rgba(30, 45, 60, 0.8)";
  };

  context.font = `11px ${FONT}`;
  for (const x of lines(southWest.x, northEast.x)) {
    const pixel = camera.toPixel({ x, y: 0 });
    rule(pixel.x, top, 1, bottom - top);
    context.fillText(String(x / KILOMETRE), pixel.x + 3, top + 12);
  }
  for (const y of lines(southWest.y, northEast.y)) {
    const pixel = camera.toPixel({ x: 0, y });
    rule(left, pixel.y, right - left, 1);
    // The top edge belongs to the eastings.
    if (pixel.y > top + 26) context.fillText(String(y / KILOMETRE), left + 3, pixel.y - 3);
  }
  drawScale(context, camera, spacing);
}

function drawScale(context: Context, camera: Camera, length: number): void {
  const pixels = Math.round(length * camera.scale);
  const [x, y] = [16, camera.height - 16];
  context.fillStyle = "rgba(250, 248, 240, 0.9)";
  context.fillRect(x - 8, y - 19, pixels + 16, 27);
  context.fillStyle = INK.black;
  context.fillRect(x, y, pixels, 2);
  context.fillRect(x, y - 5, 1, 5);
  context.fillRect(x + pixels - 1, y - 5, 1, 5);
  context.fillText(distance(length), x + 6, y - 4);
}
