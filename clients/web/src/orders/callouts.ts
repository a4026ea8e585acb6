/** Refusals, written on the map beside the units that they concern. */

import { FONT, INK, type Pen } from "../map/pen";
import type { Pixel, View } from "../map/view";
import type { Match } from "../match/match";
import type { Point } from "../wire";
import type { Desk } from "./desk";

const WIDTH = 190;
const LINE = 15;
const PADDING = 6;
const GAP = 4;
const CLEAR_OF_SYMBOL = 30;
const SHARPNESS = 2;
/** More would hide the map. The rest are crossed, and their rows say why. */
const MOST = 6;

const painted = new Map<string, HTMLCanvasElement>();

interface Box extends Pixel {
  height: number;
}

export function drawRefusals(pen: Pen, match: Match, desk: Desk): void {
  const { draft, courier } = desk;
  const notes: [Point, string][] = [];
  for (const [id, text] of courier.refusals) {
    const unit = match.knowledge.units.get(id);
    if (!unit) continue;
    const place = pen.unitPlace(unit);
    pen.ring(place, 16, { stroke: INK.enemy, strokeWidth: 2.5 });
    // Other units' notes would cover the ground being aimed at.
    if (draft && !desk.selection.has(unit)) continue;
    notes.push([place, text.includes(unit.name) ? text : `${unit.name}: ${text}`]);
  }
  // Before the click, the reason belongs at the pointer. A zone's edge speaks for itself.
  const refusal =
    draft?.units[0] &&
    !draft.able.length &&
    !(draft.engaged && draft.pinned) &&
    draft.forecastFor(draft.units[0]).refusal;
  if (refusal && draft.aim && refusal.code !== "outside_zone")
    notes.unshift([draft.aim, refusal.text]);
  const { view } = pen;
  if (painted.size > 4 * MOST) painted.clear();
  const taken: Box[] = [];
  for (const [place, text] of notes.slice(0, MOST)) {
    const image = painted.get(text) ?? paintNote(text);
    painted.set(text, image);
    const height = image.height / SHARPNESS;
    const at = view.toPixel(place);
    const box = freeBox(at, height, view, taken);
    taken.push(box);
    const near = {
      x: Math.max(box.x, Math.min(box.x + WIDTH, at.x)),
      y: Math.max(box.y, Math.min(box.y + height, at.y)),
    };
    pen.line([place, view.toPoint(near)], { stroke: INK.enemy, strokeWidth: 2 });
    const anchor = { x: at.x - box.x, y: at.y - box.y };
    pen.symbol(place, { image, anchor, width: WIDTH, height });
  }
}

/** The nearest room to one side of a place that is on the screen and clear of the other notes. */
function freeBox(at: Pixel, height: number, view: View, taken: Box[]): Box {
  const sides = [at.x + CLEAR_OF_SYMBOL, at.x - CLEAR_OF_SYMBOL - WIDTH];
  const side = sides.find((x) => x >= 0 && x + WIDTH <= view.width);
  const x = side ?? Math.max(GAP, Math.min(view.width - WIDTH - GAP, at.x - WIDTH / 2));
  const beside = side === undefined ? at.y - CLEAR_OF_SYMBOL - height : at.y - height / 2;
  const level = Math.max(GAP, Math.min(view.height - height - GAP, beside));
  const tops = [level, ...taken.flatMap((box) => [box.y - height - GAP, box.y + box.height + GAP])];
  const clear = (y: number) =>
    taken.every(
      (box) => Math.abs(box.x - x) > WIDTH || y + height <= box.y || y >= box.y + box.height,
    );
  const cost = (y: number) => Math.abs(y - level) + (y < 0 || y + height > view.height ? 1000 : 0);
  const [y = level] = tops.filter(clear).sort((a, b) => cost(a) - cost(b));
  return { x, y, height };
}

function paintNote(text: string): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const font = `600 13px ${FONT}`;
  context.font = font;
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && context.measureText(longer).width <= WIDTH - 2 * PADDING) {
      lines[lines.length - 1] = longer;
    } else lines.push(word);
  }
  const height = lines.length * LINE + 2 * PADDING;
  Object.assign(canvas, { width: WIDTH * SHARPNESS, height: height * SHARPNESS });
  context.scale(SHARPNESS, SHARPNESS);
  Object.assign(context, { font, fillStyle: INK.paper, strokeStyle: INK.enemy, lineWidth: 3 });
  context.fillRect(0, 0, WIDTH, height);
  context.strokeRect(0, 0, WIDTH, height);
  context.fillStyle = INK.enemy;
  for (const [index, line] of lines.entries()) {
    context.fillText(line, PADDING, PADDING + (index + 0.78) * LINE);
  }
  return canvas;
}
