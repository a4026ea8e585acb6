/** One of the map's canvases. It is larger than the view, and slides under it between paintings. */

import { type Context, wipe } from "./ink";
import { View } from "./view";

export class Sheet {
  readonly canvas = document.createElement("canvas");
  /** What was last painted. */
  private view = new View(0, 0);

  constructor(private readonly camera: View) {}

  /** The camera's view, with a margin all round. */
  around(margin: number): View {
    const { width, height, scale, centre } = this.camera;
    return new View(width + 2 * margin, height + 2 * margin, scale, centre);
  }

  /** Whether the last painting still fills the view, stretched by no more than a factor. */
  serves(stretch: number): boolean {
    const { camera, view } = this;
    const corners = [
      { x: 0, y: 0 },
      { x: camera.width, y: camera.height },
    ];
    return (
      Math.max(camera.scale / view.scale, view.scale / camera.scale) <= stretch &&
      corners.every((corner) => view.shows(view.toPixel(camera.toPoint(corner)), 0.5))
    );
  }

  /** `draw` tells whether it drew anything. A blank sheet is put away, as showing it costs time. */
  paint(margin: number, draw: (context: Context, view: View) => boolean): void {
    const { canvas } = this;
    this.view = this.around(margin);
    const context = wipe(canvas, this.view.width, this.view.height);
    const empty = !draw(context, this.view);
    if (canvas.hidden !== empty) canvas.hidden = empty;
  }

  slide(): void {
    if (this.canvas.hidden) return;
    const { x, y } = this.camera.toPixel(this.view.toPoint({ x: 0, y: 0 }));
    const snap = (pixel: number) => Math.round(pixel * devicePixelRatio) / devicePixelRatio;
    const stretch = this.camera.scale / this.view.scale;
    this.canvas.style.transform = `translate(${snap(x)}px, ${snap(y)}px) scale(${stretch})`;
  }
}
