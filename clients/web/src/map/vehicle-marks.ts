/** What goes with the side's vehicles: headings, arcs, engagements, lamps and decoys. */

import { isGuess } from "../match/ships";
import { isAboard } from "../match/states";
import { distance, drops, mountTasks } from "../match/words";
import { DEGREE, type TypeBrief, type Unit, type WeaponBrief } from "../protocol.gen";
import type { Point } from "../wire";
import { along, INK, type Pen, wash } from "./pen";
import type { Picture } from "./picture";
import { drawGuess } from "./ship-marks";
import { glyph } from "./symbols";
import { gap } from "./view";

const HEADING_PX = 28;
const DECOY_PX = 30;

export function drawVehicles(pen: Pen, picture: Picture): void {
  const { briefing, knowledge } = picture.scene;
  const { scale } = pen.view;
  for (const piece of picture.now.pieces.values()) {
    const { unit } = piece;
    const type = briefing.types[unit?.type ?? ""];
    if (!unit || !type || piece.under) continue;
    const symbol = picture.drawnPlace(piece, scale);
    if (type.brake) drawHeading(pen, symbol, unit.heading, unit.speed, piece.colour);
    if (unit.decoy) {
      // A projector throws only a few metres, which would lie under the unit's own symbol.
      const [image, x, y] = unit.decoy;
      const stretch = Math.max(1, DECOY_PX / scale / (Math.hypot(x, y) || 1));
      const at = { x: symbol.x + x * stretch, y: symbol.y + y * stretch };
      drawDecoy(pen, at, briefing.types[image]?.role ?? "", piece.side !== undefined);
      pen.caption(at, "decoy", INK.emission, -17);
    }
  }
  for (const unit of knowledge.units.values()) {
    if (isAboard(unit, briefing)) continue;
    const from = picture.find(`unit ${unit.id}`) ?? unit;
    const targets: Point[] = [];
    for (const [, contact, x, y, , mount] of mountTasks(unit)) {
      if (drops(briefing.types[unit.type]?.weapons[mount])) continue;
      const target = picture.find(`contact ${contact}`) ?? { x, y };
      if (targets.some((other) => gap(other, target) === 0)) continue;
      targets.push(target);
      if (isGuess(briefing, knowledge.contacts.get(contact ?? -1))) {
        drawGuess(pen, target, briefing.chart.cell, INK.sound);
      }
    }
    for (const target of targets) drawEngagement(pen, from, target);
  }
}

/** The arrow grows by the ground that a turn covers. */
export function drawHeading(pen: Pen, at: Point, heading: number, speed: number, colour: string) {
  const tip = along(at, heading, HEADING_PX / pen.view.scale + speed);
  if (speed) pen.line([at, tip], { stroke: colour, strokeWidth: 3 });
  pen.head(tip, at, 10, {
    fill: speed ? colour : INK.paper,
    stroke: speed ? INK.paper : colour,
    strokeWidth: 1,
  });
}

export function drawDecoy(pen: Pen, at: Point, role: string, hostile = false): void {
  pen.symbol(at, glyph(hostile ? "HA" : "FA", role).small, 0.75);
  pen.ring(at, 14, { stroke: INK.emission, dash: [2, 2] });
}

export function drawEngagement(pen: Pen, from: Point, target: Point): void {
  pen.line([from, target], { stroke: INK.sound, strokeWidth: 1.5, dash: [7, 3] });
  pen.ring(target, 15, { stroke: INK.sound, strokeWidth: 2, dash: [15.5, 8] });
}

/** Weapons that cover the same ground share an arc. */
export function drawArcs(pen: Pen, unit: Unit, type: TypeBrief, weapons: WeaponBrief[]): void {
  const drawn = new Set<string>();
  for (const { title, delivery, facing, arc: own, direct_range } of weapons) {
    const arc = type.brake ? own : 360 * DEGREE;
    const key = `${facing} ${arc} ${direct_range}`;
    if (!direct_range || delivery === "bomb" || drawn.has(key)) continue;
    drawn.add(key);
    const bearing = unit.heading + facing;
    drawArc(pen, unit, bearing, arc, direct_range);
    if (direct_range * pen.view.scale < 2 * HEADING_PX) continue;
    pen.caption(
      along(unit, bearing, direct_range),
      `${title}, ${distance(direct_range)}`,
      INK.own,
      -8,
    );
  }
}

export function drawArc(pen: Pen, at: Point, bearing: number, arc: number, range: number): void {
  const edge = { stroke: INK.own, strokeWidth: 1, dash: [10, 6] };
  if (arc >= 360 * DEGREE) pen.circle(at, range, edge);
  else pen.sector(at, bearing, arc, range, { ...edge, fill: wash(INK.own, 0.09) });
}

/** How far searchlights and the side's infrared cameras see, while they are on. */
export function drawNightEyes(pen: Pen, picture: Picture): void {
  for (const piece of picture.now.pieces.values()) {
    const { running = [], type: key = "" } = piece.unit ?? {};
    const type = picture.scene.briefing.types[key];
    if (!type || running.length === 0) continue;
    const at = picture.truePlace(piece);
    if (running.includes("searchlight")) drawLamplight(pen, at, type.searchlight_range);
    if (running.includes("infrared") && piece.side === undefined) {
      drawInfrared(pen, at, type.infrared_range);
    }
  }
}

export function drawLamplight(pen: Pen, at: Point, radius: number): void {
  pen.circle(at, radius, { stroke: INK.chosen, fill: wash(INK.lamp, 0.35) });
}

export function drawInfrared(pen: Pen, at: Point, radius: number): void {
  pen.circle(at, radius, { stroke: INK.infrared, strokeWidth: 1.5, dash: [2, 3] });
}
