/** Shells in the air, where they were aimed, and where they burst. */

import { impactTurn } from "../match/knowledge";
import type { Shot, Track } from "../protocol.gen";
import type { BattleEvent, Point } from "../wire";
import { drawArea, drawCharge } from "./area-marks";
import { drawMissiles } from "./missile-marks";
import { INK, type Pen, wash } from "./pen";
import { LANDING, type Picture } from "./picture";
import { drawRipple } from "./piece-marks";
import type { Scene, Truth } from "./scene";
import { directWeapon, drawDirect, drawTracers, weaponOf } from "./tracer-marks";
import { between, clamp, gap } from "./view";

/** How far through a turn its guns fire. */
const FIRING = 0.1;
// Of the shells that have landed, only the latest keep their lines.
const SPENT_LINES = 24;
const MOST_BURSTS = 200;

type Shell = Shot | Track;

/** Where and when each shell left, which its event does not say. The gun may since have moved. */
export class Flights {
  private readonly starts = new Map<string, { gun: Point | undefined; turn: number }>();

  note(scene: Scene): void {
    const { knowledge, motion } = scene;
    if (this.starts.size > 5000) this.starts.clear();
    for (const shell of shellsOf(scene)) {
      const known = this.starts.get(String(shell));
      const older = motion?.before.flying.some((other) => String(other) === String(shell));
      const turn = knowledge.turn - (older ? 1 : 0);
      if (known && known.turn <= turn) continue;
      const unit = shell[0] === "shot" ? knowledge.units.get(shell[1]) : undefined;
      this.starts.set(String(shell), { gun: unit && { x: unit.x, y: unit.y }, turn });
    }
  }

  start(shell: Shell) {
    return this.starts.get(String(shell));
  }
}

/** The shells that are in the air at any time in the turn on show. */
export function shellsOf(scene: Scene): Shell[] {
  const { knowledge, motion } = scene;
  if (!motion) return knowledge.flying;
  return [...motion.before.flying, ...lobbed(scene, motion.events)];
}

function lobbed(scene: Scene, events: BattleEvent[]): Shell[] {
  return events
    .filter((event) => event[0] === "shot" || event[0] === "track")
    .filter((shell) => shell[0] === "track" || !directWeapon(scene, shell));
}

/** How much of its flight a shell has made: 0 before it leaves, and 1 once it has landed. */
export function flown(picture: Picture, fired: number, lands: number): number {
  const time = picture.scene.knowledge.turn + picture.progress;
  return clamp((time - fired - FIRING) / (lands + LANDING - fired - FIRING));
}

export function drawShellfire(pen: Pen, picture: Picture, flights: Flights): void {
  const { scene } = picture;
  const spent = lobbed(scene, scene.recent).filter(
    (shell) => flown(picture, -1, impactTurn(shell)) === 1,
  );
  const ringed: Point[] = [];
  for (const shell of spent.slice(-SPENT_LINES)) {
    const to = { x: shell[2], y: shell[3] };
    const origin = picture.find(`contact ${shell[1]}`);
    if (shell[0] === "shot") drawAim(pen, to);
    else if (origin && !scene.truth) drawSpent(pen, origin, to, INK.enemy);
    const apart = ringed.every((other) => gap(other, to) * pen.view.scale > 30);
    if (shell[0] === "track" && shell[6] && apart) {
      ringed.push(to);
      drawSpentAlarm(pen, to);
    }
  }
  drawMissiles(pen, picture);
  if (scene.truth) {
    drawTrueShells(pen, picture, scene.truth);
    return;
  }
  drawTracers(pen, picture);
  for (const event of scene.recent.filter((each) => each[0] === "impact").slice(-MOST_BURSTS)) {
    const [, x, y, unit] = event;
    const age = picture.arrival(event, LANDING);
    const events = scene.knowledge.events.includes(event) ? scene.knowledge.events : scene.recent;
    const bullet = events.some(
      (e) =>
        e[0] === "shot" &&
        e[1] === unit &&
        directWeapon(scene, e)?.blast === 0 &&
        scene.knowledge.units.get(unit)?.drill,
    );
    (bullet ? drawStrike : drawBurst)(pen, { x, y }, unit === null ? INK.enemy : INK.own, age);
  }
  const told = new Set<string>();
  for (const shell of shellsOf(scene)) {
    const [to, lands, start] = [
      { x: shell[2], y: shell[3] },
      impactTurn(shell),
      flights.start(shell),
    ];
    const share = flown(picture, start?.turn ?? scene.knowledge.turn, lands);
    if (share === 0 || share === 1) continue;
    const own = shell[0] === "shot";
    const weapon = own ? weaponOf(scene, shell) : undefined;
    if (weapon?.delivery === "charge") {
      drawCharge(pen, to, weapon.blast);
      pen.caption(to, `charge bursts turn ${lands}`, INK.enemy, -26);
      continue;
    }
    const colour = own ? INK.own : INK.enemy;
    const from = own ? start?.gun : picture.find(`contact ${shell[1]}`);
    if (from) drawFlight(pen, from, to, share, colour);
    if (own) drawAim(pen, to);
    else drawFall(pen, to, shell[4]);
    // A salvo shares one caption, and an alarm has its own.
    const salvo = [own, lands, ...[to.x, to.y].map((at) => Math.round((at * pen.view.scale) / 60))];
    if (told.has(String(salvo)) || (!own && shell[6])) continue;
    told.add(String(salvo));
    pen.caption(to, `lands turn ${lands}`, colour, -22);
  }
}

function drawTrueShells(pen: Pen, picture: Picture, { shells }: Truth): void {
  for (const [index, shell] of shells.entries()) {
    const { side, from, to, turn, impactTurn: lands, downed, what } = shell;
    const colour = side === picture.scene.side ? INK.own : INK.enemy;
    const share = flown(picture, turn, lands);
    const flies = what === "shell" || what === "bomb";
    if (what === "charge" && share < 1) drawCharge(pen, to, 0);
    if (what === "shot" || what === "beam" || what === "bullet") {
      if (turn !== picture.scene.knowledge.turn) continue;
      drawDirect(pen, from, to, picture.progress, what === "beam", colour);
    }
    if (flies && share > 0 && share < 1) drawFlight(pen, from, to, share, colour);
    if (share < 1) continue;
    if (flies && index >= shells.length - SPENT_LINES) drawSpent(pen, from, to, colour);
    const age = lands === picture.scene.knowledge.turn ? picture.since(LANDING) : 1;
    if (downed) pen.caption(to, "shot down", colour, -10);
    else if (what === "bullet" || what === "tools") drawStrike(pen, to, colour, age);
    else drawBurst(pen, to, colour, age);
    if (shell.area && !downed) drawArea(pen, to, shell.area, colour, age);
  }
}

/** Solid as far as the shell has come, and dashed where it has yet to go. */
export function drawFlight(pen: Pen, from: Point, to: Point, share: number, colour: string): void {
  const shell = between(from, to, share);
  pen.line([from, shell], { stroke: colour, strokeWidth: 2 });
  pen.line([to, shell], { stroke: colour, strokeWidth: 1, dash: [4, 4] });
  pen.head(shell, from, 13, { fill: colour, stroke: INK.paper, strokeWidth: 1 });
}

export function drawSpent(pen: Pen, from: Point, to: Point, colour: string): void {
  pen.arrow([from, to], { stroke: colour, strokeWidth: 1, dash: [8, 4] });
}

export function drawSpentAlarm(pen: Pen, at: Point, pixels = 22): void {
  pen.ring(at, pixels, { stroke: INK.enemy, dash: [9, 2.5] });
}

export function drawAim(pen: Pen, at: Point): void {
  pen.ring(at, 4.5, { stroke: INK.own, strokeWidth: 1.2, fill: wash(INK.paper, 0.6) });
  pen.cross(at, 8, { stroke: INK.own, strokeWidth: 1.2 });
}

/** Where a tracked shell should come down. */
export function drawFall(pen: Pen, at: Point, error: number): void {
  pen.circle(at, error, { stroke: INK.enemy, strokeWidth: 1, fill: wash(INK.enemy, 0.15) });
}

export function drawStrike(pen: Pen, at: Point, colour: string, age = 1): void {
  if (age > 0) pen.burst(at, 5, { fill: INK.chosen, stroke: colour, strokeWidth: 1 });
}

/** It flashes, and settles to a star as `age` runs from 0 to 1. */
export function drawBurst(pen: Pen, at: Point, colour: string, age = 1): void {
  if (age <= 0) return;
  drawRipple(pen, at, colour, age);
  pen.burst(at, 8 + 13 * (1 - age), { fill: INK.chosen, stroke: colour, strokeWidth: 1.2 });
}
