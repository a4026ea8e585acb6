/** The side's own units, their plans and their shells. */

import { ailments } from "../match/states";
import { distance } from "../match/words";
import type { Unit } from "../protocol.gen";
import type { Point } from "../wire";
import { corners, INK, type Pen, wash } from "./pen";
import type { Scene } from "./scene";
import { unitGlyph } from "./symbols";

export function drawForces(pen: Pen, scene: Scene): void {
  const { units, flying } = scene.knowledge;
  for (const unit of units.values()) drawPlan(pen, scene, unit);
  for (const event of scene.recent) {
    if (event[0] !== "shot" || flying.includes(event)) continue;
    pen.cross({ x: event[2], y: event[3] }, 5, { stroke: INK.own, opacity: 0.7 });
  }
  for (const shell of flying) {
    if (shell[0] !== "shot") continue;
    const [, unit, x, y, impactTurn] = shell;
    const gun = units.get(unit);
    if (gun) pen.arrow([gun, { x, y }], { stroke: INK.own, strokeWidth: 2 });
    pen.label({ x, y }, `lands turn ${impactTurn}`, INK.own, -22);
  }
  for (const unit of units.values()) drawUnit(pen, scene, unit);
}

export function drawUnit(pen: Pen, scene: Scene, unit: Unit): void {
  const { units } = scene.knowledge;
  // A gun on tow shares its tractor's place, so its name goes on the line below.
  const tractor = units.get(unit.towed_by ?? -1);
  if (tractor) pen.line([unit, tractor], { stroke: INK.own, strokeWidth: 3 });
  pen.caption(unit, tractor ? `${unit.name} on tow` : unit.name, INK.own, tractor ? 29 : 17);
  if (unit.screen) pen.ring(unit, 16, { stroke: INK.screen, fill: wash(INK.screen, 0.3) });
  const ills = ailments(unit, scene.knowledge).map(([name]) => name);
  const state = ills.join(", ") || (unit.prone && "prone") || (unit.z > 0 && distance(unit.z));
  if (state) pen.caption(unit, state, ills.length ? INK.enemy : INK.black, -16);
  pen.symbol(unit, unitGlyph(unit, scene.briefing));
}

function drawPlan(pen: Pen, scene: Scene, unit: Unit): void {
  let from: Point = unit;
  for (const task of unit.plan) {
    if (task[0] === "move") {
      const route = [from, ...corners(task[1])];
      pen.arrow(route, { stroke: INK.own, strokeWidth: 2, dash: task[2] ? [10, 3, 2, 3] : [] });
      from = route.at(-1) ?? from;
    } else if (task[0] === "fire") {
      const [, contact, x, y] = task;
      const target = scene.knowledge.contacts.get(contact ?? -1) ?? { x, y };
      pen.line([from, target], { stroke: INK.own, dash: [2, 5] });
      pen.ring(target, 14, { stroke: INK.own });
      pen.cross(target, 19, { stroke: INK.own, strokeWidth: 1 });
    }
  }
}

/** Where the unit will stand when its plan is done. */
export function planEnd(unit: Unit): Point {
  return unit.plan.flatMap((task) => (task[0] === "move" ? corners(task[1]) : [])).at(-1) ?? unit;
}
