/** Takes orders to the server and takes them back, and keeps what was refused. */

import type { Match } from "../match/match";
import { nameList } from "../match/words";
import { reasonOf } from "../net/link";
import type { Forecast } from "../protocol.gen";
import type { Signal } from "../signal";
import type { Order } from "../wire";
import { inBatches } from "./batches";

// Few enough that the longest missions still fit in one message.
const BATCH = 96;
const PASSING = ["target_wrecked", "no_line"];

/** One act of the player's. It can take several messages. */
interface Errand {
  text: string;
}

export class Courier {
  /** Why each unit's last order was refused, or its mission given up. */
  refusals = new Map<number, string>();
  /** What was last given or taken back. */
  notice = "";
  /** Resolves when the last errand is over. */
  done: Promise<unknown> = Promise.resolve();
  private out = 0;
  /** By the number of messages that could be undone before each. A reload leaves gaps. */
  private errands: (Errand | undefined)[] = [];

  constructor(
    private readonly match: Match,
    private readonly changed: Signal,
  ) {
    this.openWindow();
  }

  get busy(): boolean {
    return this.out > 0;
  }

  /** Resolves with whether any of the orders stands. */
  give(title: string, orders: Order[]): Promise<boolean> {
    return this.run(() => this.deliver(title, orders));
  }

  undo(): void {
    void this.run(() => this.recall(), this.done);
  }

  dismiss(): void {
    this.refusals = new Map();
    this.changed.emit();
  }

  openWindow(): void {
    this.errands = [];
    this.notice = "";
    this.refusals = new Map();
    for (const event of this.match.recent) {
      if (event[0] !== "aborted") continue;
      const unit = this.match.knowledge.units.get(event[1]);
      // In a running fight, targets come and go all the time.
      if (unit && this.match.typeOf(unit)?.engages && PASSING.includes(event[2])) continue;
      this.refusals.set(event[1], `Mission given up. ${event[3]}`);
    }
  }

  private run<T>(errand: () => Promise<T>, after?: Promise<unknown>): Promise<T> {
    this.out++;
    const outcome = (after ? after.then(errand) : errand()).finally(() => {
      this.out--;
      this.changed.emit();
    });
    this.done = outcome;
    this.changed.emit();
    return outcome;
  }

  private async deliver(title: string, orders: Order[]): Promise<boolean> {
    const { match } = this;
    const { ready } = match;
    // Otherwise the window could close half-way through the player's second thoughts.
    if (ready) void match.setReady(false);
    const errand = { text: `${title} (refused)` };
    let outcomes: Forecast[];
    try {
      outcomes = await inBatches(orders, BATCH, (batch) => this.send(batch, errand));
    } catch (error) {
      this.refusals = new Map(orders.map(({ unit }) => [unit, reasonOf(error)]));
      return false;
    }
    const given: number[] = [];
    this.refusals = new Map(this.refusals);
    for (const { unit } of orders) this.refusals.delete(unit);
    for (const [index, { unit }] of orders.entries()) {
      const refusal = outcomes[index]?.refusal;
      if (refusal) this.refusals.set(unit, refusal.text);
      else if (!given.includes(unit)) given.push(unit);
    }
    if (given.length) errand.text = `${title} for ${this.names(given)}`;
    const again = ready ? "Press Ready again when you have finished." : "";
    this.notice = given.length ? `Given: ${errand.text}. ${again}` : again;
    return given.length > 0;
  }

  private async send(orders: Order[], errand: Errand): Promise<Forecast[]> {
    const { match } = this;
    const before = match.undoable;
    const refused = await match.giveAll(orders);
    if (!refused) throw new Error(match.trouble ?? "The order was not taken.");
    if (match.undoable > before) this.errands[match.undoable - 1] = errand;
    return orders.map((_, place) => ({ refusal: refused.find(({ index }) => index === place) }));
  }

  private async recall(): Promise<void> {
    const { match } = this;
    const last = () => this.errands[match.undoable - 1];
    if (!match.undoable) {
      this.notice = "There is nothing to take back.";
      return;
    }
    const errand = last();
    let units: number[];
    do {
      const before = match.undoable;
      units = await match.undo();
      if (match.undoable >= before) return;
    } while (errand && last() === errand);
    this.refusals = new Map();
    const whose = units.length ? ` for ${this.names(units)}` : "";
    this.notice = `Taken back: ${errand?.text ?? `the last order${whose}`}.`;
  }

  private names(ids: number[]): string {
    return nameList(ids.flatMap((id) => this.match.knowledge.units.get(id) ?? []));
  }
}
