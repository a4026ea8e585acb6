/** The plans of the side's own units, and their losses. */

import { wentOff } from "../match/ships";
import { drops } from "../match/words";
import type { Point } from "../wire";
import { corners, INK, type Pen } from "./pen";
import { LANDING, type Picture } from "./picture";
import { drawRipple } from "./piece-marks";

// With more plans than this, they are drawn as hairlines.
const MANY_PLANS = 40;

export function drawPlans(pen: Pen, picture: Picture): void {
  const busy = [...picture.scene.knowledge.units.values()].filter(({ plan }) => plan.length);
  const many = busy.length > MANY_PLANS;
  for (const unit of busy) {
    const ink = picture.scene.mateOf?.(unit) ? INK.mate : INK.own;
    const hairline = { stroke: ink, strokeWidth: 0.5, opacity: 0.6 };
    let from = picture.find(`unit ${unit.id}`) ?? unit;
    for (const task of unit.plan) {
      if (task[0] === "move") {
        const route = [from, ...corners(task[1])];
        if (many) pen.line(route, hairline);
        else drawRoute(pen, route, task[2], ink);
        from = route.at(-1) ?? from;
      } else if (task[0] === "fire") {
        const [, contact, x, y, , mount] = task;
        if (drops(picture.scene.briefing.types[unit.type]?.weapons[mount])) continue;
        const target = picture.find(`contact ${contact}`) ?? { x, y };
        if (many) pen.line([from, target], hairline);
        else drawMission(pen, from, target, ink);
      }
    }
  }
}

export function drawRoute(pen: Pen, route: Point[], patrol: boolean, ink = INK.own): void {
  const strokeWidth = ink === INK.own ? 2 : 1.2;
  pen.arrow(route, { stroke: ink, strokeWidth, dash: patrol ? [10, 3, 2, 3] : [] });
}

export function drawMission(pen: Pen, gun: Point, target: Point, ink = INK.own): void {
  pen.line([gun, target], { stroke: ink, strokeWidth: 1.2, dash: [2, 4] });
  pen.ring(target, 15, { stroke: ink, dash: [15.5, 8] });
}

export function drawLosses(pen: Pen, picture: Picture): void {
  for (const event of picture.scene.recent) {
    if (event[0] === "hit") {
      const place = picture.symbolPlace(`unit ${event[1]}`, pen.view.scale);
      if (place) drawRipple(pen, place, INK.enemy, picture.arrival(event, LANDING));
    } else if (event[0] === "lost") {
      if (picture.scene.briefing.space && wentOff(event, picture.scene.recent)) continue;
      const [, , name, x, y] = event;
      const opacity = picture.arrival(event, LANDING);
      drawLoss(pen, { x, y }, opacity);
      // Unless its remains were found, the side knows only where it should have been.
      const silent = picture.scene.recent.find((e) => e[0] === "silent" && e[1] === event[1]);
      const fate = silent && silent[2] !== "remains" ? "missing" : "lost";
      pen.caption({ x, y }, `${name} ${fate}`, INK.enemy, 19, opacity);
    }
  }
}

export function drawLoss(pen: Pen, at: Point, opacity = 1): void {
  pen.cross(at, 12, { stroke: INK.paper, strokeWidth: 6, opacity }, 45);
  pen.cross(at, 11, { stroke: INK.own, strokeWidth: 3, opacity }, 45);
}
