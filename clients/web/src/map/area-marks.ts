/** What covers a piece of ground: minefields, barrages, and charges whose fuses are burning. */

import { DEGREE } from "../protocol.gen";
import type { Point } from "../wire";
import { along, INK, type Pen, wash } from "./pen";
import { LANDING, type Picture } from "./picture";

// However far out the map is zoomed, a barrage must show around its burst.
const LEAST_SIDE_PX = 20;
const LEAST_CELL_PX = 8;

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
    const { types, chart } = picture.scene.briefing;
    const type = types[(unit ?? contact)?.type ?? ""];
    if (!type?.minefield || contact?.wrecked) continue;
    const strength = unit?.fuse?.[2] === false ? 0.4 : Math.max(0.6, opacity);
    drawMinefield(pen, at, type.minefield, colour, strength, type.ship ? chart.cell : 0);
  }
}

/** With a `cell`, it is ruled into the squares of a ship's mine. */
export function drawMinefield(
  pen: Pen,
  { x, y }: Point,
  side: number,
  colour: string,
  opacity = 1,
  cell = 0,
) {
  const half = side / 2;
  const square = { west: x - half, south: y - half, east: x + half, north: y + half };
  pen.zone(square, { stroke: colour, dash: [2, 3], fill: wash(colour, 0.14), opacity });
  if (cell * pen.view.scale < LEAST_CELL_PX) return;
  const rule = { stroke: colour, strokeWidth: 0.5, opacity: opacity / 2 };
  pen.zone({ ...square, west: x - cell / 2, east: x + cell / 2 }, rule);
  pen.zone({ ...square, south: y - cell / 2, north: y + cell / 2 }, rule);
}

export function drawCharge(pen: Pen, at: Point, blast: number): void {
  pen.circle(at, blast, { stroke: INK.enemy, dash: [5, 3], fill: wash(INK.chosen, 0.35) });
  pen.ring(at, 5, { fill: INK.black, stroke: INK.chosen, strokeWidth: 2 });
}
