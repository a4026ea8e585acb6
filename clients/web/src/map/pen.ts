/**
 * Draws marks in map coordinates. Areas grow with the zoom; strokes, symbols and text do not.
 * This is the one place where north is flipped to suit the canvas.
 */

import { Group } from "konva/lib/Group";
import type { Shape, ShapeConfig } from "konva/lib/Shape";
import { Circle } from "konva/lib/shapes/Circle";
import { Ellipse } from "konva/lib/shapes/Ellipse";
import { Image } from "konva/lib/shapes/Image";
import { Line } from "konva/lib/shapes/Line";
import { Rect } from "konva/lib/shapes/Rect";
import { Star } from "konva/lib/shapes/Star";
import { Text } from "konva/lib/shapes/Text";
import { Wedge } from "konva/lib/shapes/Wedge";
import { DEGREE, type Ellipse as ErrorEllipse, type Zone } from "../protocol.gen";
import type { Point } from "../wire";
import type { Camera } from "./camera";
import type { Glyph } from "./symbols";

export const FONT = "system-ui, sans-serif";

export const INK = {
  black: "#1b232b",
  own: "#1259b0",
  enemy: "#c0241d",
  sound: "#d97a00",
  emission: "#8a3fc0",
  objective: "#75590a",
  screen: "#00a3b8",
  smoke: "#5d6670",
  gas: "#6f9a00",
  chosen: "#ffd23f",
  paper: "#faf8f0",
} as const;

/** A six-digit colour, seen through. */
export function wash(colour: string, opacity: number): string {
  return (
    colour +
    Math.round(opacity * 255)
      .toString(16)
      .padStart(2, "0")
  );
}

export type Style = Pick<ShapeConfig, "stroke" | "strokeWidth" | "fill" | "dash" | "opacity">;

type Box = Omit<Zone, "name">;

const PLAIN = { strokeWidth: 1.5, strokeScaleEnabled: false, perfectDrawEnabled: false };

export class Pen {
  readonly sheet = new Group();
  private readonly areas = new Group();
  private readonly pins = new Group();
  private captions: Text[] = [];

  constructor(private readonly camera: Camera) {
    this.sheet.add(this.areas, this.pins);
  }

  clear(): void {
    this.areas.destroyChildren();
    this.pins.destroyChildren();
    this.captions = [];
  }

  followCamera(): void {
    const { scale } = this.camera;
    this.sheet.position(this.camera.toPixel({ x: 0, y: 0 }));
    if (scale === this.sheet.scaleX()) return;
    this.sheet.scale({ x: scale, y: scale });
    for (const pin of this.pins.children) pin.scale({ x: 1 / scale, y: 1 / scale });
    for (const caption of this.captions.splice(0)) this.fit(caption);
  }

  /** Where an own unit's symbol is drawn: `pen.ring(pen.unitPlace(unit), ...)` rings the symbol. */
  unitPlace(unit: Point & { id: number }): Point {
    return unit;
  }

  /** Where a contact's symbol is drawn. */
  contactPlace(contact: Point & { id: number }): Point {
    return contact;
  }

  picture(image: HTMLCanvasElement, box: Box): void {
    this.areas.add(new Image({ image, ...flipped(box) }));
  }

  line(points: Point[], style: Style): void {
    const flat = points.flatMap(({ x, y }) => [x, -y]);
    this.areas.add(new Line({ ...PLAIN, points: flat, lineJoin: "round", ...style }));
  }

  /** A line with a head on its last point. */
  arrow(points: Point[], style: Style): void {
    const [from, to] = points.slice(-2);
    if (!from || !to) return;
    this.line(points, style);
    const rotation = (Math.atan2(from.y - to.y, to.x - from.x) * 180) / Math.PI;
    const head = { points: [0, 0, -9, 4, -9, -4], closed: true, rotation };
    this.pin(to, new Line({ ...head, fill: style.stroke, opacity: style.opacity }));
  }

  circle({ x, y }: Point, radius: number, style: Style): void {
    this.areas.add(new Circle({ ...PLAIN, x, y: -y, radius, ...style }));
  }

  ellipse({ x, y }: Point, [major, minor, bearing]: ErrorEllipse, style: Style): void {
    const shape = { radiusX: minor, radiusY: major, rotation: bearing / DEGREE };
    this.areas.add(new Ellipse({ ...PLAIN, x, y: -y, ...shape, ...style }));
  }

  zone(box: Box, style: Style): void {
    this.areas.add(new Rect({ ...PLAIN, ...flipped(box), ...style }));
  }

  /** A sector `error` either side of a bearing. It fades out, because a bearing has no range. */
  wedge(
    { x, y }: Point,
    bearing: number,
    error: number,
    radius: number,
    colour: string,
    opacity: number,
  ): void {
    this.areas.add(
      new Wedge({
        x,
        y: -y,
        radius,
        angle: (2 * error) / DEGREE,
        rotation: (bearing - error) / DEGREE - 90,
        fillRadialGradientEndRadius: radius,
        fillRadialGradientColorStops: [
          0,
          wash(colour, opacity),
          0.7,
          wash(colour, opacity * 0.6),
          1,
          wash(colour, 0),
        ],
      }),
    );
  }

  symbol(at: Point, { image, anchor, width, height }: Glyph, opacity = 1): void {
    this.pin(at, new Image({ image, offset: anchor, width, height, opacity }));
  }

  ring(at: Point, pixels: number, style: Style): void {
    this.pin(at, new Circle({ ...PLAIN, radius: pixels, ...style }));
  }

  burst(at: Point, pixels: number, style: Style): void {
    const shape = { numPoints: 8, innerRadius: pixels / 2.2, outerRadius: pixels };
    this.pin(at, new Star({ ...PLAIN, ...shape, ...style }));
  }

  cross(at: Point, pixels: number, style: Style, rotation = 0): void {
    const points = [-pixels, 0, pixels, 0, 0, 0, 0, -pixels, 0, pixels];
    this.pin(at, new Line({ ...PLAIN, points, rotation, ...style }));
  }

  /** Text centred `below` pixels under a place, with a halo that keeps it legible on any ground. */
  label(at: Point, text: string, colour: string, below: number, opacity = 1): Text {
    const label = new Text({
      text,
      opacity,
      fill: colour,
      fontFamily: FONT,
      fontSize: 11,
      fontStyle: "bold",
      stroke: wash(INK.paper, 0.85),
      strokeWidth: 3,
      lineJoin: "round",
      fillAfterStrokeEnabled: true,
      perfectDrawEnabled: false,
    });
    label.offset({ x: label.width() / 2, y: label.height() / 2 - below });
    this.pin(at, label);
    return label;
  }

  /** A label that gives way to earlier captions, until the zoom makes room for it. */
  caption(at: Point, text: string, colour: string, below: number, opacity = 1): void {
    this.fit(this.label(at, text, colour, below, opacity));
  }

  private fit(caption: Text): void {
    const scale = this.sheet.scaleX();
    const top = (text: Text) => text.y() * scale - text.offsetY();
    const crowded = this.captions.some(
      (other) =>
        other.visible() &&
        Math.abs(top(other) - top(caption)) < caption.height() &&
        Math.abs(other.x() - caption.x()) * scale < other.offsetX() + caption.offsetX(),
    );
    this.captions.push(caption.visible(!crowded));
  }

  private pin({ x, y }: Point, shape: Shape): void {
    const size = 1 / this.sheet.scaleX();
    shape.position({ x, y: -y });
    shape.scale({ x: size, y: size });
    this.pins.add(shape);
  }
}

function flipped({ west, south, east, north }: Box) {
  return { x: west, y: -north, width: east - west, height: north - south };
}

/** The corners of a route that comes as x, y, x, y and so on. */
export function corners(route: number[]): Point[] {
  return route.flatMap((x, index) => (index % 2 ? [] : [{ x, y: route[index + 1] ?? 0 }]));
}
