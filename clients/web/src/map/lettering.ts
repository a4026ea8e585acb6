/** Labels, each drawn once and then stamped: outlined text is the slowest thing on a canvas. */

import { blank, CIRCLE, FONT, sharpness, write } from "./ink";
import type { Pixel } from "./view";

/** A small picture, with its size in CSS pixels, and the pixel that goes on the place. */
export interface Sprite {
  readonly image: HTMLCanvasElement;
  anchor: Pixel;
  width: number;
  height: number;
}

const FACES = { name: `600 13px ${FONT}`, note: `11.5px ${FONT}` };
const HEIGHT_PX = 16;
const KEPT = 3000;

const ruler = blank(1, 1);
const lettered = new Map<string, Sprite>();

const dots = new Map<string, Sprite>();

export function dot(colour: string): Sprite {
  const known = dots.get(colour);
  if (known) return known;
  const context = blank(6, 6);
  context.fillStyle = colour;
  context.arc(3, 3, 2.3, 0, CIRCLE);
  context.fill();
  const sprite = { image: context.canvas, anchor: { x: 3, y: 3 }, width: 6, height: 6 };
  dots.set(colour, sprite);
  return sprite;
}

export function lettering(text: string, colour: string, face: keyof typeof FACES = "name"): Sprite {
  const key = `${colour}${face}${sharpness()} ${text}`;
  const known = lettered.get(key);
  if (known) return known;
  ruler.font = FACES[face];
  const width = Math.ceil(ruler.measureText(text).width) + 4;
  let image: HTMLCanvasElement | undefined;
  const paint = () => {
    const context = blank(width, HEIGHT_PX);
    context.font = FACES[face];
    write(context, text, 2, 12, colour);
    return context.canvas;
  };
  const sprite = {
    width,
    height: HEIGHT_PX,
    anchor: { x: width / 2, y: HEIGHT_PX / 2 },
    // In a crowd most labels are measured, but never shown.
    get image() {
      image ??= paint();
      return image;
    },
  };
  if (lettered.size >= KEPT) lettered.clear();
  lettered.set(key, sprite);
  return sprite;
}
