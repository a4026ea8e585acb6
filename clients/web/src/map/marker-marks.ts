/** Players' markers. Each is a pin with a sign on its head, so that none is taken for a unit. */

import type { Marker } from "../protocol.gen";
import { blank, CIRCLE, ON_PAPER, sharpness } from "./ink";
import type { Sprite } from "./lettering";
import { INK, type Pen } from "./pen";

type Kind = Marker["kind"];

/** Each sign is a path about the middle of the pin's head. */
export const MARKERS: Record<Kind, { title: string; colour: string; sign: string }> = {
  note: { title: "Note", colour: ON_PAPER.black, sign: "M-4-3.5h8M-4 0h8M-4 3.5h5" },
  enemy: { title: "Enemy", colour: ON_PAPER.enemy, sign: "M0-5l5 5-5 5-5-5z" },
  attack: { title: "Attack", colour: ON_PAPER.emission, sign: "M-4 4l8-8M-2-4h6v6" },
  defend: { title: "Defend", colour: ON_PAPER.own, sign: "M-4-4h8v3q0 4-4 6-4-2-4-6z" },
  danger: { title: "Danger", colour: ON_PAPER.sound, sign: "M0-5v5M0 4v.5" },
};

const pins = new Map<string, Sprite>();

export function pinOf(kind: Kind): Sprite {
  const key = `${kind}${sharpness()}`;
  const known = pins.get(key);
  if (known) return known;
  const { colour, sign } = MARKERS[kind] ?? MARKERS.note;
  const [width, height] = [24, 34];
  const context = blank(width, height);
  context.translate(12, 12);
  context.arc(0, 0, 10, CIRCLE * 0.41, CIRCLE * 0.09);
  context.lineTo(0, 20);
  context.closePath();
  Object.assign(context, { strokeStyle: ON_PAPER.paper, fillStyle: colour, lineCap: "round" });
  context.lineWidth = 3;
  context.stroke();
  context.fill();
  context.lineWidth = 2;
  context.stroke(new Path2D(sign));
  const sprite = { image: context.canvas, anchor: { x: 12, y: 32 }, width, height };
  pins.set(key, sprite);
  return sprite;
}

export function drawMarker(pen: Pen, marker: Omit<Marker, "id" | "seat" | "side">, opacity = 1) {
  pen.symbol(marker, pinOf(marker.kind), opacity);
  if (marker.label) pen.label(marker, marker.label, INK.black, -40, opacity);
}
