/** The chosen unit, its reach, and the forecast of the order being written. */

import type { Desk } from "../match/desk";
import type { Match } from "../match/match";
import { drawUnit, planEnd } from "./force-marks";
import { corners, INK, type Pen, wash } from "./pen";

export function drawDraft(pen: Pen, match: Match, desk: Desk): void {
  const { unit, tool, aim, forecast, options } = desk;
  if (!unit) return;
  const type = match.typeOf(unit);
  const from = options.then ? planEnd(unit) : unit;

  const reach = { stroke: INK.own, strokeWidth: 1, dash: [10, 6] };
  if (unit.radar && type) pen.circle(unit, type.radar_range, reach);
  const weapon = type?.weapons[options.mount];
  if (tool === "fire" && weapon) {
    pen.circle(from, weapon.min_range, reach);
    pen.circle(from, weapon.max_range, reach);
  }
  const zone = match.briefing.sides[match.side]?.zones[unit.zone];
  if (tool === "deploy" && zone) {
    pen.zone(zone, { stroke: INK.own, strokeWidth: 2.5, fill: wash(INK.chosen, 0.14) });
  }
  pen.ring(unit, 19, { stroke: INK.black, strokeWidth: 1, fill: wash(INK.chosen, 0.85) });
  drawUnit(pen, match, unit);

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
