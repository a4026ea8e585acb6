/** The chosen units with their times, and the forecast of the order being written. */

import { drawArea } from "../map/area-marks";
import { ON_PAPER } from "../map/ink";
import { bearing, corners, INK, type Pen, wash } from "../map/pen";
import { drawGuess } from "../map/ship-marks";
import { drawEarshot } from "../map/soldier-marks";
import { unitGlyph } from "../map/symbols";
import { drawArcs } from "../map/vehicle-marks";
import type { Match } from "../match/match";
import { isGuess } from "../match/ships";
import type { Unit } from "../protocol.gen";
import type { Point } from "../wire";
import type { Desk } from "./desk";
import type { Draft } from "./draft";
import { routeEnd, startOf } from "./places";

const HALO_PX = 20;
const reach = () => ({ stroke: INK.own, strokeWidth: 1, dash: [10, 6] });
const pencil = () => ({ stroke: INK.black, dash: [6, 4] });

function halo(pen: Pen, at: Point): void {
  pen.ring(at, HALO_PX, { stroke: ON_PAPER.black, strokeWidth: 4.5 });
  pen.ring(at, HALO_PX, { stroke: INK.chosen, strokeWidth: 3 });
}

export function drawChosen(pen: Pen, match: Match, desk: Desk): void {
  const { units } = desk.selection;
  for (const unit of units) {
    if (unit.radar && units.length === 1) {
      pen.circle(unit, match.typeOf(unit)?.radar_range ?? 0, reach());
    }
    const type = match.typeOf(unit);
    if (type?.engages && units.length === 1 && !desk.draft?.firing) {
      drawArcs(
        pen,
        unit,
        type,
        type.weapons.filter((_, mount) => !unit.mounts[mount]?.[5]),
      );
    }
    halo(pen, pen.unitPlace(unit));
    drawTimes(pen, unit, desk.advice.endsOf(unit));
  }
  if (desk.contact && !desk.draft) halo(pen, pen.contactPlace(desk.contact));
}

/** Each step is numbered where it ends. Steps that end in one place are listed above it. */
function drawTimes(pen: Pen, unit: Unit, ends: number[]): void {
  let place = pen.unitPlace(unit);
  let above = HALO_PX + 11;
  for (const [step, task] of unit.plan.entries()) {
    const end = routeEnd(task);
    if (end) {
      [place, above] = [end, 14];
      pen.ring(end, 4, { stroke: INK.own, fill: INK.paper, strokeWidth: 2 });
    }
    if (ends[step] === undefined) continue;
    const number = unit.plan.length > 1 ? `${step + 1}. ` : "";
    pen.label(place, `${number}${end ? "" : `${task[0]} `}turn ${ends[step]}`, INK.own, -above);
    above += 15;
  }
}

export function drawDraft(pen: Pen, match: Match, draft: Draft): void {
  if (draft.form.deployment) drawZones(pen, match, draft.units);
  if (draft.firing) drawMission(pen, match, draft);
  else drawPlaces(pen, match, draft);
}

function drawZones(pen: Pen, match: Match, units: Unit[]): void {
  for (const index of new Set(units.map(({ zone }) => zone))) {
    const zone = match.briefing.sides[match.side]?.zones[index];
    if (zone) pen.zone(zone, { stroke: INK.own, strokeWidth: 3, fill: wash(INK.chosen, 0.22) });
  }
}

function drawPlaces(pen: Pen, match: Match, draft: Draft): void {
  for (const [index, place] of draft.places.entries()) {
    const unit = draft.units[index] as Unit;
    const { move, refusal } = draft.forecastFor(unit);
    if (refusal) pen.cross(place, 9, { stroke: INK.enemy, strokeWidth: 3 }, 45);
    else if (["project", "face"].includes(draft.form.kind)) pen.arrow([unit, place], pencil());
    else pen.symbol(place, unitGlyph(unit, match.briefing), 0.6);
    if (!move) continue;
    const route = [startOf(unit, draft.then), ...corners(move.route)];
    pen.arrow(route, { ...pencil(), strokeWidth: 2 });
    pen.label(route.at(-1) ?? place, `turn ${move.arrival_turn}`, INK.black, -20);
  }
}

function drawMission(pen: Pen, match: Match, draft: Draft): void {
  const { aim, mission, units, able } = draft;
  for (const gun of units) {
    const from = startOf(gun, draft.then);
    const weapons = draft.shares(gun).flatMap(({ weapon }) => weapon ?? []);
    const [weapon] = weapons;
    const type = match.typeOf(gun);
    if (type && draft.engaged && units.length === 1) drawArcs(pen, gun, type, weapons);
    else if (weapon && units.length === 1) {
      const direct = mission.method === "direct" || !weapon.max_range;
      if (!direct) pen.circle(from, weapon.min_range, reach());
      pen.circle(from, direct ? weapon.direct_range : weapon.max_range, reach());
    }
    if (!aim || !able.includes(gun)) continue;
    pen.line([from, aim], pencil());
    const { noise, area } = draft.forecastFor(gun).fire ?? {};
    if (noise) drawEarshot(pen, from, noise, bearing(from, aim));
    if (area) drawArea(pen, aim, area, INK.enemy);
  }
  if (!aim) return;
  const fires = able.flatMap((gun) => draft.forecastFor(gun).fire ?? []);
  if (fires.length === 0) {
    const refused = units.some((gun) => draft.forecastFor(gun).refusal);
    pen.cross(
      aim,
      9,
      { stroke: refused ? INK.enemy : INK.black, strokeWidth: 3 },
      refused ? 45 : 0,
    );
    return;
  }
  const most = (figure: "scatter" | "secondary" | "blast" | "chance") =>
    Math.max(...fires.map((fire) => fire[figure]));
  // Where a bullet that misses goes is of no interest, and a charge is put in its place.
  const { family, delivery, disarms } = draft.weapon ?? {};
  const { space, chart } = match.briefing;
  const scatter =
    space || family === "pool" || delivery === "charge" || disarms ? 0 : most("scatter");
  const covered = fires.some(({ area }) => area);
  const { dangerClose } = draft;
  for (const [index, point] of [aim, ...(mission.spread ?? [])].entries()) {
    pen.circle(point, draft.engaged ? 0 : match.briefing.danger_close, {
      stroke: INK.enemy,
      strokeWidth: dangerClose ? 3 : 1,
      dash: dangerClose ? [] : [8, 3, 2, 3],
    });
    pen.circle(point, scatter, { ...pencil(), dash: [3, 3], fill: wash(INK.chosen, 0.3) });
    if (!covered && isGuess(match.briefing, match.knowledge.contacts.get(aim.contact ?? -1))) {
      drawGuess(pen, point, chart.cell, INK.chosen);
    } else if (!covered && !space) {
      pen.circle(point, most("secondary"), { fill: wash(INK.enemy, 0.25) });
      pen.circle(point, most("blast"), { fill: wash(INK.enemy, 0.45) });
    }
    pen.cross(point, 14, { stroke: INK.black, strokeWidth: 1 });
    pen.label(
      point,
      index
        ? `round ${index + 1}`
        : `${most("chance")}%${fires.some(({ guess }) => guess) ? "?" : ""}`,
      INK.black,
      -26,
    );
  }
  for (const unit of draft.endangered) {
    pen.ring(pen.unitPlace(unit), HALO_PX - 3, { stroke: INK.enemy, strokeWidth: 2, dash: [4, 2] });
  }
  if (dangerClose) pen.label(aim, "danger close", INK.enemy, -40);
}
