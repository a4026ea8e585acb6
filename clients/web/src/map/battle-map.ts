/** Joins the map's parts: the scene and the camera to the painter, and the cursor to the hand. */

import type { Terrain } from "../match/terrain";
import type { Point } from "../wire";
import type { Camera } from "./camera";
import { Cursor } from "./cursor";
import { type Layers, recall, remember } from "./layers";
import { Painter } from "./painter";
import type { Hand, Scene, Show } from "./scene";

// The camera has come to rest when it has been still for this long.
const REST_MS = 150;

export class BattleMap {
  readonly cursor: Cursor;
  private readonly stops: (() => void)[];

  constructor(
    element: HTMLElement,
    camera: Camera,
    terrain: Terrain,
    show: Show,
    hand: Hand | undefined,
    layers: Layers,
  ) {
    const painter = new Painter(element, camera, terrain, show, layers, {
      hand: (pen) => hand?.draw(pen),
      pointer: (pen) => cursor.draw(pen),
    });
    const cursor: Cursor = new Cursor(camera, terrain, hand, () => painter.picture);
    this.cursor = cursor;
    const listening = new AbortController();
    cursor.watch(element, listening.signal);

    const key = `counterfire.view ${location.hash}`;
    const keep = () => remember("sessionStorage", key, { ...camera.centre, scale: camera.scale });
    addEventListener("pagehide", keep, { signal: listening.signal });
    const fit = () => {
      if (!element.clientWidth || !element.clientHeight) return;
      const first = camera.width === 1;
      camera.resize(element.clientWidth, element.clientHeight);
      painter.restyle();
      if (first) camera.jump(...(keptView(key) ?? camera.framing(battlefield(show.scene))));
    };
    const resizes = new ResizeObserver(fit);
    resizes.observe(element);
    fit();

    let rest = 0;
    const handChanged = () => {
      element.classList.toggle("aiming", hand?.aiming ?? false);
      painter.repaint("hand");
    };
    this.stops = [
      camera.changed.listen(() => {
        painter.repaint();
        clearTimeout(rest);
        rest = window.setTimeout(() => {
          cursor.refresh();
          painter.repaint("hand");
        }, REST_MS);
      }),
      show.changed.listen(() => painter.sceneChanged()),
      layers.changed.listen(() => painter.restyle()),
      cursor.changed.listen(() => {
        element.classList.toggle("keyed", cursor.keyed);
        painter.repaint();
      }),
      ...(hand ? [hand.changed.listen(handChanged)] : []),
      () => {
        clearTimeout(rest);
        listening.abort();
        resizes.disconnect();
        painter.destroy();
      },
    ];
    handChanged();
  }

  destroy(): void {
    for (const stop of this.stops) stop();
  }
}

function keptView(key: string): [centre: Point, scale: number] | null {
  const { x, y, scale } = recall("sessionStorage", key) ?? {};
  const whole = typeof x === "number" && typeof y === "number" && typeof scale === "number";
  return whole ? [{ x, y }, scale] : null;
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
