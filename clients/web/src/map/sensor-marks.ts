/** The sensor picture: bearings, the errors of contacts, and how far sensors reach. */

import { isBearing, isCrack, isGunfire, isSmallArms } from "../log/log";
import { compass, KILOMETRE } from "../match/words";
import { type Contact, DEGREE, type Ellipse, type Emission, type Heard } from "../protocol.gen";
import type { BattleEvent, Point } from "../wire";
import { along, INK, type Pen, wash } from "./pen";
import type { Picture } from "./picture";
import type { Scene } from "./scene";
import { drawCrack } from "./soldier-marks";
import { mix } from "./view";

type Bearing = Heard | Emission;

const BEARINGS = {
  guns: { ink: "sound" as const, dash: [] },
  radar: { ink: "emission" as const, dash: [9, 3, 2, 3] },
  noise: { ink: "smoke" as const, dash: [2, 3] },
};
const SHARP_BEARING = 4 * DEGREE;
// More wedges than these say nothing more, and hide the map.
const MOST_BEARINGS = 14;
const NAMED_BEARINGS = 4;
const SAME_PLACE_CELLS = 5;
// An ellipse smaller than this is hidden by its symbol.
const LEAST_ELLIPSE_PX = 9;

const chosen = new WeakMap<Picture, Bearing[]>();

export function drawBearings(pen: Pen, picture: Picture): void {
  const { audible, chart } = picture.scene.briefing;
  const bearings =
    chosen.get(picture) ?? telling(picture.scene.recent, SAME_PLACE_CELLS * chart.cell);
  chosen.set(picture, bearings);
  bearings.forEach((event, rank) => {
    const [, , x, y, bearing, error] = event;
    const kind = kindOf(event);
    // Sharp bearings run far enough to cross; vague ones would only cover the map.
    const usual = (kind === "noise" ? 0.9 : error <= SHARP_BEARING ? 10 : 3) * KILOMETRE;
    const full = Math.min(usual, audible[event[6] ?? ""] || usual);
    const reach = full * picture.arrival(event, 0.25);
    if (!reach) return;
    if (isCrack(event)) {
      drawCrack(pen, { x, y }, reach);
      if (reach === full) pen.caption({ x, y: y + reach }, "crack of a bullet", INK.sound, -8);
      return;
    }
    drawBearing(pen, kind, { x, y }, bearing, error, reach);
    if (rank >= NAMED_BEARINGS || kind === "noise" || reach < full) return;
    const place = along({ x, y }, bearing, Math.min(0.6 * reach, 130 / pen.view.scale));
    const what = isSmallArms(event) ? "shot" : kind;
    pen.caption(place, `${what} ${compass(bearing)}`, INK[BEARINGS[kind].ink], -8);
  });
}

export function drawBearing(
  pen: Pen,
  kind: keyof typeof BEARINGS,
  from: Point,
  bearing: number,
  error: number,
  reach: number,
): void {
  const { ink, dash } = BEARINGS[kind];
  const colour = INK[ink];
  pen.wedge(from, bearing, error, reach, colour, error <= SHARP_BEARING ? 0.22 : 0.15);
  const edges = [-error, error].map((side) => along(from, bearing + side, 0.7 * reach));
  pen.line(edges.toSpliced(1, 0, from), { stroke: colour, strokeWidth: 1, dash, opacity: 0.55 });
}

function kindOf(event: Bearing): keyof typeof BEARINGS {
  return event[0] === "emission" ? "radar" : isGunfire(event) ? "guns" : "noise";
}

/** The sharpest bearings. The latest stands for those that run the same way from the same place. */
function telling(events: BattleEvent[], samePlace: number): Bearing[] {
  const worth = (event: Bearing) => event[5] + (kindOf(event) === "noise" ? 360 * DEGREE : 0);
  const bearings = events.filter(isBearing).reverse();
  const kept: Bearing[] = [];
  for (const event of bearings.sort((a, b) => worth(a) - worth(b))) {
    const repeat = kept.some((other) => {
      const apart = Math.abs(other[4] - event[4]);
      const parallel = Math.min(apart, 360 * DEGREE - apart) <= 1.5 * event[5];
      const near = Math.hypot(other[2] - event[2], other[3] - event[3]) < samePlace;
      return (
        parallel && near && kindOf(other) === kindOf(event) && isCrack(other) === isCrack(event)
      );
    });
    if (!repeat && kept.push(event) === MOST_BEARINGS) break;
  }
  return kept;
}

/** Each firing position's estimates so far, by the number of shells behind them. */
export class Estimates {
  private readonly past = new Map<string, Contact[]>();

  note({ side, knowledge, motion }: Scene): void {
    for (const contact of [knowledge, motion?.before].flatMap((k) => [
      ...(k?.contacts.values() ?? []),
    ])) {
      if (!contact.rounds) continue;
      const estimates = this.past.get(`${side} ${contact.id}`) ?? [];
      estimates[contact.rounds] = { ...contact };
      this.past.set(`${side} ${contact.id}`, estimates);
    }
  }

  earlier(side: number, { id, rounds }: Contact): Contact | undefined {
    return this.past.get(`${side} ${id}`)?.slice(0, rounds).findLast(Boolean);
  }
}

export function drawErrors(pen: Pen, picture: Picture, estimates: Estimates): void {
  const { side, recent } = picture.scene;
  const tracked = new Set(recent.map((event) => event[0] === "track" && event[1]));
  for (const piece of picture.now.pieces.values()) {
    const { contact, opacity } = piece;
    if (!contact || piece.faint || piece.under) continue;
    const earlier = tracked.has(contact.id) && estimates.earlier(side, contact);
    if (earlier) drawEarlierError(pen, earlier, earlier.error);
    // A new estimate closes in from the last, and a first one from nowhere in particular.
    const [major, minor, bearing] = contact.error;
    const was = picture.before?.pieces.get(piece.key)?.contact?.error ?? [2 * major, 2 * minor];
    const share = picture.since(0.4);
    const error: Ellipse = [mix(was[0], major, share), mix(was[1], minor, share), bearing];
    const unborn = !share && !picture.before?.pieces.has(piece.key);
    if (unborn || error[0] * pen.view.scale < LEAST_ELLIPSE_PX) continue;
    drawError(pen, picture.truePlace(piece), error, contact.last_turn === null, opacity);
  }
}

export function drawError(pen: Pen, at: Point, error: Ellipse, held: boolean, opacity = 1): void {
  const [fill, dash] = [wash(INK.enemy, 0.1), held ? [] : [6, 3]];
  pen.ellipse(at, error, { stroke: INK.enemy, strokeWidth: 1.2, fill, dash, opacity });
}

export function drawEarlierError(pen: Pen, at: Point, error: Ellipse): void {
  pen.ellipse(at, error, { stroke: INK.enemy, strokeWidth: 1, dash: [1.5, 3], opacity: 0.8 });
}

export function drawReaches(pen: Pen, picture: Picture): void {
  for (const unit of picture.scene.knowledge.units.values()) {
    const type = picture.scene.briefing.types[unit.type];
    if (!type) continue;
    const at = picture.find(`unit ${unit.id}`) ?? unit;
    const off = unit.radar ? "" : " (off)";
    const reaches = [
      [type.radar_range, `radar${off}`, unit.radar],
      [type.shell_range, `shell tracking${off}`, unit.radar],
      [type.seismic_range, "tremors", true],
    ] as const;
    for (const [radius, name, working] of reaches.filter(([range]) => range)) {
      drawReach(pen, at, radius, working);
      // The name goes where the ring is most likely to be on the map: towards its middle.
      const { width, height, cell } = picture.scene.briefing.chart;
      const turn = Math.atan2((height * cell) / 2 - at.y, (width * cell) / 2 - at.x);
      const rim = { x: at.x + radius * Math.cos(turn), y: at.y + radius * Math.sin(turn) };
      pen.caption(rim, `${unit.name}: ${name}`, INK.screen, -8);
    }
  }
}

export function drawReach(pen: Pen, at: Point, radius: number, working: boolean): void {
  pen.circle(at, radius, { stroke: INK.screen, dash: working ? [14, 4] : [2, 5] });
}
