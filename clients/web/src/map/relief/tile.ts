/** Prints one square of the map, at the very scale at which it will be shown. */

import type { Look } from "../../match/terrain";
import { type Briefing, METRE } from "../../protocol.gen";
import { blank, CIRCLE, type Context, FONT, wash } from "../ink";
import { clamp, gap, type Pixel, type View } from "../view";
import { printHouses, printRoads, printSummits, scatter } from "./features";
import { Field } from "./field";
import { printRocks, printStars, SKY } from "./sky";
import type { Survey } from "./survey";

export type Light = Briefing["light"] | "space";

const DAY = { paper: "#f9f4e1", shadow: [70, 66, 70], sun: [255, 255, 248], depth: 0.3 };
// The sun sinks and the paper cools, but the inks keep their strength.
const LIGHTS: Record<string, typeof DAY> = {
  dusk: { paper: "#fbecd5", shadow: [84, 58, 104], sun: [255, 238, 200], depth: 0.28 },
  night: { paper: "#e3e8ef", shadow: [36, 50, 92], sun: [240, 246, 255], depth: 0.32 },
};
const CONTOUR = "#9a6431";
const INDEX_EVERY = 5;
const STEP_PX = 3;
// Outlines close along the rim of a field, so the rim lies outside the tile.
const RIM = 3;

/** A tile that will be stretched is `plain`: without figures, which would swell. */
export function printTile(survey: Survey, light: Light, view: View, plain = false) {
  const { terrain } = survey;
  const { cell } = terrain.chart;
  const context = blank(view.width, view.height);
  const count = Math.ceil(Math.max(view.width, view.height) / STEP_PX) + 2 * RIM + 1;
  const places = Array.from({ length: count }, (_, at) => view.toPoint(toPixel({ x: at, y: at })));
  const [columns, rows] = [places.map(({ x }) => x / cell), places.map(({ y }) => y / cell)];
  const cover = (look: Look) =>
    new Field(columns, rows, (column, row) => (terrain.look(column, row) === look ? 1 : 0));
  if (light === "space") {
    printSky(context, view, cover("woods"), cover("water"), plain);
    return context.canvas;
  }
  const heights = new Field(columns, rows, (column, row) => terrain.height(column, row));
  const tones = LIGHTS[light] ?? DAY;

  context.fillStyle = tones.paper;
  context.fillRect(0, 0, view.width + 1, view.height + 1);
  const woods = cover("woods");
  area(context, woods.rings(0.46), wash("#93c96f", 0.56), wash("#4f8440", 0.55));
  area(context, cover("buildings").rings(0.25), wash("#b5907c", 0.3));
  shade(context, heights, (STEP_PX / view.scale) * survey.steep, tones);
  if (cell * view.scale > 5) printTrees(context, view, woods);
  const figures = printContours(context, view, heights, survey.interval(view.scale));
  area(context, cover("water").rings(0.4), "#a9d3ea", "#3f86b5");
  printRoads(context, view, survey);
  printHouses(context, view, survey);
  if (plain) return context.canvas;
  printFigures(context, figures, tones.paper);
  printSummits(context, view, survey);
  return context.canvas;
}

function printSky(context: Context, view: View, rocks: Field, dust: Field, plain: boolean): void {
  context.fillStyle = SKY;
  context.fillRect(0, 0, view.width + 1, view.height + 1);
  if (!plain) printStars(context, view);
  for (const level of [0.15, 0.5, 0.85]) area(context, dust.rings(level), wash("#8a62c4", 0.15));
  area(context, rocks.rings(0.46), wash("#7d6f5c", 0.3), wash("#b5a58c", 0.55));
  const within = ({ x, y }: Pixel) =>
    rocks.at(Math.round(x / STEP_PX) + RIM, Math.round(y / STEP_PX) + RIM) > 0.6;
  if (!plain) printRocks(context, view, within);
}

function toPixel({ x, y }: Pixel): Pixel {
  return { x: (x - RIM) * STEP_PX, y: (y - RIM) * STEP_PX };
}

function trace(context: Context, rings: Pixel[][]): void {
  context.beginPath();
  for (const ring of rings) {
    ring.map(toPixel).forEach(({ x, y }, index) => {
      if (index) context.lineTo(x, y);
      else context.moveTo(x, y);
    });
  }
}

function area(context: Context, rings: Pixel[][], fill: string, edge?: string): void {
  trace(context, rings);
  context.fillStyle = fill;
  context.fill("evenodd");
  if (!edge) return;
  context.strokeStyle = edge;
  context.lineWidth = 0.8;
  context.stroke();
}

/** Lit from the north-west, as maps are. `steep` is a steep rise from one sample to the next. */
function shade(context: Context, heights: Field, steep: number, tones: typeof DAY): void {
  const { size } = heights;
  const image = new ImageData(size, size);
  for (let y = 1; y < size - 1; y++) {
    for (let x = 1; x < size - 1; x++) {
      const lit = Math.tanh((heights.at(x + 1, y + 1) - heights.at(x - 1, y - 1)) / (4.5 * steep));
      const at = 4 * (y * size + x);
      image.data.set(lit > 0 ? tones.sun : tones.shadow, at);
      image.data[at + 3] = 255 * (lit > 0 ? 0.5 * lit : -tones.depth * lit);
    }
  }
  const small = blank(size, size, 1);
  small.putImageData(image, 0, 0);
  const corner = toPixel({ x: -0.5, y: -0.5 });
  context.drawImage(small.canvas, corner.x, corner.y, size * STEP_PX, size * STEP_PX);
}

/** Small rings, so that woods are not told by their green alone. */
function printTrees(context: Context, view: View, woods: Field): void {
  context.beginPath();
  for (let row = 8; row < view.height - 7; row += 16) {
    for (let column = 8; column < view.width - 7; column += 16) {
      const x = column + 10 * (scatter(column, row) - 0.5);
      const y = row + 10 * (scatter(row, column + 1) - 0.5);
      if (woods.at(Math.round(x / STEP_PX) + RIM, Math.round(y / STEP_PX) + RIM) < 0.85) continue;
      context.moveTo(x + 2, y);
      context.arc(x, y, 2, 0, CIRCLE);
    }
  }
  context.strokeStyle = wash("#3f7434", 0.5);
  context.lineWidth = 0.8;
  context.stroke();
}

/** Gives the places for their height figures. */
function printContours(context: Context, view: View, heights: Field, step: number): Figure[] {
  const figures: Figure[] = [];
  for (let level = Math.ceil(heights.least / step) * step; level < heights.most; level += step) {
    // The half keeps a plateau at a round height from being all contour.
    const rings = heights.rings(level + 0.5);
    const index = level % (INDEX_EVERY * step) === 0;
    trace(context, rings);
    context.strokeStyle = wash(CONTOUR, index ? 0.62 : 0.36);
    context.lineWidth = index ? 1.25 : 0.75;
    context.stroke();
    const figure = index && figureOn(rings, view, figures);
    if (figure) figures.push({ ...figure, level });
  }
  return figures;
}

function printFigures(context: Context, figures: Figure[], paper: string): void {
  context.font = `11px ${FONT}`;
  context.textAlign = "center";
  for (const { x, y, angle, level } of figures) {
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    context.strokeStyle = wash(paper, 0.8);
    context.lineWidth = 3.5;
    context.strokeText(String(level / METRE), 0, 3.5);
    context.fillStyle = CONTOUR;
    context.fillText(String(level / METRE), 0, 3.5);
    context.restore();
  }
}

type Figure = Pixel & { angle: number; level: number };

/** The straightest, most level stretch that is clear of the tile's edges and of other figures. */
function figureOn(rings: Pixel[][], view: View, taken: Figure[]) {
  let best: (Pixel & { angle: number; cost: number }) | undefined;
  for (const ring of rings.map((samples) => samples.map(toPixel))) {
    for (let index = 6; index < ring.length - 6; index += 3) {
      const [a, here, b] = [ring[index - 6], ring[index], ring[index + 6]] as [Pixel, Pixel, Pixel];
      if (!view.shows(here, -20) || taken.some((other) => gap(other, here) < 50)) continue;
      const bend = gap(a, here) + gap(here, b) - gap(a, b);
      const angle = Math.atan((b.y - a.y) / (b.x - a.x));
      const cost = bend + clamp(Math.abs(angle)) / 4 + gap(here, view.middle) / 400;
      if (cost < (best?.cost ?? 1.2)) best = { ...here, angle, cost };
    }
  }
  return best;
}
