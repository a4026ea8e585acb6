/** Missiles in the air: the side's own, those that it has seen, and in the truth all. */

import { DEGREE, type Missile } from "../protocol.gen";
import type { BattleEvent, Point } from "../wire";
import { along, bearing, INK, type Pen, wash } from "./pen";
import { LANDING, type Picture } from "./picture";
import { between, clamp, gap } from "./view";

const TAIL_PX = 26;
const WING = 135 * DEGREE;
const WING_PX = 13;
// The farthest off its course that a sighting is taken for the same missile as last turn's.
const SAME_COURSE = 0.35;

export function missilesIn(events: BattleEvent[]): Missile[] {
  return events.filter((event) => event[0] === "missile");
}

export function drawMissiles(pen: Pen, picture: Picture): void {
  const { knowledge, motion, truth, side } = picture.scene;
  for (const missile of truth?.missiles ?? []) {
    const at = between(missile.from, missile.to, picture.progress);
    drawMissile(
      pen,
      at,
      missile.heading,
      missile.side === side ? INK.own : INK.enemy,
      missile.rounds,
    );
  }
  const launchOf = (number: number | null) => knowledge.launches.find((e) => e[3] === number);
  const earlier = missilesIn(motion?.before.events ?? []);
  for (const missile of missilesIn(knowledge.events)) {
    const [, number, , , , heading, error] = missile;
    const at = missilePlace(picture, missile);
    if (number === null) pen.circle(at, error, { fill: wash(INK.enemy, 0.15) });
    const colour = number === null ? INK.enemy : INK.own;
    const rounds = launchOf(number)?.[6] ?? 1;
    drawMissile(pen, at, heading, colour, rounds);
    if (!motion && !missile[7])
      pen.caption(at, rounds > 1 ? `${rounds} missiles` : "missile", colour, -16);
  }
  // One that arrives this turn has no place of its own, and ends at its target.
  for (const [kind, number, arrived] of motion?.events ?? []) {
    if (kind !== "spent" || !arrived || picture.progress >= LANDING) continue;
    const last = earlier.find((each) => each[1] === number);
    const launch = launchOf(number);
    const from = last ? placeOf(last) : picture.find(`unit ${launch?.[1]}`);
    const burst = knowledge.events
      .filter((e) => e[0] === "impact")
      .find((e) => e[3] === launch?.[1]);
    const to = picture.find(`contact ${launch?.[4]}`) ?? (burst && { x: burst[1], y: burst[2] });
    if (!from || !to) continue;
    const at = between(from, to, picture.progress / LANDING);
    drawMissile(pen, at, last?.[5] ?? bearing(from, to), INK.own, launch?.[6]);
  }
}

/** Where it is at this instant of the turn. */
export function missilePlace(picture: Picture, missile: Missile): Point {
  const { motion } = picture.scene;
  const [, number, , , , heading] = missile;
  const to = placeOf(missile);
  if (!motion) return to;
  const follows = (other: Missile) => {
    const length = gap(placeOf(other), to);
    return gap(along(placeOf(other), heading, length), to) <= SAME_COURSE * length;
  };
  const last = missilesIn(motion.before.events).find(
    (other) => other[1] === number && (number !== null || follows(other)),
  );
  const launch = motion.events.find((event) => event[0] === "launched" && event[3] === number);
  const from = last ? placeOf(last) : (picture.find(`unit ${launch?.[1]}`) ?? to);
  return between(from, to, clamp(picture.progress));
}

/** A volley of any size is drawn as three. */
export function drawMissile(pen: Pen, at: Point, heading: number, colour: string, rounds = 1) {
  for (const wing of rounds > 1 ? [-WING, WING] : []) {
    drawMissile(pen, along(at, heading + wing, WING_PX / pen.view.scale), heading, colour);
  }
  const tail = along(at, heading, -TAIL_PX / pen.view.scale);
  pen.line([tail, at], { stroke: INK.chosen, strokeWidth: 4.5 });
  pen.line([tail, at], { stroke: colour, strokeWidth: 1.5, dash: [3, 2] });
  pen.head(along(at, heading, 6 / pen.view.scale), tail, 16, {
    fill: colour,
    stroke: INK.paper,
    strokeWidth: 1.2,
  });
}

function placeOf([, , x, y]: Missile): Point {
  return { x, y };
}
