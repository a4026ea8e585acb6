/** The map's colours and type, and the canvases that they go on. */

export const FONT = '"Barlow Semi Condensed", system-ui, sans-serif';

// A canvas does not redraw when a font arrives, so the map waits for it.
await Promise.allSettled(
  ["400", "600"].map((weight) => document.fonts.load(`${weight} 1px ${FONT}`)),
);

export const ON_PAPER = {
  black: "#1b232b",
  own: "#0f52a8",
  mate: "#0b6b58",
  enemy: "#bb1f18",
  sound: "#c96a00",
  emission: "#8036b8",
  objective: "#6b4f05",
  screen: "#00879a",
  smoke: "#5d6670",
  gas: "#6f9a00",
  paint: "#c2189a",
  laser: "#e6007e",
  lamp: "#fff3b8",
  infrared: "#8c1d40",
  chosen: "#ffd23f",
  paper: "#faf8f0",
  grid: "#2c5878",
  unseen: "#2c3e602a",
};

const ON_SKY: typeof ON_PAPER = {
  ...ON_PAPER,
  black: "#e6ebf5",
  own: "#7cc0ff",
  mate: "#7fd6bd",
  enemy: "#ff7b70",
  sound: "#ffab4a",
  emission: "#cf9bff",
  objective: "#f0d078",
  screen: "#45d6e0",
  smoke: "#a3adba",
  laser: "#ff5cb8",
  paper: "#0b1020",
  grid: "#8fb0dc",
  unseen: "#02030980",
};

/** The inks of the map on show. Read them as you draw, because a star map changes them. */
export const INK = { ...ON_PAPER };

export function mixInks(space: boolean): void {
  Object.assign(INK, space ? ON_SKY : ON_PAPER);
}

export const CIRCLE = 2 * Math.PI;

export type Context = CanvasRenderingContext2D;

/** A six-digit colour, seen through. */
export function wash(colour: string, opacity: number): string {
  const alpha = Math.round(opacity * 255).toString(16);
  return colour + alpha.padStart(2, "0");
}

/** Canvas pixels to a CSS pixel. More than two cost memory, and do not show. */
export function sharpness(): number {
  return Math.min(2, devicePixelRatio);
}

/** Sizes and clears a canvas, to be drawn on in CSS pixels. */
export function blank(
  width: number,
  height: number,
  ratio = sharpness(),
  canvas = document.createElement("canvas"),
): Context {
  const [across, down] = [Math.ceil(width * ratio), Math.ceil(height * ratio)];
  const context = canvas.getContext("2d") as Context;
  if (canvas.width === across && canvas.height === down) context.reset();
  else Object.assign(canvas, { width: across, height: down });
  context.scale(ratio, ratio);
  context.lineJoin = "round";
  return context;
}

/** The same for a canvas that is on the page. */
export function wipe(canvas: HTMLCanvasElement, width: number, height: number): Context {
  const context = blank(width, height, sharpness(), canvas);
  canvas.style.width = `${canvas.width / sharpness()}px`;
  canvas.style.height = `${canvas.height / sharpness()}px`;
  return context;
}

/** Text with a halo, which keeps it legible on any ground. */
export function write(context: Context, text: string, x: number, y: number, colour: string): void {
  context.strokeStyle = wash(INK.paper, 0.85);
  context.lineWidth = 3;
  context.strokeText(text, x, y);
  context.fillStyle = colour;
  context.fillText(text, x, y);
}
