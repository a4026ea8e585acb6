/** The first battle's units, contacts and places, as the side knows them now. */

import { inSight } from "../match/knowledge";
import type { Match } from "../match/match";
import type { Contact, Place, SideBrief, Unit, Zone } from "../protocol.gen";
import type { Point } from "../wire";
import { FIRST_BATTLE } from "./first-battle";

/** A host can replace the scenario, or seat someone else in it. */
export function isGuided({ briefing, side, playing, seats }: Match): boolean {
  return (
    briefing.name === FIRST_BATTLE.scenario &&
    playing &&
    briefing.sides[side]?.surveyed.length === 2 &&
    seats.some(({ bot, name }) => bot && name === FIRST_BATTLE.bot)
  );
}

export function gap(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Where the unit's plan leaves it. */
export function destination(unit: Unit): Point {
  const last = unit.plan.findLast((task) => task[0] === "move");
  const [x = unit.x, y = unit.y] = last?.[1].slice(-2) ?? [];
  return { x, y };
}

export class Field {
  /** Either is absent between its loss and its replacement. */
  readonly gun: Unit | undefined;
  readonly scout: Unit | undefined;
  readonly contacts: Contact[];
  /** A vehicle in sight: their gun, if that is one of them. */
  readonly quarry: Contact | undefined;
  /** The latest firing position. */
  readonly fix: Contact | undefined;
  readonly hill: Place;
  readonly ridge: Place;
  private readonly side: SideBrief;

  constructor(readonly match: Match) {
    const units = [...match.knowledge.units.values()];
    this.gun = units.find((unit) => match.typeOf(unit)?.role === "artillery");
    this.scout = units.find((unit) => match.typeOf(unit)?.role === "scout");
    this.contacts = [...match.knowledge.contacts.values()];
    const vehicles = this.contacts.filter(
      (contact) => inSight(contact) && !contact.wrecked && contact.nature === "vehicle",
    );
    const { types } = match.briefing;
    this.quarry =
      vehicles.find(({ type }) => type && types[type]?.role === "artillery") ?? vehicles[0];
    this.fix = this.contacts.findLast(({ nature }) => nature === "firing-position");
    this.side = match.briefing.sides[match.side] as SideBrief;
    [this.hill, this.ridge] = this.side.surveyed as [Place, Place];
  }

  /** Near whichever end of the gun line is further from the gun. */
  refuge(gun: Unit): Place {
    const { west, east, south, north } = this.side.zones[gun.zone] as Zone;
    const share = gun.y > (south + north) / 2 ? 1 / 6 : 5 / 6;
    const [x, y] = [(west + east) / 2, south + (north - south) * share];
    return { name: "the new position", x: Math.round(x), y: Math.round(y), radius: 0 };
  }
}
