/** Direct fire, which crosses the ground within its turn: tracers and beams. */

import { isBeam } from "../match/ships";
import type { Shot, WeaponBrief } from "../protocol.gen";
import type { Point } from "../wire";
import { INK, type Pen } from "./pen";
import { LANDING, type Picture } from "./picture";
import type { Scene } from "./scene";
import { between, clamp } from "./view";

const STREAKS = [0, 0.22, 0.44];
const STREAK = 0.12;

export function weaponOf(scene: Scene, shot: Shot): WeaponBrief | undefined {
  const [, id, , , , , mount = 0] = shot;
  const unit = scene.knowledge.units.get(id) ?? scene.motion?.before.units.get(id);
  return scene.briefing.types[unit?.type ?? ""]?.weapons[mount];
}

/** The weapon of an own shot, if it is a gun that fires only directly. */
export function directWeapon(scene: Scene, shot: Shot): WeaponBrief | undefined {
  const weapon = weaponOf(scene, shot);
  return weapon?.delivery === "gun" && !weapon.max_range ? weapon : undefined;
}

/** Only the turn on show has them: a window's worth would hide the fight. */
export function drawTracers(pen: Pen, picture: Picture): void {
  const { scene } = picture;
  for (const event of scene.knowledge.events) {
    if (event[0] !== "shot") continue;
    const [weapon, from] = [directWeapon(scene, event), picture.find(`unit ${event[1]}`)];
    if (!weapon || weapon.disarms || !from) continue;
    drawDirect(pen, from, { x: event[2], y: event[3] }, picture.progress, isBeam(weapon), INK.own);
  }
}

/** Once the turn is over, a hairline is left. */
export function drawDirect(
  pen: Pen,
  from: Point,
  to: Point,
  progress: number,
  beam: boolean,
  colour: string,
): void {
  if (progress >= 1) pen.line([from, to], { stroke: beam ? INK.laser : colour, strokeWidth: 1 });
  else if (beam) {
    const opacity = clamp(3 * Math.sin(Math.PI * progress));
    pen.line([from, to], { stroke: INK.laser, strokeWidth: 4, opacity });
    pen.line([from, to], { stroke: INK.paper, strokeWidth: 1.2, opacity });
  } else {
    for (const lag of STREAKS) {
      const head = progress / LANDING - lag;
      const streak = [head - STREAK, head].map((share) => between(from, to, clamp(share)));
      pen.line(streak, { stroke: colour, strokeWidth: 4 });
      pen.line(streak, { stroke: INK.chosen, strokeWidth: 2 });
    }
  }
}
