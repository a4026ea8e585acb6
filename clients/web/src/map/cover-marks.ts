/** The shade over ground that the side cannot see, and the hatching where its radars reach. */

import type { Coverage } from "../protocol.gen";
import { blank, type Context, INK, wash } from "./ink";
import { Field } from "./relief/field";
import type { View } from "./view";

type Squares = Pick<Coverage, "step" | "width" | "squares">;

const [SIGHT, RADAR] = [1, 2];
const DARK = "#a5aecf";
const HATCH_PX = 7;

/** Coverage, smoothed once so that its squares do not show. */
export class Cover {
  private readonly shade: HTMLCanvasElement;
  private readonly sightEdge: Path2D;
  private readonly radarEdge: Path2D;
  private readonly size: number;
  /** The side of a sample, in decimetres. */
  private readonly step: number;

  constructor(readonly coverage: Squares) {
    const { width, squares } = coverage;
    const height = squares.length / width;
    const detail = Math.max(width, height) > 130 ? 1 : 2;
    // A rim of two samples lies off the map, where the outlines close.
    this.size = Math.max(width, height) * detail + 4;
    this.step = coverage.step / detail;
    const places = Array.from({ length: this.size }, (_, index) => (index - 1.5) / detail);
    const within = (index: number, count: number) => Math.max(0, Math.min(count - 1, index));
    const field = (bit: number) =>
      new Field(places, places, (column, row) =>
        (squares[within(row, height) * width + within(column, width)] ?? 0) & bit ? 1 : 0,
      );
    const sight = field(SIGHT);
    const image = new ImageData(this.size, this.size);
    const shade = [1, 3, 5, 7].map((at) => Number.parseInt(INK.unseen.slice(at, at + 2), 16));
    sight.values.forEach((seen, index) => {
      image.data.set(shade, 4 * index);
      image.data[4 * index + 3] = (shade[3] ?? 0) * Math.max(0, 1 - 1.4 * seen);
    });
    const context = blank(this.size, this.size, 1);
    context.putImageData(image, 0, 0);
    this.shade = context.canvas;
    this.sightEdge = outline(sight);
    this.radarEdge = outline(field(RADAR));
  }

  drawUnseen(context: Context, view: View): void {
    const placing = this.placing(view);
    context.save();
    context.transform(placing.a, 0, 0, placing.d, placing.e, placing.f);
    context.drawImage(this.shade, -0.5, -0.5);
    context.lineWidth = 1 / placing.a;
    context.strokeStyle = wash(INK.grid, 0.4);
    context.stroke(this.sightEdge);
    context.restore();
  }

  drawRadar(context: Context, view: View): void {
    const edge = new Path2D();
    edge.addPath(this.radarEdge, this.placing(view));
    const hatch = blank(HATCH_PX, HATCH_PX, 1);
    hatch.strokeStyle = wash(INK.screen, 0.5);
    hatch.moveTo(0, HATCH_PX);
    hatch.lineTo(HATCH_PX, 0);
    hatch.stroke();
    const pattern = context.createPattern(hatch.canvas, "repeat") as CanvasPattern;
    const { x, y } = view.toPixel({ x: 0, y: 0 });
    pattern.setTransform({ e: Math.round(x), f: Math.round(y) });
    context.fillStyle = pattern;
    context.fill(edge, "evenodd");
    context.strokeStyle = wash(INK.screen, 0.7);
    context.lineWidth = 1;
    context.stroke(edge);
  }

  /** From samples to pixels. */
  private placing(view: View) {
    const { x, y } = view.toPixel({ x: -1.5 * this.step, y: -1.5 * this.step });
    return { a: this.step * view.scale, d: -this.step * view.scale, e: x, f: y };
  }
}

/** Night dims woods, roads and water alike, and leaves the marks above them bright. */
export function drawDark(context: Context, view: View): void {
  context.globalCompositeOperation = "multiply";
  context.fillStyle = DARK;
  context.fillRect(0, 0, view.width, view.height);
  context.globalCompositeOperation = "source-over";
}

function outline(field: Field): Path2D {
  const path = new Path2D();
  for (const ring of field.rings(0.45)) {
    ring.forEach(({ x, y }, index) => {
      if (index) path.lineTo(x, y);
      else path.moveTo(x, y);
    });
  }
  return path;
}
