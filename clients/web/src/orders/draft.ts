/** The form in hand: what has been filled in, the orders that it comes to, and their forecasts. */

import type { Match } from "../match/match";
import type { Blank, Forecast, Form, Unit } from "../protocol.gen";
import type { Signal } from "../signal";
import type { Order, Point } from "../wire";
import { Enquiry } from "./enquiry";
import { type Outlook, outlook } from "./forecasts";
import { type Fields, isAimed, type Offer, orderFrom, shown, takes } from "./forms";
import { type Mission, missionFields, plainMission, pointsWanted } from "./mission";
import { type Aim, formation, nearestFirst, range, startOf } from "./places";

// The rate limit allows a large group only some forecasts while the pointer moves.
const MOST_HOVERED = 6;
const HEAVIEST = 8;

interface Question {
  orders: Order[];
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
      ({ orders, notBefore }) => outlook(match, orders, notBefore),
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

  get timing(): Outlook["timing"] {
    return this.enquiry.answer?.timing;
  }

  /** The units for which the server has odds. */
  get able(): Unit[] {
    return this.units.filter((unit) => this.forecastFor(unit).fire);
  }

  get dangerClose(): boolean {
    return this.able.some((unit) => this.forecastFor(unit).refusal);
  }

  /** Whether the forecast has caught up with the form. */
  get settled(): boolean {
    return this.enquiry.current;
  }

  /** A mission is given only when the forecast on show is for that very mission. */
  get canFire(): boolean {
    const aimed = this.pinned && !pointsWanted(this.mission);
    return aimed && this.settled && this.able.length > 0;
  }

  /** Where each unit would go. A group keeps its formation. */
  get places(): Point[] {
    const starts = this.units.map((unit) => startOf(unit, this.then && this.form.queues));
    return this.aim ? formation(starts, this.aim, this.match.briefing.chart) : [];
  }

  /** The own units on the ground within the danger-close distance of any aim point. */
  get endangered(): Unit[] {
    const { knowledge, briefing } = this.match;
    const aims = this.aim && this.dangerClose ? [this.aim, ...(this.mission.spread ?? [])] : [];
    return [...knowledge.units.values()].filter(
      (unit) => !unit.z && aims.some((aim) => range(unit, aim) <= briefing.danger_close),
    );
  }

  forecastFor(unit: Unit): Forecast {
    return this.enquiry.answer?.forecasts.get(unit.id) ?? {};
  }

  /** The units that can go in a blank, nearest first. */
  candidates({ types }: Blank): Unit[] {
    const fitting = [...this.match.knowledge.units.values()].filter(
      (unit) => !this.units.includes(unit) && (types?.includes(unit.type) ?? true),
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
    this.plan({ spread: spread && [] });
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
    if (!this.firing) return this.orders();
    const settled = this.units.length > 1 || this.mission.notBefore > 0;
    const impact_turn = settled ? this.timing?.impact : undefined;
    const { dangerClose } = this;
    return this.orders().map((order) => ({ ...order, impact_turn, danger_close: dangerClose }));
  }

  private orders(): Order[] {
    const { aim, form, match, mission } = this;
    if (!aim && isAimed(form)) return [];
    const places = takes(form, "place") ? this.places : [];
    return this.units.map((unit, index) => {
      const fire = aim && this.firing ? missionFields(match, unit, aim, mission) : {};
      return orderFrom(form, unit, { ...this.values, ...places[index], ...fire }, this.then);
    });
  }

  private revise(): void {
    const { revision, mission } = this;
    const orders = this.orders().slice(0, this.pinned ? undefined : MOST_HOVERED);
    const notBefore = mission.method === "together" ? mission.notBefore : undefined;
    this.enquiry.want(this.aim && { orders, notBefore, revision });
    this.changed.emit();
  }

  private firstValue(blank: Blank): unknown {
    if (blank.shows) return shown(this.units[0] as Unit, blank) ?? undefined;
    if (blank.input === "unit") return this.candidates(blank)[0]?.id;
    if (blank.optional) return undefined;
    const empty: Fields = { switch: false, length: blank.least ?? 0, reactions: [] };
    return empty[blank.input];
  }
}
