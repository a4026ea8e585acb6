/**
 * Draws marks in map coordinates. Areas grow with the zoom; strokes, symbols and text do not.
 * Symbols, rings and text go on top of lines and areas, whatever the order of the calls.
 */

import { DEGREE, type Ellipse, type Zone } from "../protocol.gen";
import type { Point } from "../wire";
import { CIRCLE, type Context, FONT, INK, sharpness, wash } from "./ink";
import { lettering, type Sprite } from "./lettering";
import type { Picture } from "./picture";
import { Space } from "./space";
import { gap, type Pixel, type View } from "./view";

export { FONT, INK, wash };

export interface Style {
  stroke?: string | undefined;
  strokeWidth?: number | undefined;
  fill?: string | undefined;
  dash?: number[] | undefined;
  opacity?: number | undefined;
}

type Box = Omit<Zone, "name">;
type Known = Point & { id: number };

export class Pen {
  private readonly pins: (() => void)[] = [];
  private readonly captions = new Space();
  private readonly ratio = sharpness();
  private readonly marked = new Map<string, Point>();
  private inked = false;

  private constructor(
    private readonly context: Context,
    readonly view: View,
    private readonly pieces: Picture | undefined,
  ) {}

  /** Tells whether anything was drawn. */
  static draw(context: Context, view: View, pieces: Picture | undefined, draw: (pen: Pen) => void) {
    const pen = new Pen(context, view, pieces);
    draw(pen);
    pen.rename();
    for (const pin of pen.pins) pin();
    context.globalAlpha = 1;
    context.setLineDash([]);
    return pen.inked || pen.pins.length > 0;
  }

  /** Where an own unit's symbol is drawn: `pen.ring(pen.unitPlace(unit), ...)` rings the symbol. */
  unitPlace(unit: Known): Point {
    return this.mark(`unit ${unit.id}`) ?? unit;
  }

  /** Where a contact's symbol is drawn. */
  contactPlace(contact: Known): Point {
    return this.mark(`contact ${contact.id}`) ?? contact;
  }

  /** The place so many pixels right of and below another. */
  beside({ x, y }: Point, right: number, down: number): Point {
    return { x: x + right / this.view.scale, y: y - down / this.view.scale };
  }

  picture(image: HTMLCanvasElement, box: Box): void {
    this.inked = true;
    this.context.globalAlpha = 1;
    this.context.drawImage(image, ...this.rectangle(box));
  }

  line(points: Point[], style: Style): void {
    this.paint(style, (path) => {
      for (const { x, y } of points.map((point) => this.view.toPixel(point))) path.lineTo(x, y);
    });
  }

  /** A line with a head on its last point. */
  arrow(points: Point[], style: Style): void {
    const [from, to] = points.slice(-2);
    if (!from || !to) return;
    this.line(points, style);
    this.head(to, from, 9, { fill: style.stroke, opacity: style.opacity });
  }

  /** An arrow's head, which points away from `from`. */
  head(at: Point, from: Point, pixels: number, style: Style): void {
    const heading = Math.atan2(from.y - at.y, at.x - from.x);
    this.pin(at, style, (path, { x, y }) => {
      path.moveTo(x, y);
      for (const turn of [heading - 0.42, heading + 0.42]) {
        path.lineTo(x - pixels * Math.cos(turn), y - pixels * Math.sin(turn));
      }
      path.closePath();
    });
  }

  circle(at: Point, radius: number, style: Style): void {
    this.ellipse(at, [radius, radius, 0], style);
  }

  ellipse(at: Point, [major, minor, bearing]: Ellipse, style: Style): void {
    const { view } = this;
    const { x, y } = view.toPixel(at);
    const [long, short] = [major * view.scale, minor * view.scale];
    const aroundView = gap({ x, y }, view.middle) + Math.hypot(view.width, view.height) / 2 < short;
    if (short <= 0 || !view.shows({ x, y }, long) || (aroundView && !style.fill)) return;
    this.paint(style, (path) => path.ellipse(x, y, short, long, radians(bearing), 0, CIRCLE));
  }

  zone(box: Box, style: Style): void {
    this.paint(style, (path) => path.rect(...this.rectangle(box)));
  }

  /** A slice of a circle, `arc` wide and centred on a bearing. */
  sector(at: Point, bearing: number, arc: number, radius: number, style: Style): void {
    const { x, y } = this.view.toPixel(at);
    const [heading, spread] = [radians(bearing) - CIRCLE / 4, radians(arc) / 2];
    this.paint(style, (path) => {
      path.moveTo(x, y);
      path.arc(x, y, radius * this.view.scale, heading - spread, heading + spread);
      path.closePath();
    });
  }

  /** A sector `error` either side of a bearing. It fades out, because a bearing has no range. */
  wedge(
    at: Point,
    bearing: number,
    error: number,
    radius: number,
    colour: string,
    opacity: number,
  ) {
    const { x, y } = this.view.toPixel(at);
    const reach = radius * this.view.scale;
    if (!this.view.shows({ x, y }, reach)) return;
    const [heading, spread] = [radians(bearing) - CIRCLE / 4, radians(error)];
    const { context } = this;
    const fade = context.createRadialGradient(x, y, 0, x, y, reach);
    fade.addColorStop(0, wash(colour, opacity));
    fade.addColorStop(0.7, wash(colour, opacity * 0.6));
    fade.addColorStop(1, wash(colour, 0));
    this.paint({}, (path) => {
      path.moveTo(x, y);
      path.arc(x, y, reach, heading - spread, heading + spread);
    });
    context.fillStyle = fade;
    context.fill();
  }

  symbol(at: Point, sprite: Sprite, opacity = 1): void {
    const { context, ratio, view } = this;
    const pixel = view.toPixel(at);
    if (opacity <= 0 || !view.shows(pixel, sprite.width)) return;
    // On whole pixels a sprite is copied rather than resampled, which is sharper and faster.
    const left = Math.round((pixel.x - sprite.anchor.x) * ratio) / ratio;
    const top = Math.round((pixel.y - sprite.anchor.y) * ratio) / ratio;
    this.pins.push(() => {
      const { image, width, height } = sprite;
      const exact = Math.abs(image.width - width * ratio) <= 1;
      context.globalAlpha = opacity;
      if (exact) context.drawImage(image, left, top, image.width / ratio, image.height / ratio);
      else context.drawImage(image, left, top, width, height);
    });
  }

  ring(at: Point, pixels: number, style: Style): void {
    this.pin(at, style, (path, { x, y }) => path.arc(x, y, pixels, 0, CIRCLE));
  }

  burst(at: Point, pixels: number, style: Style): void {
    this.pin(at, style, (path, { x, y }) => {
      for (let corner = 0; corner < 16; corner++) {
        const [reach, turn] = [corner % 2 ? pixels / 2.2 : pixels, (corner * CIRCLE) / 16];
        path.lineTo(x + reach * Math.sin(turn), y - reach * Math.cos(turn));
      }
      path.closePath();
    });
  }

  cross(at: Point, pixels: number, style: Style, rotation = 0): void {
    const turn = radians(rotation * DEGREE);
    const [along, across] = [pixels * Math.cos(turn), pixels * Math.sin(turn)];
    this.pin(at, style, (path, { x, y }) => {
      path.moveTo(x - along, y - across);
      path.lineTo(x + along, y + across);
      path.moveTo(x + across, y - along);
      path.lineTo(x - across, y + along);
    });
  }

  /** Text centred `below` pixels under a place. */
  label(at: Point, text: string, colour: string, below: number, opacity = 1): void {
    this.symbol(this.beside(at, 0, below), lettering(text, colour), opacity);
  }

  /** A label that moves aside for symbols and earlier captions, or waits for the zoom to make room. */
  caption(at: Point, text: string, colour: string, below: number, opacity = 1): void {
    const { width, height } = lettering(text, colour);
    const { scale } = this.view;
    const further = below + Math.sign(below) * height;
    for (const down of [below, -below, further, -further]) {
      const plot = { x: at.x * scale, y: down - at.y * scale, width, height: height - 2 };
      if (this.captions.blocker(plot) || this.pieces?.now.space.blocker(plot)) continue;
      this.captions.take(plot);
      this.label(at, text, colour, down, opacity);
      return;
    }
  }

  private mark(key: string): Point | undefined {
    const place = this.pieces?.symbolPlace(key, this.view.scale);
    if (place) this.marked.set(key, place);
    return place;
  }

  /** Writes the names of marked symbols again, since a ring around one would cover its name. */
  private rename(): void {
    for (const [key, place] of this.marked) {
      const [name] = this.pieces?.now.pieces.get(key)?.labels ?? [];
      if (name) this.symbol(this.beside(place, name.x, name.y), name.sprite);
    }
  }

  private rectangle({ west, south, east, north }: Box): [number, number, number, number] {
    const { x, y } = this.view.toPixel({ x: west, y: north });
    return [x, y, (east - west) * this.view.scale, (north - south) * this.view.scale];
  }

  private pin(at: Point, style: Style, trace: (path: Context, pixel: Pixel) => void): void {
    const pixel = this.view.toPixel(at);
    if (!this.view.shows(pixel, 50)) return;
    this.pins.push(() => this.paint(style, (path) => trace(path, pixel)));
  }

  private paint(style: Style, trace: (path: Context) => void): void {
    const { context } = this;
    this.inked = true;
    context.globalAlpha = style.opacity ?? 1;
    context.beginPath();
    trace(context);
    if (style.fill) {
      context.fillStyle = style.fill;
      context.fill();
    }
    if (style.stroke) {
      context.strokeStyle = style.stroke;
      context.lineWidth = style.strokeWidth ?? 1.5;
      context.setLineDash(style.dash ?? []);
      context.stroke();
    }
  }
}

export function radians(bearing: number): number {
  return (bearing / DEGREE / 360) * CIRCLE;
}

export function bearing(from: Point, to: Point): number {
  const degrees = (Math.atan2(to.x - from.x, to.y - from.y) * 180) / Math.PI;
  return ((degrees + 360) % 360) * DEGREE;
}

export function along({ x, y }: Point, bearing: number, length: number): Point {
  return { x: x + length * Math.sin(radians(bearing)), y: y + length * Math.cos(radians(bearing)) };
}

/** The corners of a route that comes as x, y, x, y and so on. */
export function corners(route: number[]): Point[] {
  return route.flatMap((x, index) => (index % 2 ? [] : [{ x, y: route[index + 1] ?? 0 }]));
}
