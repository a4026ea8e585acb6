/** Asks the server what an order would do, no faster than its rate limit allows. */

import type { Forecast } from "../protocol.gen";
import type { Order } from "../wire";
import type { Match } from "./match";

const PAUSE_MS = 70;

export class Forecaster {
  private wanted: Order | null = null;
  private busy = false;

  constructor(
    private readonly match: Match,
    private readonly deliver: (order: Order, forecast: Forecast) => void,
  ) {}

  /** While one question is out, only the latest of those that follow is kept. */
  want(order: Order | null): void {
    this.wanted = order;
    if (!this.busy) void this.work();
  }

  private async work(): Promise<void> {
    this.busy = true;
    while (this.wanted) {
      const order = this.wanted;
      this.wanted = null;
      // A preview fails when the match has ended or the seat is gone, which the page says anyway.
      this.deliver(order, await this.ask(order).catch(() => ({})));
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    this.busy = false;
  }

  private async ask(order: Order): Promise<Forecast> {
    const [forecast = {}] = await this.match.preview([order]);
    if (order.kind !== "fire" || forecast.refusal?.code !== "danger_close") return forecast;
    // The player needs the odds and the blast circle to decide whether to take the risk.
    const [confirmed] = await this.match.preview([{ ...order, danger_close: true }]);
    return { ...forecast, ...confirmed };
  }
}
