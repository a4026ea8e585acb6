/** What covers a piece of ground: minefields, barrages, and charges whose fuses are burning. */

import { DEGREE } from "../protocol.gen";
import type { Point } from "../wire";
import { along, INK, type Pen, wash } from "./pen";
import { LANDING, type Picture } from "./picture";

// However far out the map is zoomed, a barrage must show around its burst.
const LEAST_SIDE_PX = 20;

/** `shape` is a heading, a width, and a length along the heading. */
export function drawArea(pen: Pen, at: Point, shape: number[], colour: string, opacity = 1): void {
  const [heading = 0, ...sides] = shape;
  const stretch = Math.max(1, LEAST_SIDE_PX / pen.view.scale / Math.max(...sides));
  const [across = 0, ahead = 0] = sides.map((side) => (stretch * side) / 2);
  const corners = [-1, -1, 1, 1, -1].map((way, index) =>
    along(
      along(at, heading, way * ahead),
      heading + 90 * DEGREE,
      (index % 4) % 3 ? across : -across,
    ),
  );
  pen.line(corners, { stroke: colour, strokeWidth: 2, fill: wash(colour, 0.22), opacity });
}

export function drawBarrages(pen: Pen, picture: Picture): void {
  const { recent } = picture.scene;
  for (const event of recent) {
    if (event[0] !== "barrage") continue;
    const [, x, y, ...shape] = event;
    const own = recent.some((e) => e[0] === "impact" && e[1] === x && e[2] === y && e[3] !== null);
    drawArea(pen, { x, y }, shape, own ? INK.own : INK.enemy, picture.arrival(event, LANDING));
  }
}

/** An enemy's field has no known size until it is identified. */
export function drawMinefields(pen: Pen, picture: Picture): void {
  for (const { unit, contact, at, colour, opacity } of picture.now.pieces.values()) {
    const side = picture.scene.briefing.types[(unit ?? contact)?.type ?? ""]?.minefield;
    if (side && !contact?.wrecked) drawMinefield(pen, at, side, colour, Math.max(0.6, opacity));
  }
}

export function drawMinefield(
  pen: Pen,
  { x, y }: Point,
  side: number,
  colour: string,
  opacity = 1,
) {
  const half = side / 2;
  const square = { west: x - half, south: y - half, east: x + half, north: y + half };
  pen.zone(square, { stroke: colour, dash: [2, 3], fill: wash(colour, 0.14), opacity });
}

export function drawCharge(pen: Pen, at: Point, blast: number): void {
  pen.circle(at, blast, { stroke: INK.enemy, dash: [5, 3], fill: wash(INK.chosen, 0.35) });
  pen.ring(at, 5, { fill: INK.black, stroke: INK.chosen, strokeWidth: 2 });
}
