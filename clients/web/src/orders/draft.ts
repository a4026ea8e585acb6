/** The form in hand: what has been filled in, the orders that it comes to, and their forecasts. */

import { inSight } from "../match/knowledge";
import type { Match } from "../match/match";
import { isGuess } from "../match/ships";
import { isAboard } from "../match/states";
import type { Blank, Forecast, Form, Unit, WeaponBrief } from "../protocol.gen";
import type { Signal } from "../signal";
import type { Order, Point } from "../wire";
import { Enquiry } from "./enquiry";
import { type Outlook, outlook, slot } from "./forecasts";
import { type Fields, formOf, isAimed, type Offer, orderFrom, shown, takes } from "./forms";
import {
  aimedMounts,
  type Mission,
  missionFields,
  plainMission,
  pointsWanted,
  type Share,
  shareAt,
  sharesOf,
  weaponsOf,
} from "./mission";
import { type Aim, formation, nearestFirst, range, startOf } from "./places";

// The rate limit allows a large group only some forecasts while the pointer moves.
const MOST_HOVERED = 6;
const HEAVIEST = 8;
// A mount takes its order in spite of these, and waits for its chance.
const PASSING = ["out_of_range", "too_close", "out_of_arc", "no_line", "too_high"];

interface Question {
  orders: Order[];
  /** The slots of those that would be given. */
  chosen: string[];
  notBefore: number | undefined;
  revision: number;
}

export class Draft {
  readonly values: Fields = {};
  readonly mission = plainMission();
  aim: Aim | null = null;
  /** A mission's aim stops following the pointer once it is clicked. */
  pinned = false;
  private revision = 0;
  private readonly enquiry: Enquiry<Question, Outlook>;

  constructor(
    private readonly match: Match,
    private readonly changed: Signal,
    public offer: Offer,
    public then: boolean,
  ) {
    this.enquiry = new Enquiry(
      ({ orders, chosen, notBefore }) => outlook(match, orders, chosen, notBefore),
      changed,
      ({ orders }) => Math.min(HEAVIEST, orders.length),
    );
    for (const blank of this.form.blanks) this.values[blank.name] = this.firstValue(blank);
  }

  get form(): Form {
    return this.offer.form;
  }

  get units(): Unit[] {
    return this.offer.units;
  }

  get firing(): boolean {
    return takes(this.form, "mission");
  }

  /** Whether every part of the mission goes to a mount, and leaves the plans standing. */
  get engaged(): boolean {
    return this.firing && this.units.every((gun) => this.shares(gun).every((s) => s.engaged));
  }

  /** The first chosen mount's, if the mission goes to mounts. It words the hints and buttons. */
  get weapon(): WeaponBrief | undefined {
    return this.engaged ? this.shares(this.units[0] as Unit)[0]?.weapon : undefined;
  }

  /** Whether no mount can fire yet, but some would take the order and wait. */
  get waiting(): boolean {
    return this.engaged && !this.able.length && this.units.some((gun) => this.taking(gun).length);
  }

  get timing(): Outlook["timing"] {
    return this.enquiry.answer?.timing;
  }

  /** The units for which the server has odds. */
  get able(): Unit[] {
    return this.units.filter((unit) => this.forecastFor(unit).fire);
  }

  get dangerClose(): boolean {
    return this.forecasts.some(({ fire, refusal }) => fire && refusal);
  }

  /** One for each chosen mount of a mission. */
  get forecasts(): Forecast[] {
    return this.units.flatMap((gun) => this.shares(gun).map((s) => this.forecastAt(gun, s.mount)));
  }

  /** Whether the forecast has caught up with the form. */
  get settled(): boolean {
    return this.enquiry.current;
  }

  /** A mission is given only when the forecast on show is for that very mission. */
  get canFire(): boolean {
    const aimed = this.pinned && !pointsWanted(this.mission);
    return aimed && this.settled && (this.able.length > 0 || this.waiting);
  }

  /** Where each unit would go. A group keeps its formation. */
  get places(): Point[] {
    const starts = this.units.map((unit) => startOf(unit, this.then && this.form.queues));
    return this.aim ? formation(starts, this.aim, this.match.briefing.chart) : [];
  }

  /** The own units on the ground within the danger-close distance of any aim point. */
  get endangered(): Unit[] {
    const { knowledge, briefing } = this.match;
    const risky = this.dangerClose && !this.engaged;
    const aims = this.aim && risky ? [this.aim, ...(this.mission.spread ?? [])] : [];
    return [...knowledge.units.values()].filter(
      (unit) => !unit.z && aims.some((aim) => range(unit, aim) <= briefing.danger_close),
    );
  }

  shares(gun: Unit): Share[] {
    return this.firing ? sharesOf(this.match, gun, this.mission) : [];
  }

  /** Of several mounts, the best speaks for the unit. */
  forecastFor(unit: Unit): Forecast {
    if (!this.firing) return this.forecastAt(unit, formOf(this.offer, unit).fixed.mount as number);
    const all = this.shares(unit).map(({ mount }) => this.forecastAt(unit, mount));
    return all.sort((a, b) => (b.fire?.chance ?? -1) - (a.fire?.chance ?? -1))[0] ?? {};
  }

  forecastAt(unit: Unit, mount: number | undefined): Forecast {
    return this.enquiry.answer?.forecasts.get(slot({ unit: unit.id, mount })) ?? {};
  }

  /** The units that can go in a blank, nearest first. */
  candidates({ types }: Blank): Unit[] {
    const fits = (unit: Unit) =>
      types?.some((type) => [unit.type, this.match.typeOf(unit)?.looks_like].includes(type));
    const fitting = [...this.match.knowledge.units.values()].filter(
      (unit) =>
        !this.units.includes(unit) && !isAboard(unit, this.match.briefing) && (fits(unit) ?? true),
    );
    return nearestFirst(fitting, this.units[0] as Unit);
  }

  fill(blank: Blank, value: unknown): void {
    this.values[blank.name] = value;
    this.revise();
  }

  plan(choices: Partial<Mission>): void {
    Object.assign(this.mission, choices);
    this.revise();
  }

  /** Another weapon starts afresh, since little that was chosen would suit it. */
  pickMount(gun: Unit, mount: number): void {
    const { max_range, direct_range } = weaponsOf(this.match, gun)[mount] ?? {};
    const staysDirect = this.engaged && this.able.length && max_range && direct_range;
    const method = staysDirect ? "direct" : "indirect";
    this.plan({ ...plainMission(), method, mountOf: { [gun.id]: mount } });
  }

  setRounds(rounds: number): void {
    this.plan({ rounds, roundsOf: {}, spread: this.mission.spread?.slice(0, rounds - 1) ?? null });
  }

  queue(then: boolean): void {
    this.then = then;
    this.revise();
  }

  aimAt(aim: Aim | null): void {
    this.aim = aim;
    this.revise();
  }

  /** Clicks fill a spread that lacks points, and otherwise start the aim afresh. */
  pin(aim: Aim): void {
    const { spread } = this.mission;
    if (spread && this.pinned && pointsWanted(this.mission)) {
      this.plan({ spread: [...spread, { x: aim.x, y: aim.y }] });
      return;
    }
    this.aim = aim;
    this.pinned = true;
    this.plan({ spread: spread && [], atMount: false });
  }

  /** The units or the battle have changed, which dates the forecast. */
  follow(offer: Offer): void {
    this.offer = offer;
    this.revision++;
    if (offer.units.length > 1) this.mission.spread = null;
    const contact = this.match.knowledge.contacts.get(this.aim?.contact ?? -1);
    this.aimAt(contact ? { x: contact.x, y: contact.y, contact: contact.id } : this.aim);
  }

  /** The orders as they are given: with the turn and the risk that the forecast showed. */
  finished(): Order[] {
    const orders = this.orders((gun) => this.taking(gun));
    if (!this.firing) return orders;
    const settled = this.units.length > 1 || this.mission.notBefore > 0;
    const impact = settled ? this.timing?.impact : undefined;
    return orders.map((order) => ({
      ...order,
      impact_turn: "together" in order && order.together ? impact : undefined,
      danger_close: this.dangerClose,
    }));
  }

  /** The chosen mounts that can fire; or, if none can, those that would wait until they could. */
  private taking(gun: Unit): Share[] {
    const shares = this.shares(gun);
    if (!shares.some(({ engaged }) => engaged)) return shares;
    const able = shares.filter(({ mount }) => this.forecastAt(gun, mount).fire);
    const patient = ({ mount }: Share) =>
      PASSING.includes(this.forecastAt(gun, mount).refusal?.code ?? "");
    return able.length ? able : shares.filter(patient);
  }

  /** A lone vehicle lists every mount with its forecast, chosen or not. */
  private asking(gun: Unit): Share[] {
    const { match, mission, units } = this;
    const listed = units.length === 1 && match.typeOf(gun)?.engages;
    if (!listed || !this.pinned || mission.method === "together") return this.shares(gun);
    return aimedMounts(match, gun).map((mount) => shareAt(match, gun, mission, mount));
  }

  private orders(parts: (gun: Unit) => Share[]): Order[] {
    const { form, offer, mission, match } = this;
    // A guess is ordered at its square, so that the panel names the square.
    const guess = isGuess(match.briefing, match.knowledge.contacts.get(this.aim?.contact ?? -1));
    const aim = this.aim && guess ? { x: this.aim.x, y: this.aim.y } : this.aim;
    if (!aim && isAimed(form)) return [];
    const places = takes(form, "place") ? this.places : [];
    return this.units.flatMap((unit, index) => {
      const fields: Fields = { ...this.values, ...places[index] };
      // A formation's places fall where they fall, in woods or water as likely as not.
      if (form.kind === "move" && this.units.length > 1) fields.near = true;
      // Only some of a group may have a blank, such as a move's speed.
      const own = formOf(offer, unit);
      for (const { name } of form.blanks) {
        if (!own.blanks.some((blank) => blank.name === name)) delete fields[name];
      }
      const fires =
        aim && this.firing ? parts(unit).map((s) => missionFields(s, aim, mission)) : [{}];
      return fires.map((fire) => orderFrom(own, unit, { ...fields, ...fire }, this.then));
    });
  }

  private revise(): void {
    const { revision, mission } = this;
    const contact = this.match.knowledge.contacts.get(this.aim?.contact ?? -1);
    mission.sighted = contact && inSight(contact) ? this.aim : null;
    mission.mined = contact?.nature === "minefield";
    const all = this.orders((gun) => this.asking(gun));
    const orders = all.slice(0, this.pinned ? undefined : MOST_HOVERED);
    const notBefore = mission.method === "together" ? mission.notBefore : undefined;
    const chosen = this.orders((gun) => this.shares(gun)).map(slot);
    this.enquiry.want(this.aim && { orders, chosen, notBefore, revision });
    this.changed.emit();
  }

  private firstValue(blank: Blank): unknown {
    const [size, ships] = this.units[0]?.fuse ?? [];
    if (this.form.kind === "fuse") return blank.name === "size" ? size : ships;
    const first = blank.optional ? undefined : blank.choices?.[0]?.value;
    if (blank.shows) return shown(this.units[0] as Unit, blank) ?? first;
    if (blank.input === "unit") return this.candidates(blank)[0]?.id;
    if (blank.optional) return undefined;
    const least = blank.least ?? 0;
    const empty: Fields = {
      switch: false,
      length: least,
      count: least,
      choice: first,
      reactions: [],
    };
    return empty[blank.input];
  }
}
