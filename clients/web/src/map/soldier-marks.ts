/** What goes with soldiers: where they face, what their sights cover, and how far a shot is heard. */

import { distance } from "../match/words";
import type { Point } from "../wire";
import { along, INK, type Pen, wash } from "./pen";
import type { Picture } from "./picture";

const FACING_PX = 24;
// The cone says which way, and not how far.
const CONE_PX = 110;

export function drawSoldiers(pen: Pen, picture: Picture): void {
  for (const piece of picture.now.pieces.values()) {
    const { unit, colour } = piece;
    if (!unit?.drill || piece.under) continue;
    drawFacing(pen, picture.drawnPlace(piece, pen.view.scale), unit.heading, colour);
    const arc = picture.scene.briefing.front_arc;
    if (unit.drill[1]) drawCone(pen, picture.truePlace(piece), unit.heading, arc, colour);
  }
}

export function drawFacing(pen: Pen, at: Point, heading: number, colour: string): void {
  const tip = along(at, heading, FACING_PX / pen.view.scale);
  pen.head(tip, at, 8, { fill: colour, stroke: INK.paper, strokeWidth: 1 });
}

export function drawCone(pen: Pen, at: Point, heading: number, arc: number, colour: string): void {
  pen.wedge(at, heading, arc / 2, CONE_PX / pen.view.scale, colour, 0.35);
}

/** It is named behind the shot, which goes `towards` the enemy's symbols. */
export function drawEarshot(pen: Pen, at: Point, radius: number, towards?: number): void {
  pen.circle(at, radius, { stroke: INK.sound, strokeWidth: 2.5, fill: wash(INK.sound, 0.1) });
  if (towards === undefined) return;
  pen.caption(along(at, towards, -radius), `heard to ${distance(radius)}`, INK.sound, -10);
}

/** A crack has no bearing: the bullet passed somewhere within the ring. */
export function drawCrack(pen: Pen, at: Point, radius: number): void {
  pen.circle(at, radius, { stroke: INK.sound, strokeWidth: 2, dash: [3, 5] });
}
