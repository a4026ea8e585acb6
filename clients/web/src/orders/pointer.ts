/** Turns taps on the map into selections and aims. */

import type { Pen } from "../map/pen";
import type { Hand, Pointed } from "../map/scene";
import type { Match } from "../match/match";
import type { Terrain } from "../match/terrain";
import type { Contact } from "../protocol.gen";
import type { Signal } from "../signal";
import type { Point } from "../wire";
import { drawRefusals } from "./callouts";
import type { Desk } from "./desk";
import { drawChosen, drawDraft } from "./draft-marks";
import { isAimed, ownUnits } from "./forms";
import { type Aim, nearestFirst, range } from "./places";
import { drawView } from "./view-marks";

const SNAP_PX = 16;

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
    const { draft, lookout } = this.desk;
    return draft ? isAimed(draft.form) : lookout !== null;
  }

  draw(pen: Pen): void {
    const { match, desk } = this;
    if (desk.lookout) drawView(pen, desk.lookout);
    drawChosen(pen, match, desk);
    if (desk.draft) drawDraft(pen, match, desk.draft);
    drawRefusals(pen, match, desk);
  }

  hover(pointed: Pointed | null): void {
    const { draft, lookout } = this.desk;
    lookout?.measureTo(pointed?.point ?? null, this.terrain);
    if (!draft || draft.pinned || !this.aiming) return;
    draft.aimAt(pointed && !this.picks(pointed) ? this.aimAt(pointed) : null);
  }

  tap(pointed: Pointed): void {
    const { desk } = this;
    const [unit] = pointed.units;
    const contact = liveContact(pointed);
    const aim = this.aimAt(pointed);
    const blank = desk.draft?.form.blanks.find(({ input }) => input === "unit");
    if (pointed.secondary) this.doTheObvious(pointed);
    else if (blank && unit && desk.draft?.candidates(blank).includes(unit)) {
      desk.draft.fill(blank, unit.id);
    } else if (unit && this.picks(pointed)) this.pick(pointed);
    else if (this.aiming) {
      if (aim) desk.point(aim, pointed.shift);
    } else if (contact) desk.target(contact);
    else if (!pointed.shift && !desk.selection.several) {
      desk.courier.dismiss();
      desk.select(null);
    }
  }

  box(southWest: Point, northEast: Point): void {
    const inside = ownUnits(this.match).filter(
      ({ x, y }) => x >= southWest.x && x <= northEast.x && y >= southWest.y && y <= northEast.y,
    );
    const { selection } = this.desk;
    // A Shift-click that slipped must not lose the units whose waypoints are being laid.
    if (inside.length) selection.set(selection.several ? [...selection.units, ...inside] : inside);
  }

  /** Whether a tap here would pick a unit. While deploying, the chosen one can be nudged. */
  private picks({ units: [unit], shift }: Pointed): boolean {
    const { draft, selection } = this.desk;
    if (!unit || !this.aiming) return Boolean(unit);
    return Boolean(draft?.form.deployment) && (shift || selection.several || !selection.has(unit));
  }

  /** Tapping a pile again picks the next unit in it. */
  private pick({ units, shift }: Pointed): void {
    const { selection } = this.desk;
    const alone = !shift && selection.units.length === 1;
    const after = alone ? units.findIndex((unit) => selection.has(unit)) + 1 : 0;
    const unit = units[after % units.length];
    if (unit) selection.pick(unit, shift);
  }

  /** Aims at a contact, adds a unit to the chosen, or moves to a place. */
  private doTheObvious(pointed: Pointed): void {
    const { desk } = this;
    const { point, shift } = pointed;
    const [unit] = pointed.units;
    const contact = liveContact(pointed);
    if (desk.lookout) desk.lookout.measureTo(point, this.terrain);
    else if (contact) desk.target(contact);
    else if (unit) desk.selection.pick(unit, true);
    else if (point && desk.moveOffer) {
      desk.take(desk.moveOffer, shift || desk.then);
      desk.point(point);
    }
  }

  /** Fire snaps to contacts, then to surveyed points. */
  private aimAt(pointed: Pointed): Aim | null {
    const { point, camera } = pointed;
    if (!point || !this.desk.draft?.firing) return point;
    const contact = liveContact(pointed);
    if (contact) return { x: contact.x, y: contact.y, contact: contact.id };
    const [place] = nearestFirst(this.match.briefing.sides[this.match.side]?.surveyed ?? [], point);
    return place && range(place, point) * camera.scale <= SNAP_PX
      ? { x: place.x, y: place.y }
      : point;
  }
}

function liveContact({ contacts }: Pointed): Contact | undefined {
  return contacts.find(({ wrecked }) => !wrecked);
}
