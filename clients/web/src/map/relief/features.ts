/** What is printed over the relief: roads, houses and spot heights. */

import { METRE } from "../../protocol.gen";
import { type Context, FONT, write } from "../ink";
import { clamp, type View } from "../view";
import type { Survey } from "./survey";

const BLACK = "#3a342e";

/** Looks random, from 0 to 1, but is the same on every printing. */
export function scatter(x: number, y: number): number {
  return Math.abs(Math.sin(x * 12.9898 + y * 78.233) * 43758.5453) % 1;
}

export function printRoads(context: Context, view: View, { roads, breadth }: Survey): void {
  const wide = breadth * view.scale;
  context.beginPath();
  for (const road of roads) {
    let joined = false;
    for (const point of road) {
      const { x, y } = view.toPixel(point);
      const near = view.shows({ x, y }, 3 * wide + 8);
      if (near && joined) context.lineTo(x, y);
      else if (near) context.moveTo(x, y);
      joined = near;
    }
  }
  const width = clamp(0.3 * wide + 0.6, 1.2, 14);
  context.lineCap = "round";
  context.strokeStyle = "#7a5336";
  context.lineWidth = width + clamp(0.35 * wide, 0.9, 1.6);
  context.stroke();
  context.strokeStyle = "#f0b970";
  context.lineWidth = width;
  context.stroke();
}

export function printHouses(context: Context, view: View, { houses, terrain }: Survey): void {
  const cell = terrain.chart.cell * view.scale;
  context.fillStyle = BLACK;
  for (const house of houses) {
    const { x, y } = view.toPixel(house);
    if (!view.shows({ x, y }, cell + 1)) continue;
    const shape = scatter(house.x, house.y);
    const width = Math.max(1.5, Math.round(cell * (0.36 + 0.36 * shape)));
    const depth = Math.max(1.5, Math.round(cell * (0.72 - 0.36 * shape)));
    context.fillRect(Math.round(x - width / 2), Math.round(y - depth / 2), width, depth);
  }
}

export function printSummits(context: Context, view: View, { summits }: Survey): void {
  context.font = `11px ${FONT}`;
  context.textAlign = "left";
  for (const summit of summits) {
    const { x, y } = view.toPixel(summit);
    if (!view.shows({ x, y }, 40)) continue;
    write(context, String(Math.round(summit.height / METRE)), x + 5, y + 3, BLACK);
    context.beginPath();
    context.moveTo(x, y - 3.5);
    context.lineTo(x + 3.2, y + 2.2);
    context.lineTo(x - 3.2, y + 2.2);
    context.fill();
  }
}
