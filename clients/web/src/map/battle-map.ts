/** The map: keeps its layers in step with the match, and turns taps into selections and aims. */

import { Layer } from "konva/lib/Layer";
import { Shape } from "konva/lib/Shape";
import { Stage } from "konva/lib/Stage";
import type { Desk } from "../match/desk";
import type { Match } from "../match/match";
import type { Aim } from "../match/mission";
import type { Terrain } from "../match/terrain";
import type { Contact } from "../protocol.gen";
import type { Point } from "../wire";
import type { Camera, Pixel } from "./camera";
import { drawDraft } from "./draft-marks";
import { drawForces } from "./force-marks";
import { gap, watchPointers } from "./gestures";
import { drawGrid } from "./grid";
import { drawGround } from "./ground-marks";
import { Pen } from "./pen";
import { paintRelief } from "./relief";
import { drawBearings, drawContacts, drawShellfire, freshness } from "./sensor-marks";
import { drawView } from "./view-marks";

const REACH_PX = 16;

export class BattleMap {
  private readonly stage: Stage;
  private readonly marks: Pen;
  private readonly draft: Pen;
  private readonly stops: (() => void)[];

  constructor(
    element: HTMLDivElement,
    private readonly camera: Camera,
    private readonly terrain: Terrain,
    private readonly match: Match,
    private readonly desk: Desk,
    onHover: (point: Point | null) => void,
  ) {
    const relief = new Pen(camera);
    this.marks = new Pen(camera);
    this.draft = new Pen(camera);
    const pens = [relief, this.marks, this.draft];
    const { x: east, y: north } = terrain.extent;
    relief.picture(paintRelief(terrain), { west: 0, south: 0, east, north });
    const grid = new Shape({ sceneFunc: (context) => drawGrid(context, camera, terrain.extent) });
    this.stage = new Stage({ container: element, listening: false });
    // A hover repaints only the last layer, and a new window only the last two.
    for (const nodes of [[relief.sheet, grid], [this.marks.sheet], [this.draft.sheet]]) {
      this.stage.add(new Layer({ listening: false }).add(...nodes));
    }

    const fit = () => {
      this.stage.size({ width: element.clientWidth, height: element.clientHeight });
      camera.resize(element.clientWidth, element.clientHeight);
    };
    const resizes = new ResizeObserver(fit);
    resizes.observe(element);
    this.stops = [
      () => resizes.disconnect(),
      camera.changed.listen(() => {
        for (const pen of pens) pen.followCamera();
      }),
      match.changed.listen(() => this.drawMarks()),
      desk.changed.listen(() => this.drawDraft()),
    ];
    watchPointers(element, camera, {
      tap: (pixel, shift) => this.tap(pixel, shift),
      hover: (pixel) => {
        const aim = pixel && this.aimAt(pixel);
        desk.hover(aim);
        onHover(aim);
      },
    });
    fit();
    camera.frame(battlefield(match));
    this.drawMarks();
  }

  destroy(): void {
    for (const stop of this.stops) stop();
    this.stage.destroy();
  }

  private drawMarks(): void {
    this.marks.clear();
    for (const draw of [drawGround, drawBearings, drawContacts, drawForces, drawShellfire]) {
      draw(this.marks, this.match);
    }
    this.drawDraft();
  }

  private drawDraft(): void {
    this.draft.clear();
    if (this.desk.view) drawView(this.draft, this.desk.view, this.terrain.extent);
    drawDraft(this.draft, this.match, this.desk);
  }

  private tap(pixel: Pixel, shift: boolean): void {
    const { desk } = this;
    const unit = this.nearest(pixel, [...this.match.knowledge.units.values()]);
    const contact = this.contactAt(pixel);
    const aim = this.aimAt(pixel);
    // Zones are crowded, so while deploying only a tap right on another unit picks it.
    const onOther =
      unit && unit !== desk.unit && gap(pixel, this.camera.toPixel(unit)) < REACH_PX / 2;
    const picking = !desk.tool || (desk.tool === "deploy" && onOther);
    if (picking && unit) desk.select(unit);
    else if (desk.tool) {
      if (aim) void desk.point(aim, shift);
    } else if (contact) desk.target(contact);
    else desk.select(null);
  }

  /** Fire snaps to contacts, then to surveyed points. */
  private aimAt(pixel: Pixel): Aim | null {
    if (this.desk.tool === "fire") {
      const contact = this.contactAt(pixel);
      if (contact) return { x: contact.x, y: contact.y, contact: contact.id };
      const place = this.nearest(pixel, this.match.briefing.sides[this.match.side]?.surveyed ?? []);
      if (place) return { x: place.x, y: place.y };
    }
    const { x, y } = this.camera.toPoint(pixel);
    const point = { x: Math.floor(x), y: Math.floor(y) };
    return this.terrain.contains(point) ? point : null;
  }

  /** Old ghosts pile up under new contacts, so the fresher one wins a near tie. */
  private contactAt(pixel: Pixel): Contact | undefined {
    const live = [...this.match.knowledge.contacts.values()].filter(({ wrecked }) => !wrecked);
    return this.nearest(pixel, live, (contact) => REACH_PX * (1 - freshness(this.match, contact)));
  }

  private nearest<T extends Point>(pixel: Pixel, things: T[], handicap = (_: T) => 0) {
    const away = (thing: T) => gap(pixel, this.camera.toPixel(thing));
    return things
      .filter((thing) => away(thing) <= REACH_PX)
      .sort((a, b) => away(a) + handicap(a) - away(b) - handicap(b))[0];
  }
}

/** The ground that the battle is about: every side's zones, and the objectives. */
export function battlefield({ briefing, knowledge }: Match): Point[] {
  const zones = briefing.sides.flatMap((side) => side.zones);
  return [
    ...zones.flatMap(({ west, south, east, north }) => [
      { x: west, y: south },
      { x: east, y: north },
    ]),
    ...briefing.objectives,
    ...knowledge.units.values(),
  ];
}
