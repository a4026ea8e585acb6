/** Incoming shells and missiles that threaten the side's units. They go over everything, in or out of view. */

import { count } from "../match/words";
import type { Point } from "../wire";
import { blank, FONT, INK } from "./ink";
import type { Sprite } from "./lettering";
import { missilePlace, missilesIn } from "./missile-marks";
import type { Pen } from "./pen";
import type { Picture } from "./picture";
import { flown, shellsOf } from "./shell-marks";
import { clamp, gap, type Pixel } from "./view";

const EDGE_PX = 40;
// Alarms closer than this share a sign.
const APART_PX = 110;

export function drawAlarms(pen: Pen, picture: Picture): void {
  const { view } = pen;
  const signs: { pixel: Pixel; place: Point; turn: number; shells: number }[] = [];
  for (const shell of shellsOf(picture.scene)) {
    if (shell[0] !== "track" || !shell[6] || flown(picture, -1, shell[5]) === 1) continue;
    const [, , x, y, , turn] = shell;
    const place = { x, y };
    const inView = view.shows(view.toPixel(place));
    const pixel = inView ? view.toPixel(place) : view.confine(view.toPixel(place), EDGE_PX);
    const sign = signs.find((other) => gap(other.pixel, pixel) < APART_PX);
    if (sign) Object.assign(sign, { shells: sign.shells + 1, turn: Math.min(sign.turn, turn) });
    else signs.push({ pixel, place, turn, shells: 1 });
    if (inView) drawAlarm(pen, place);
    else if (!sign) drawPointer(pen, view.toPoint(pixel), place);
  }
  for (const { pixel, turn, shells } of signs) {
    drawSign(pen, pixel, `INCOMING ${shells > 1 ? `${count(shells, "shell")}, ` : ""}turn ${turn}`);
  }
  drawMissileAlarms(pen, picture);
}

function drawMissileAlarms(pen: Pen, picture: Picture): void {
  const { view } = pen;
  const signed: Pixel[] = [];
  for (const missile of missilesIn(picture.scene.knowledge.events).filter((each) => each[7])) {
    const place = missilePlace(picture, missile);
    const inView = view.shows(view.toPixel(place));
    const pixel = inView ? view.toPixel(place) : view.confine(view.toPixel(place), EDGE_PX);
    // A fleet launches so many that full rings would hide the fight.
    if (inView) drawAlarm(pen, place, picture.scene.briefing.space ? 12 : undefined);
    if (signed.some((other) => gap(other, pixel) < APART_PX)) continue;
    signed.push(pixel);
    if (!inView) drawPointer(pen, view.toPoint(pixel), place);
    drawSign(pen, pixel, "MISSILE");
  }
}

function drawSign(pen: Pen, pixel: Pixel, text: string): void {
  const { view } = pen;
  const sprite = plate(text);
  const x = clamp(pixel.x, sprite.width / 2 + 20, view.width - sprite.width / 2 - 4);
  pen.symbol(view.toPoint({ x, y: pixel.y + (pixel.y < 70 ? 36 : -36) }), sprite);
}

export function drawAlarm(pen: Pen, at: Point, pixels = 22): void {
  pen.ring(at, pixels, { stroke: INK.paper, strokeWidth: 6.5 });
  pen.ring(at, pixels, { stroke: INK.enemy, strokeWidth: 4, dash: [9, 2.5] });
}

function drawPointer(pen: Pen, at: Point, place: Point): void {
  const away = gap(at, place);
  const tip = pen.beside(at, (20 * (place.x - at.x)) / away, (20 * (at.y - place.y)) / away);
  pen.head(tip, at, 32, { fill: INK.enemy, stroke: INK.paper, strokeWidth: 2 });
}

const plates = new Map<string, Sprite>();

function plate(text: string): Sprite {
  const known = plates.get(INK.enemy + text);
  if (known) return known;
  const font = `600 14px ${FONT}`;
  const width = Math.ceil(Object.assign(blank(1, 1), { font }).measureText(text).width) + 16;
  const context = blank(width, 22);
  context.font = font;
  context.fillStyle = INK.enemy;
  context.roundRect(1, 1, width - 2, 20, 3);
  context.fill();
  context.strokeStyle = context.fillStyle = INK.paper;
  context.stroke();
  context.fillText(text, 8, 15.5);
  const sprite = { image: context.canvas, width, height: 22, anchor: { x: width / 2, y: 11 } };
  if (plates.size > 50) plates.clear();
  plates.set(INK.enemy + text, sprite);
  return sprite;
}
