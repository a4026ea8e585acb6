/** What is fixed to the ground: objectives, zones, surveyed points and scars. */

import { INK, type Pen, wash } from "./pen";
import type { Scene } from "./scene";

const CLOUDS: Record<string, string> = { smoke: INK.smoke, gas: INK.gas, flare: INK.chosen };

export function drawGround(pen: Pen, scene: Scene): void {
  const { briefing, knowledge } = scene;
  for (const place of briefing.objectives) {
    const fill = wash(INK.chosen, 0.25);
    pen.circle(place, place.radius, { stroke: INK.objective, strokeWidth: 2, fill });
    pen.label({ x: place.x, y: place.y + place.radius }, place.name, INK.objective, -9);
  }
  const side = briefing.sides[scene.side];
  for (const zone of scene.deploying ? (side?.zones ?? []) : []) {
    pen.zone(zone, { stroke: INK.own, dash: [6, 4], fill: wash(INK.own, 0.07) });
    pen.label({ x: (zone.west + zone.east) / 2, y: zone.north }, zone.name, INK.own, -9);
  }
  for (const place of side?.surveyed ?? []) {
    pen.circle(place, place.radius, { stroke: INK.black, strokeWidth: 1, dash: [2, 3] });
    pen.cross(place, 6, { stroke: INK.black });
    const named = briefing.objectives.some(({ x, y }) => x === place.x && y === place.y);
    if (!named) pen.label(place, place.name, INK.black, 14, 0.7);
  }
  for (const [what, x, y, until] of knowledge.scars) {
    const cloud = CLOUDS[what];
    if (cloud) {
      const fill = wash(cloud, what === "flare" ? 0.2 : 0.45);
      pen.circle({ x, y }, briefing.scar_radii[what] ?? 0, { stroke: cloud, fill });
      pen.caption({ x, y }, until ? `${what} to turn ${until}` : what, INK.black, 26, 0.7);
    } else if (what === "wreck")
      pen.cross({ x, y }, 6, { stroke: INK.black, strokeWidth: 2.5 }, 45);
    else pen.ring({ x, y }, 2.5, { fill: wash(INK.black, 0.45) });
  }
}
