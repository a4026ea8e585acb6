/** What would be seen from a place. The map's fog darkens the unseen, so this colours the seen. */

import { INK, type Pen, wash } from "../map/pen";
import { type Lookout, sees, type View } from "./lookout";

const VIOLET = "#6a2fd0";
const PICTURE_PX = 1200;

const pictures = new WeakMap<View, HTMLCanvasElement>();

export function drawView(pen: Pen, { view, mark, reading }: Lookout): void {
  if (!view) return;
  const { west, south, step, width, visible, from } = view;
  const picture = pictures.get(view) ?? paintView(view);
  pictures.set(view, picture);
  const north = south + (visible.length / width) * step;
  pen.picture(picture, { west, south, east: west + width * step, north });
  if (mark && reading) {
    const colour = reading.inSight ? VIOLET : INK.black;
    pen.line([from, mark], { stroke: colour, strokeWidth: 2, dash: reading.inSight ? [] : [3, 5] });
    pen.label(mark, reading.text, colour, -18);
  }
  pen.ring(from, 9, { stroke: VIOLET, strokeWidth: 2, fill: INK.paper });
  pen.ring(from, 4, { fill: VIOLET });
}

function paintView(view: View): HTMLCanvasElement {
  const { width, visible } = view;
  const height = visible.length / width;
  const side = Math.ceil(PICTURE_PX / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: width * side,
    height: height * side,
  });
  const [ground, edge] = [new Path2D(), new Path2D()];
  const thick = Math.max(1, Math.round(side / 4));
  visible.forEach((seen, square) => {
    if (!seen) return;
    const [column, row] = [square % width, Math.floor(square / width)];
    const [left, top] = [column * side, (height - 1 - row) * side];
    ground.rect(left, top, side, side);
    if (!sees(view, column - 1, row)) edge.rect(left, top, thick, side);
    if (!sees(view, column + 1, row)) edge.rect(left + side - thick, top, thick, side);
    if (!sees(view, column, row + 1)) edge.rect(left, top, side, thick);
    if (!sees(view, column, row - 1)) edge.rect(left, top + side - thick, side, thick);
  });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = wash(VIOLET, 0.26);
  context.fill(ground);
  context.fillStyle = VIOLET;
  context.fill(edge);
  return canvas;
}
