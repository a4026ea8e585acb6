/** Asks the server what orders would do, no faster than its rate limit allows. */

import type { Match } from "../match/match";
import type { Forecast } from "../protocol.gen";
import type { Order } from "../wire";

const PAUSE_MS = 70;

export class Forecaster {
  private wanted: Order[] = [];
  private busy = false;

  constructor(
    private readonly match: Match,
    private readonly deliver: (orders: Order[], forecasts: Forecast[]) => void,
  ) {}

  /** While one question is out, only the latest of those that follow is kept. */
  want(orders: Order[]): void {
    this.wanted = orders;
    if (!this.busy) void this.work();
  }

  private async work(): Promise<void> {
    this.busy = true;
    while (this.wanted.length) {
      const orders = this.wanted;
      this.wanted = [];
      // A preview fails when the match has ended or the seat is gone, which the page says anyway.
      this.deliver(orders, await this.ask(orders).catch(() => orders.map(() => ({}))));
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    this.busy = false;
  }

  private async ask(orders: Order[]): Promise<Forecast[]> {
    const forecasts = await this.match.preview(orders);
    if (!forecasts.some(({ refusal }) => refusal?.code === "danger_close")) return forecasts;
    // The player needs the odds and the blast circle to decide whether to take the risk.
    const confirmed = await this.match.preview(
      orders.map((order) => ({ ...order, danger_close: true })),
    );
    return forecasts.map((forecast, index) => ({ ...forecast, ...confirmed[index] }));
  }
}
