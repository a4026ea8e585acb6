/** The map: keeps its layers in step with the match, and turns taps into selections and aims. */

import { Layer } from "konva/lib/Layer";
import { Shape } from "konva/lib/Shape";
import { Stage } from "konva/lib/Stage";
import type { Terrain } from "../match/terrain";
import type { Point } from "../wire";
import type { Camera, Pixel } from "./camera";
import { drawForces } from "./force-marks";
import { gap, watchPointers } from "./gestures";
import { drawGrid } from "./grid";
import { drawGround } from "./ground-marks";
import { Pen } from "./pen";
import { paintRelief } from "./relief";
import type { Hand, Pointed, Scene, Show } from "./scene";
import { drawBearings, drawContacts, drawShellfire } from "./sensor-marks";

export class BattleMap {
  private readonly stage: Stage;
  private readonly marks: Pen;
  private readonly draft: Pen;
  private readonly stops: (() => void)[];

  constructor(
    element: HTMLDivElement,
    camera: Camera,
    terrain: Terrain,
    private readonly show: Show,
    private readonly hand: Hand | undefined,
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
      show.changed.listen(() => this.drawMarks()),
      ...(hand ? [hand.changed.listen(() => this.drawDraft())] : []),
    ];
    const under = <T extends Point>(pixel: Pixel, things: Iterable<T>) => {
      const away = (thing: T) => gap(pixel, camera.toPixel(thing));
      return [...things].filter((thing) => away(thing) <= 16).sort((a, b) => away(a) - away(b));
    };
    const pointed = (pixel: Pixel, shift = false): Pointed => {
      const { x, y } = camera.toPoint(pixel);
      const point = { x: Math.floor(x), y: Math.floor(y) };
      return {
        pixel,
        point: terrain.contains(point) ? point : null,
        camera,
        units: under(pixel, show.scene.knowledge.units.values()),
        contacts: under(pixel, show.scene.knowledge.contacts.values()),
        shift,
        secondary: false,
      };
    };
    watchPointers(element, camera, {
      tap: (pixel, shift) => hand?.tap(pointed(pixel, shift)),
      hover: (pixel) => {
        const at = pixel && pointed(pixel);
        hand?.hover(at);
        onHover(at?.point ?? null);
      },
    });
    fit();
    camera.frame(battlefield(show.scene));
    this.drawMarks();
  }

  destroy(): void {
    for (const stop of this.stops) stop();
    this.stage.destroy();
  }

  private drawMarks(): void {
    this.marks.clear();
    for (const draw of [drawGround, drawBearings, drawContacts, drawForces, drawShellfire]) {
      draw(this.marks, this.show.scene);
    }
    this.drawDraft();
  }

  private drawDraft(): void {
    this.draft.clear();
    this.hand?.draw(this.draft);
  }
}

/** The ground that the battle is about: every side's zones, and the objectives. */
export function battlefield({ briefing, knowledge }: Scene): Point[] {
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
