/** Turns taps on the map into selections and aims. */

import { gap } from "../map/gestures";
import type { Pen } from "../map/pen";
import type { Hand, Pointed } from "../map/scene";
import { freshness } from "../map/sensor-marks";
import type { Match } from "../match/match";
import type { Terrain } from "../match/terrain";
import type { Contact } from "../protocol.gen";
import type { Signal } from "../signal";
import type { Point } from "../wire";
import type { Desk } from "./desk";
import { drawDraft } from "./draft-marks";
import type { Aim } from "./mission";
import { drawView } from "./view-marks";

const REACH_PX = 16;

export class Pointer implements Hand {
  readonly changed: Signal;

  constructor(
    private readonly match: Match,
    private readonly terrain: Terrain,
    private readonly desk: Desk,
  ) {
    this.changed = desk.changed;
  }

  get aiming(): boolean {
    return this.desk.tool !== null;
  }

  draw(pen: Pen): void {
    if (this.desk.view) drawView(pen, this.desk.view, this.terrain.extent);
    drawDraft(pen, this.match, this.desk);
  }

  hover(pointed: Pointed | null): void {
    this.desk.hover(pointed && this.aimAt(pointed));
  }

  tap(pointed: Pointed): void {
    const { desk } = this;
    const unit = nearest(pointed, [...this.match.knowledge.units.values()]);
    const contact = this.contactAt(pointed);
    const aim = this.aimAt(pointed);
    // Zones are crowded, so while deploying only a tap right on another unit picks it.
    const onOther = unit && unit !== desk.unit && away(pointed, unit) < REACH_PX / 2;
    const picking = !desk.tool || (desk.tool === "deploy" && onOther);
    if (picking && unit) desk.select(unit);
    else if (desk.tool) {
      if (aim) void desk.point(aim, pointed.shift);
    } else if (contact) desk.target(contact);
    else desk.select(null);
  }

  /** Fire snaps to contacts, then to surveyed points. */
  private aimAt(pointed: Pointed): Aim | null {
    if (this.desk.tool === "fire") {
      const contact = this.contactAt(pointed);
      if (contact) return { x: contact.x, y: contact.y, contact: contact.id };
      const place = nearest(pointed, this.match.briefing.sides[this.match.side]?.surveyed ?? []);
      if (place) return { x: place.x, y: place.y };
    }
    return pointed.point;
  }

  /** Old ghosts pile up under new contacts, so the fresher one wins a near tie. */
  private contactAt(pointed: Pointed): Contact | undefined {
    const live = [...this.match.knowledge.contacts.values()].filter(({ wrecked }) => !wrecked);
    return nearest(pointed, live, (contact) => REACH_PX * (1 - freshness(this.match, contact)));
  }
}

function away({ pixel, camera }: Pointed, thing: Point): number {
  return gap(pixel, camera.toPixel(thing));
}

function nearest<T extends Point>(pointed: Pointed, things: T[], handicap = (_: T) => 0) {
  const cost = (thing: T) => away(pointed, thing) + handicap(thing);
  return things
    .filter((thing) => away(pointed, thing) <= REACH_PX)
    .sort((a, b) => cost(a) - cost(b))[0];
}
