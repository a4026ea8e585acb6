/** The order being written: the chosen unit, the tool in hand, its aim, and the server's forecast. */

import type { Match } from "../match/match";
import { reasonOf } from "../net/link";
import type { Contact, Forecast, Looked, Unit } from "../protocol.gen";
import { Signal } from "../signal";
import type { Order, Point } from "../wire";
import { Forecaster } from "./forecaster";
import {
  type Aim,
  fireOrders,
  type Mission,
  plainMission,
  pointsWanted,
  sharedTurn,
} from "./mission";

/** What needs a place on the map. */
export type Tool = "deploy" | "move" | "fire" | "look";

export interface View extends Looked {
  from: Point;
}

interface Options {
  then: boolean;
  patrol: boolean;
}

export class Desk {
  readonly changed = new Signal();
  readonly options: Options = { then: false, patrol: false };
  mission = plainMission();
  tool: Tool | null = null;
  aim: Aim | null = null;
  /** An aim for firing or looking stops following the pointer once it is clicked. */
  pinned = false;
  view: View | null = null;
  sending = false;
  private unitId: number | null = null;
  private window: number;
  private refused: string | null = null;
  private latest: { orders: Order[]; forecasts: Forecast[] } | null = null;
  private readonly forecaster: Forecaster;

  constructor(private readonly match: Match) {
    this.window = match.window;
    this.forecaster = new Forecaster(match, (orders, forecasts) => {
      this.latest = { orders, forecasts };
      this.changed.emit();
    });
    match.changed.listen(() => this.follow());
  }

  get unit(): Unit | undefined {
    return this.match.knowledge.units.get(this.unitId ?? -1);
  }

  /** One for each order of the draft. While the pointer moves, they may be for a place just left. */
  get forecasts(): Forecast[] {
    const first = this.latest?.orders[0];
    const fits = this.aim && first?.kind === this.tool && first.unit === this.unitId;
    return (fits && this.latest?.forecasts) || [];
  }

  get forecast(): Forecast {
    return this.forecasts[0] ?? {};
  }

  /** Why the draft cannot be given as it is, or why the last order was not. */
  get problem(): string | undefined {
    const refused = this.forecasts.filter(({ refusal }) => refusal);
    // Danger close comes with odds and can be confirmed, so any other refusal matters more.
    const worst = refused.find(({ fire }) => !fire) ?? refused[0];
    if (!worst?.refusal) return this.refused ?? undefined;
    return this.refusalText(this.latest?.orders[this.forecasts.indexOf(worst)], worst.refusal.text);
  }

  get dangerClose(): boolean {
    return this.forecasts.some(({ refusal }) => refusal?.code === "danger_close");
  }

  /** A mission is given only when the forecast on show is for that very mission. */
  get canFire(): boolean {
    const current = JSON.stringify(this.latest?.orders) === JSON.stringify(this.draft());
    const aimed = this.pinned && !pointsWanted(this.mission);
    return aimed && current && !this.sending && this.forecasts.every(({ fire }) => fire);
  }

  forecastFor(unit: number): Forecast {
    return this.forecasts.find((_, index) => this.latest?.orders[index]?.unit === unit) ?? {};
  }

  offers(kind: string): boolean {
    const kinds = this.unit ? this.match.ordersFor(this.unit) : [];
    return kind === "look" ? kinds.length > 0 : kinds.includes(kind);
  }

  select(unit: Unit | null): void {
    this.unitId = unit?.id ?? null;
    this.mission = plainMission();
    this.take(this.offers("deploy") ? "deploy" : null);
  }

  take(tool: Tool | null, then = false): void {
    this.tool = tool;
    this.aim = null;
    this.pinned = false;
    this.view = null;
    this.refused = null;
    this.mission.spread &&= [];
    this.set({ then, patrol: false });
    if (tool === "look" && this.unit) void this.look({ x: this.unit.x, y: this.unit.y });
  }

  plan(choices: Partial<Mission>): void {
    Object.assign(this.mission, choices);
    this.refused = null;
    this.revise();
  }

  set(options: Partial<Options>): void {
    Object.assign(this.options, options);
    this.revise();
  }

  hover(aim: Aim | null): void {
    if (!this.tool || this.pinned) return;
    this.aim = aim;
    this.revise();
  }

  /** Uses the tool at a place. `more` keeps the move tool in hand for another waypoint. */
  async point(aim: Aim, more = false): Promise<void> {
    if (this.tool === "look") return this.look(aim);
    if (this.tool === "fire") return this.pin(aim);
    this.aim = aim;
    this.refused = null;
    const [order] = this.draft();
    if (order?.kind !== "move") {
      if (order) await this.give(order);
      return;
    }
    // Set before the answer comes, so that a quick second click is a waypoint too.
    if (more) this.options.then = true;
    const given = await this.give(order);
    if (given && !more && this.tool === "move" && this.unitId === order.unit) this.take(null);
  }

  /** Starts a fire mission at a contact, if the chosen unit can fire. */
  target({ id, x, y }: Contact): void {
    if (!this.offers("fire")) return;
    if (this.tool !== "fire") this.take("fire", this.options.then);
    void this.point({ x, y, contact: id });
  }

  async fire(thenMove: boolean): Promise<void> {
    const { unitId, forecasts } = this;
    const timing = forecasts.length > 1 ? { impact_turn: sharedTurn(forecasts) } : {};
    const given = await this.give(
      ...this.draft().map((order) => ({ ...order, ...timing, danger_close: this.dangerClose })),
    );
    if (given && this.unitId === unitId) this.take(thenMove ? "move" : null, thenMove);
  }

  /** Puts the tool down too, so that the next window does not open on a stray order. */
  toggleReady(): void {
    this.take(null);
    void this.match.setReady(!this.match.ready);
  }

  /** Gives an order that needs no place, and puts the tool down. */
  async order(order: Order): Promise<void> {
    this.take(null);
    await this.give(order);
  }

  /** Gives orders, and leaves the tool in hand. */
  async give(...orders: Order[]): Promise<boolean> {
    const { unitId } = this;
    this.sending = true;
    this.refused = null;
    this.changed.emit();
    const outcome = await this.match.give(orders);
    this.sending = false;
    if (typeof outcome === "object" && this.unitId === unitId) {
      this.refused = this.refusalText(orders[outcome.index], outcome.text);
    }
    this.changed.emit();
    return outcome === true;
  }

  /** A refusal says whose it is when it is another gun's. */
  private refusalText(order: Order | undefined, text: string): string {
    const other = order?.unit !== this.unitId && this.match.knowledge.units.get(order?.unit ?? -1);
    return other && !text.includes(other.name) ? `${other.name}: ${text}` : text;
  }

  /** Clicks fill a spread that lacks points, and otherwise start the aim afresh. */
  private pin(aim: Aim): void {
    const { spread } = this.mission;
    if (spread && this.pinned && pointsWanted(this.mission)) {
      this.plan({ spread: [...spread, { x: aim.x, y: aim.y }] });
      return;
    }
    this.aim = aim;
    this.pinned = true;
    this.plan({ spread: spread && [] });
  }

  private async look(from: Point): Promise<void> {
    this.aim = from;
    this.pinned = true;
    const answer = await this.match.look(this.unitId ?? -1, from).catch(reasonOf);
    if (this.aim !== from) return;
    this.view = typeof answer === "string" ? null : { ...answer, from };
    this.refused = typeof answer === "string" ? answer : null;
    this.changed.emit();
  }

  private draft(): Order[] {
    const { aim, unit } = this;
    if (!aim || !unit) return [];
    const { x, y } = aim;
    const { then, patrol } = this.options;
    switch (this.tool) {
      case "deploy":
        return [{ kind: "deploy", unit: unit.id, x, y }];
      case "move":
        return [{ kind: "move", unit: unit.id, x, y, patrol, then }];
      case "fire":
        return fireOrders(this.match, unit, aim, this.mission, then);
      default:
        return [];
    }
  }

  private revise(): void {
    this.forecaster.want(this.draft());
    this.changed.emit();
  }

  /** A new window can take away the unit or its tool, and it dates the forecast. */
  private follow(): void {
    if (this.window === this.match.window) return;
    this.window = this.match.window;
    this.latest = null;
    this.refused = null;
    if (this.tool && this.offers(this.tool)) this.revise();
    else this.take(null);
  }
}
