/** The order being written: the chosen unit, the tool in hand, its aim, and the server's forecast. */

import type { Contact, Forecast, Refusal, Unit } from "../protocol.gen";
import { Signal } from "../signal";
import type { Order, Point } from "../wire";
import { Forecaster } from "./forecaster";
import type { Match } from "./match";

/** The orders that need a place on the map. */
export type Tool = "deploy" | "move" | "fire";

export interface Aim extends Point {
  contact?: number;
}

interface Options {
  then: boolean;
  patrol: boolean;
  rounds: number;
  mount: number;
}

export class Desk {
  readonly changed = new Signal();
  readonly options: Options = { then: false, patrol: false, rounds: 1, mount: 0 };
  tool: Tool | null = null;
  aim: Aim | null = null;
  /** A fire mission's aim stops following the pointer once it is clicked. */
  pinned = false;
  private unitId: number | null = null;
  private window: number;
  private refused: Refusal | null = null;
  private latest: { order: Order; forecast: Forecast } | null = null;
  private sending = false;
  private readonly forecaster: Forecaster;

  constructor(private readonly match: Match) {
    this.window = match.window;
    this.forecaster = new Forecaster(match, (order, forecast) => {
      this.latest = { order, forecast };
      this.changed.emit();
    });
    match.changed.listen(() => this.follow());
  }

  get unit(): Unit | undefined {
    return this.match.knowledge.units.get(this.unitId ?? -1);
  }

  /** While the pointer moves, this may be for a place that it has just left. */
  get forecast(): Forecast {
    const { latest } = this;
    const fits = this.aim && latest?.order.kind === this.tool && latest.order.unit === this.unitId;
    return fits ? latest.forecast : {};
  }

  get refusal(): Refusal | undefined {
    return this.forecast.refusal ?? this.refused ?? undefined;
  }

  get dangerClose(): boolean {
    return this.refusal?.code === "danger_close";
  }

  /** A mission is given only when the forecast on show is for that very mission. */
  get canFire(): boolean {
    const current = JSON.stringify(this.latest?.order) === JSON.stringify(this.draft());
    return this.pinned && current && !this.sending && this.forecast.fire !== undefined;
  }

  offers(kind: string): boolean {
    return this.unit !== undefined && this.match.ordersFor(this.unit).includes(kind);
  }

  select(unit: Unit | null): void {
    this.unitId = unit?.id ?? null;
    this.options.mount = 0;
    this.take(this.offers("deploy") ? "deploy" : null);
  }

  take(tool: Tool | null, then = false): void {
    this.tool = tool;
    this.aim = null;
    this.pinned = false;
    this.refused = null;
    this.set({ then, patrol: false });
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
    this.aim = aim;
    this.refused = null;
    if (this.tool === "fire") {
      this.pinned = true;
      this.revise();
      return;
    }
    const order = this.draft();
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
    const order = this.draft();
    if (order?.kind !== "fire") return;
    const given = await this.give({ ...order, danger_close: this.dangerClose });
    if (given && this.unitId === order.unit) this.take(thenMove ? "move" : null, thenMove);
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

  private async give(order: Order): Promise<boolean> {
    this.sending = true;
    this.changed.emit();
    const outcome = await this.match.give(order);
    this.sending = false;
    if (typeof outcome === "object" && this.unitId === order.unit) this.refused = outcome;
    this.changed.emit();
    return outcome === true;
  }

  private draft(): Order | null {
    if (!this.aim || this.unitId === null) return null;
    const unit = this.unitId;
    const { x, y, contact } = this.aim;
    const { then, patrol, rounds, mount } = this.options;
    switch (this.tool) {
      case "deploy":
        return { kind: "deploy", unit, x, y };
      case "move":
        return { kind: "move", unit, x, y, patrol, then };
      case "fire": {
        const target = contact === undefined ? { x, y } : { contact };
        return { kind: "fire", unit, ...target, rounds, mount, then };
      }
      default:
        return null;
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
