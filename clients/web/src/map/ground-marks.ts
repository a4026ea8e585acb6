/** What is fixed to the ground: objectives, zones, surveyed points and scars. */

import type { Point } from "../wire";
import { INK, type Pen, wash } from "./pen";
import { LANDING, type Picture } from "./picture";
import { gap } from "./view";

const CLOUDS: Record<string, keyof typeof INK> = {
  smoke: "smoke",
  gas: "gas",
  flare: "chosen",
  smokescreen: "grid",
  paint: "paint",
  oil: "black",
};
// However far out the map is zoomed, a trap on the road must show.
const LEAST_PATCH_PX = 5;
// Patches closer than this share a caption.
const APART_PX = 70;

export function drawGround(pen: Pen, { scene, progress }: Picture): void {
  const { briefing, knowledge, motion } = scene;
  for (const place of briefing.objectives) {
    const whose = briefing.sides[place.side ?? -1]?.name;
    drawObjective(pen, place, place.radius, (place.side ?? scene.side) === scene.side);
    const above = -9 - place.radius * pen.view.scale;
    pen.caption(place, place.name.toUpperCase(), INK.objective, above);
    const who = whose ? `${whose} only` : place.vital && "vital units only";
    if (who) pen.caption(place, who, INK.objective, -above, 0.85);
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
  const named: [string, Point][] = [];
  for (const [what, x, y, until] of scars) {
    drawScar(pen, { x, y }, what, briefing.scar_radii[what] ?? 0);
    const near = ([other, at]: [string, Point]) =>
      other === what && gap(at, { x, y }) * pen.view.scale < APART_PX;
    if (!(CLOUDS[what] || what === "mine") || named.some(near)) continue;
    named.push([what, { x, y }]);
    const name = what === "mine" ? "mines" : what;
    const passes = until && until <= briefing.turn_limit;
    pen.caption({ x, y }, passes ? `${name} to turn ${until}` : name, INK.black, 26, 0.75);
  }
}

export function drawObjective(pen: Pen, at: Point, radius: number, open = true): void {
  const look = open
    ? { fill: wash(INK.chosen, 0.25) }
    : { fill: wash(INK.chosen, 0.08), dash: [7, 4] };
  pen.circle(at, radius, { stroke: INK.objective, strokeWidth: 2, ...look });
}

export function drawSurveyed(pen: Pen, at: Point, radius: number): void {
  pen.circle(at, radius, { stroke: INK.black, strokeWidth: 1, dash: [2, 3] });
  pen.cross(at, 6, { stroke: INK.black });
}

export function drawScar(pen: Pen, at: Point, what: string, radius: number): void {
  const cloud = CLOUDS[what] && INK[CLOUDS[what]];
  if (cloud) {
    const fill = wash(cloud, { flare: 0.2, oil: 0.8 }[what] ?? 0.45);
    pen.circle(at, Math.max(radius, LEAST_PATCH_PX / pen.view.scale), { stroke: cloud, fill });
  } else if (what === "mine") {
    pen.circle(at, radius, { stroke: INK.enemy, strokeWidth: 1, dash: [2, 2] });
    for (const turn of [0, 45]) pen.cross(at, 6, { stroke: INK.black, strokeWidth: 1.2 }, turn);
    pen.ring(at, 3.5, { fill: INK.enemy, stroke: INK.black, strokeWidth: 1.2 });
  } else if (what === "wreck") pen.cross(at, 6, { stroke: INK.black, strokeWidth: 2.5 }, 45);
  else pen.ring(at, 2.5, { fill: wash(INK.black, 0.45) });
}
