/** The furniture of a printed map: numbered margins, a scale and a north point. */

import { distance, KILOMETRE } from "../match/words";
import { METRE } from "../protocol.gen";
import type { Point } from "../wire";
import { lines, SPACINGS } from "./grid";
import { type Context, FONT, INK, wash, wipe } from "./ink";
import type { View } from "./view";

const BAND_PX = 17;
const SCALE_PX = { width: 190, height: 38 };

/** Each part has a small canvas of its own, because they are painted on every frame of a pan. */
export class Margins {
  private readonly eastings = document.createElement("canvas");
  private readonly northings = document.createElement("canvas");
  private readonly scale = Object.assign(document.createElement("canvas"), { className: "scale" });
  readonly canvases = [this.northings, this.eastings, this.scale];
  private painted = { place: "", size: "" };

  constructor(private readonly extent: Point) {}

  paint(view: View, note: string): void {
    const { width, height, scale, centre } = view;
    const [place, size] = [`${centre.x} ${centre.y}`, `${width} ${height} ${scale}`];
    const resized = size !== this.painted.size;
    if (resized) drawScale(wipe(this.scale, SCALE_PX.width, SCALE_PX.height), view, note);
    if (!resized && place === this.painted.place) return;
    this.painted = { place, size };
    drawBand(wipe(this.eastings, width, BAND_PX), width, lines(view, this.extent, "x"), "E");
    // The left band is the top one, turned to read upwards.
    const left = wipe(this.northings, BAND_PX, height);
    left.rotate(-Math.PI / 2);
    const northings = lines(view, this.extent, "y");
    drawBand(left, -height, northings, "N");
  }
}

/** With a negative length, the band runs backwards from the corner. */
function drawBand(context: Context, length: number, marks: [number, number][], suffix: string) {
  const way = Math.sign(length);
  context.fillStyle = INK.paper;
  context.fillRect(0, 0, length, BAND_PX);
  context.fillStyle = INK.black;
  context.fillRect(way * (BAND_PX - 1), BAND_PX - 1, length, 1);
  context.font = `600 12px ${FONT}`;
  context.textAlign = "center";
  context.fillStyle = INK.grid;
  for (const [value, pixel] of marks) {
    const clear = pixel > 2 * BAND_PX && pixel < way * length - BAND_PX;
    if (clear) context.fillText(value / KILOMETRE + suffix, way * pixel, 12);
  }
}

function drawScale(context: Context, view: View, note: string): void {
  const longest = view.width < 500 ? 76 : 150;
  const length = SPACINGS.findLast((step) => step * view.scale <= longest) ?? 10 * METRE;
  const pixels = Math.round(length * view.scale);
  const [x, y] = [25, 17];
  context.font = `12px ${FONT}`;
  const width = Math.max(pixels, context.measureText(note).width) + 32;
  context.fillStyle = wash(INK.paper, 0.92);
  context.fillRect(0, 0, width, SCALE_PX.height);
  context.fillStyle = context.strokeStyle = INK.black;
  context.lineWidth = 1;
  context.strokeRect(x + 0.5, y + 0.5, pixels, 4);
  const parts = String(length).startsWith("5") ? 5 : 4;
  for (let part = 0; part < parts; part += 2) {
    context.fillRect(x + (part * pixels) / parts, y, pixels / parts, 5);
  }
  context.textAlign = "left";
  context.fillText(distance(length), x, y - 4);
  context.fillText(note, x, y + 16);
  context.textAlign = "center";
  context.fillText("N", x - 13, y - 4);
  context.fill(new Path2D(`M${x - 13} ${y - 1}l5 18l-5 -5l-5 5z`));
}
