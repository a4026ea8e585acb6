/** Keeps the map's sheets in step with the scene and the camera, repainting as little as it can. */

import type { Terrain } from "../match/terrain";
import { distance } from "../match/words";
import { prefersStillness } from "../playback/playhead";
import { drawAlarms } from "./alarm-marks";
import { drawBarrages, drawMinefields } from "./area-marks";
import type { Camera } from "./camera";
import { Cover, drawDark } from "./cover-marks";
import { drawLosses, drawPlans } from "./force-marks";
import { drawGrid, drawSquares, neatline, showsSquares } from "./grid";
import { drawGround } from "./ground-marks";
import { type Context, mixInks } from "./ink";
import type { Layers } from "./layers";
import { Margins } from "./margins";
import { INK, Pen } from "./pen";
import { Picture } from "./picture";
import { drawPieces, drawRipple } from "./piece-marks";
import { Relief } from "./relief/relief";
import type { Show } from "./scene";
import { drawBearings, drawErrors, drawReaches, Estimates } from "./sensor-marks";
import { Sheet } from "./sheet";
import { drawShellfire, Flights } from "./shell-marks";
import { drawSoldiers } from "./soldier-marks";
import { drawNightEyes, drawVehicles } from "./vehicle-marks";
import type { View } from "./view";

// They differ, so that a pan seldom runs off both sheets on one frame.
const [MARGIN_PX, GROUND_MARGIN_PX] = [220, 160];
// A zoom is over when the scale has been still for this long.
const SETTLE_MS = 120;
// While zooming, a sheet is stretched this far before it is repainted.
const STRETCH = 1.5;
// Fewer symbols than this are repainted on every frame of a zoom, and so keep their size.
const CROWD = 100;
const BEACON_MS = 1600;

export interface Overlays {
  /** Over the scene, under the alarms. */
  hand(pen: Pen): void;
  /** Over everything, on every frame. */
  pointer(pen: Pen): void;
}

type Part = "ground" | "marks" | "hand";

export class Painter {
  private readonly sheets: Record<Part | "top", Sheet>;
  private readonly stale = new Set<Part>();
  private readonly relief: Relief;
  private readonly margins: Margins;
  private readonly estimates = new Estimates();
  private readonly flights = new Flights();
  private laidOut: Picture | undefined;
  private cover: Cover | undefined;
  private frame = 0;
  private wanted = false;
  /** Whether the ground was last painted with some of its tiles still to come. */
  private rough = false;
  private zoom = { scale: 0, since: -Infinity };

  constructor(
    private readonly element: HTMLElement,
    private readonly camera: Camera,
    private readonly terrain: Terrain,
    private readonly show: Show,
    private readonly layers: Layers,
    private readonly overlays: Overlays,
  ) {
    const { space, light } = show.scene.briefing;
    mixInks(space);
    const sheet = () => new Sheet(camera);
    this.sheets = { ground: sheet(), marks: sheet(), hand: sheet(), top: sheet() };
    this.margins = new Margins(terrain.extent);
    element.append(...Object.values(this.sheets).map(({ canvas }) => canvas));
    this.sheets.top.canvas.before(...this.margins.canvases);
    this.relief = new Relief(terrain, space ? "space" : light);
  }

  get picture(): Picture {
    if (!this.laidOut) {
      const { scene } = this.show;
      this.laidOut = new Picture(scene, this.camera, this.layers);
      this.estimates.note(scene);
      this.flights.note(scene);
    }
    return this.laidOut;
  }

  sceneChanged(): void {
    if (!this.laidOut?.advance(this.show.scene)) this.laidOut = undefined;
    this.repaint("marks");
  }

  /** The layers or the size of the map have changed. */
  restyle(): void {
    this.laidOut = undefined;
    this.repaint("ground", "marks");
  }

  /** Asks for a frame, in which these parts are painted afresh. */
  repaint(...parts: Part[]): void {
    for (const part of parts) this.stale.add(part);
    this.wanted = true;
    this.frame ||= requestAnimationFrame(this.tick);
  }

  destroy(): void {
    cancelAnimationFrame(this.frame);
    this.element.replaceChildren();
  }

  /** It stays a frame ahead, or an animation's changes would be painted on every other frame. */
  private readonly tick = (): void => {
    this.frame = this.wanted ? requestAnimationFrame(this.tick) : 0;
    if (!this.wanted) return;
    this.wanted = false;
    this.paint();
  };

  private paint(): void {
    const { camera, sheets, stale } = this;
    const now = performance.now();
    if (camera.scale !== this.zoom.scale) {
      this.zoom = { scale: camera.scale, since: this.zoom.scale ? now : -Infinity };
    }
    const zooming = now - this.zoom.since < SETTLE_MS;
    const { coverage, motion } = this.show.scene;
    if (coverage !== this.cover?.coverage) {
      this.cover = coverage && new Cover(coverage);
      stale.add("ground");
    }

    // Tiles are printed ahead of the view, so that a pan finds them ready.
    const printing = !zooming && this.relief.prepare(sheets.ground.around(0));
    const busy =
      zooming || printing || this.relief.prepare(sheets.ground.around(2 * GROUND_MARGIN_PX));
    if (printing || stale.has("ground") || !sheets.ground.serves(zooming ? STRETCH : 1)) {
      sheets.ground.paint(GROUND_MARGIN_PX, (context, view) => this.drawGround(context, view));
      this.rough = busy;
    }

    const crowded = this.picture.now.pieces.size > CROWD;
    // A turn in progress is painted again on the next frame, so a margin would be wasted.
    const margin = motion ? 0 : MARGIN_PX;
    if (stale.has("marks") || !sheets.marks.serves(zooming && crowded ? STRETCH : 1)) {
      if (this.picture.now.scale !== camera.scale) this.laidOut = undefined;
      sheets.marks.paint(margin, this.withPen(this.drawMarks));
      stale.add("hand");
    }
    if (stale.has("hand")) sheets.hand.paint(margin, this.withPen(this.overlays.hand));
    this.margins.paint(camera, this.scaleNote());
    sheets.top.paint(0, this.withPen(this.drawTop));
    stale.clear();
    for (const sheet of Object.values(sheets)) sheet.slide();
    if (this.rough && !busy) this.repaint("ground");
    if (busy || camera.beacon) this.repaint();
    const waiting = String(busy || this.rough);
    if (this.element.ariaBusy !== waiting) this.element.ariaBusy = waiting;
  }

  private scaleNote(): string {
    const { camera, relief } = this;
    const { space, chart } = this.show.scene.briefing;
    if (!space) return `contours ${distance(relief.survey.interval(camera.scale))}`;
    return showsSquares(camera, chart.cell)
      ? `squares ${distance(chart.cell)}`
      : "zoom for squares";
  }

  private withPen(draw: (pen: Pen) => void) {
    return (context: Context, view: View) => Pen.draw(context, view, this.picture, draw);
  }

  private drawGround(context: Context, view: View): boolean {
    const { space, light, chart } = this.show.scene.briefing;
    context.save();
    context.rect(...neatline(view, this.terrain.extent));
    context.clip();
    this.relief.draw(context, view);
    if (light === "night" && !space) drawDark(context, view);
    if (this.layers.has("unseen")) this.cover?.drawUnseen(context, view);
    if (this.layers.has("radar")) this.cover?.drawRadar(context, view);
    if (space) drawSquares(context, view, chart.cell);
    context.restore();
    drawGrid(context, view, this.terrain.extent, space && showsSquares(view, chart.cell));
    return true;
  }

  private readonly drawMarks = (pen: Pen): void => {
    const { picture, layers } = this;
    drawNightEyes(pen, picture);
    drawGround(pen, picture);
    drawMinefields(pen, picture);
    drawBarrages(pen, picture);
    drawSoldiers(pen, picture);
    drawLosses(pen, picture);
    drawErrors(pen, picture, this.estimates);
    drawPlans(pen, picture);
    drawVehicles(pen, picture);
    // Shells and bursts go over the symbols while they move, and under them once they are history.
    const moving = picture.progress < 1;
    if (!moving) drawShellfire(pen, picture, this.flights);
    if (layers.has("bearings")) drawBearings(pen, picture);
    if (layers.has("reach")) drawReaches(pen, picture);
    drawPieces(pen, picture);
    if (moving) drawShellfire(pen, picture, this.flights);
  };

  private readonly drawTop = (pen: Pen): void => {
    const { camera } = this;
    const age = (performance.now() - (camera.beacon?.since ?? -Infinity)) / BEACON_MS;
    if (age >= 1) camera.beacon = null;
    if (camera.beacon) {
      const { point } = camera.beacon;
      pen.ring(point, 24, { stroke: INK.black, strokeWidth: 5 });
      pen.ring(point, 24, { stroke: INK.chosen, strokeWidth: 3 });
      if (!prefersStillness()) drawRipple(pen, point, INK.black, (2 * age) % 1);
    }
    this.overlays.pointer(pen);
    drawAlarms(pen, this.picture);
  };
}
