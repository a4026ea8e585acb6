/** What is fixed to the ground: objectives, zones, surveyed points and scars. */

import type { Point } from "../wire";
import { INK, type Pen, wash } from "./pen";
import { LANDING, type Picture } from "./picture";

const CLOUDS: Record<string, string> = { smoke: INK.smoke, gas: INK.gas, flare: INK.chosen };

export function drawGround(pen: Pen, { scene, progress }: Picture): void {
  const { briefing, knowledge, motion } = scene;
  for (const place of briefing.objectives) {
    drawObjective(pen, place, place.radius);
    const above = -9 - place.radius * pen.view.scale;
    pen.caption(place, place.name.toUpperCase(), INK.objective, above);
  }
  const side = briefing.sides[scene.side];
  for (const zone of scene.deploying ? (side?.zones ?? []) : []) {
    pen.zone(zone, { stroke: INK.own, dash: [6, 4], fill: wash(INK.own, 0.07) });
    pen.caption({ x: (zone.west + zone.east) / 2, y: zone.north }, zone.name, INK.own, -9);
  }
  for (const place of side?.surveyed ?? []) {
    drawSurveyed(pen, place, place.radius);
    const named = briefing.objectives.some(({ x, y }) => x === place.x && y === place.y);
    if (!named) pen.caption(place, place.name, INK.black, 14, 0.75);
  }
  const { scars } = motion && progress < LANDING ? motion.before : knowledge;
  for (const [what, x, y, until] of scars) {
    drawScar(pen, { x, y }, what, briefing.scar_radii[what] ?? 0);
    if (!CLOUDS[what]) continue;
    pen.caption({ x, y }, until ? `${what} to turn ${until}` : what, INK.black, 26, 0.75);
  }
}

export function drawObjective(pen: Pen, at: Point, radius: number): void {
  pen.circle(at, radius, { stroke: INK.objective, strokeWidth: 2, fill: wash(INK.chosen, 0.25) });
}

export function drawSurveyed(pen: Pen, at: Point, radius: number): void {
  pen.circle(at, radius, { stroke: INK.black, strokeWidth: 1, dash: [2, 3] });
  pen.cross(at, 6, { stroke: INK.black });
}

export function drawScar(pen: Pen, at: Point, what: string, radius: number): void {
  const cloud = CLOUDS[what];
  if (cloud) {
    pen.circle(at, radius, { stroke: cloud, fill: wash(cloud, what === "flare" ? 0.2 : 0.45) });
  } else if (what === "wreck") pen.cross(at, 6, { stroke: INK.black, strokeWidth: 2.5 }, 45);
  else pen.ring(at, 2.5, { fill: wash(INK.black, 0.45) });
}
