/** The chosen unit, its reach, and the forecast of the order being written. */

import { drawUnit, planEnd } from "../map/force-marks";
import { corners, INK, type Pen, wash } from "../map/pen";
import type { Match } from "../match/match";
import type { Desk } from "./desk";

export function drawDraft(pen: Pen, match: Match, desk: Desk): void {
  const { unit, tool, aim, forecast, options, mission } = desk;
  if (!unit) return;
  const type = match.typeOf(unit);
  const from = options.then ? planEnd(unit) : unit;

  const reach = { stroke: INK.own, strokeWidth: 1, dash: [10, 6] };
  if (unit.radar && type) pen.circle(unit, type.radar_range, reach);
  const weapon = type?.weapons[mission.mount];
  if (tool === "fire" && weapon) {
    pen.circle(from, weapon.min_range, reach);
    const direct = mission.method === "direct" || !weapon.max_range;
    pen.circle(from, direct ? weapon.direct_range : weapon.max_range, reach);
  }
  const zone = match.briefing.sides[match.side]?.zones[unit.zone];
  if (tool === "deploy" && zone) {
    pen.zone(zone, { stroke: INK.own, strokeWidth: 2.5, fill: wash(INK.chosen, 0.14) });
  }
  pen.ring(unit, 19, { stroke: INK.black, strokeWidth: 1, fill: wash(INK.chosen, 0.85) });
  drawUnit(pen, match, unit);
  if (tool === "fire") drawSalvo(pen, match, desk);

  if (forecast.move) {
    const route = [from, ...corners(forecast.move.route)];
    pen.arrow(route, { stroke: INK.black, strokeWidth: 2, dash: [6, 4] });
    pen.label(route.at(-1) ?? from, `turn ${forecast.move.arrival_turn}`, INK.black, -16);
  } else if (forecast.fire) {
    const { fire } = forecast;
    pen.line([from, fire], { stroke: INK.black, dash: [6, 4] });
    pen.circle(fire, fire.scatter, {
      stroke: INK.black,
      dash: [3, 3],
      fill: wash(INK.chosen, 0.2),
    });
    pen.circle(fire, fire.secondary, { fill: wash(INK.enemy, 0.25) });
    pen.circle(fire, fire.blast, { fill: wash(INK.enemy, 0.45) });
    pen.cross(fire, 14, { stroke: INK.black, strokeWidth: 1 });
    pen.label(fire, `${fire.chance}%`, INK.black, -24);
  } else if (aim && forecast.refusal) {
    pen.cross(aim, 9, { stroke: INK.enemy, strokeWidth: 3 }, 45);
  }
}

/** The other guns of a battery, and the other aim points of a spread. */
function drawSalvo(pen: Pen, match: Match, { aim, mission, forecast }: Desk): void {
  for (const id of mission.partners) {
    const gun = match.knowledge.units.get(id);
    if (!gun) continue;
    pen.ring(gun, 19, { stroke: INK.chosen, strokeWidth: 3 });
    if (aim) pen.line([gun, aim], { stroke: INK.black, dash: [6, 4] });
  }
  mission.spread?.forEach((point, index) => {
    pen.circle(point, forecast.fire?.blast ?? 0, { fill: wash(INK.enemy, 0.45) });
    pen.cross(point, 9, { stroke: INK.black, strokeWidth: 1 });
    pen.label(point, String(index + 2), INK.black, -16);
  });
}
