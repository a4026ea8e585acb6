/** What the server says that orders would do. */

import type { Match } from "../match/match";
import type { Forecast } from "../protocol.gen";
import type { Order } from "../wire";
import { inBatches, MOST_ASKED } from "./batches";

export interface Outlook {
  /** By `slot`. One with both odds and a refusal is danger close, and can be confirmed. */
  forecasts: Map<string, Forecast>;
  /** For rounds that land together: the first turn that every able gun can make, and the one set. */
  timing?: { earliest: number; impact: number };
}

/** A unit can be asked about once for each of its mounts. */
export function slot({ unit, mount }: { unit: number; mount?: number | undefined }): string {
  return `${unit} ${mount}`;
}

export async function forecast(
  match: Match,
  orders: Order[],
  jointly = false,
): Promise<Forecast[]> {
  const ask = (all: Order[]) =>
    inBatches(all, MOST_ASKED, (batch) => match.preview(batch, jointly));
  const forecasts = await ask(orders);
  // The player needs the odds and the blast to decide whether to take the risk.
  const risky = orders.filter((_, index) => forecasts[index]?.refusal?.code === "danger_close");
  const confirmed = await ask(risky.map((order) => ({ ...order, danger_close: true })));
  return orders.map((order, index) => ({
    ...forecasts[index],
    ...confirmed[risky.indexOf(order)],
  }));
}

/** With `notBefore`, the orders are timed to land on one turn: that one, or the first possible. */
export async function outlook(
  match: Match,
  orders: Order[],
  chosen: string[],
  notBefore?: number,
): Promise<Outlook> {
  const bySlot = async (some: Order[], jointly = false) =>
    (await forecast(match, some, jointly)).map(
      (each, index) => [slot(some[index] as Order), each] as const,
    );
  const forecasts = new Map(await bySlot(orders));
  const firing = orders.filter((o) => chosen.includes(slot(o)) && forecasts.get(slot(o))?.fire);
  const crowded = firing.filter((one) => firing.some((o) => o !== one && o.unit === one.unit));
  for (const [key, joint] of await bySlot(crowded, true)) forecasts.set(key, joint);
  const landing = (order: Order) => forecasts.get(slot(order))?.fire?.impact_turn ?? 0;
  const earliest = Math.max(...orders.map(landing));
  if (notBefore === undefined || !earliest) return { forecasts };
  const impact = Math.max(earliest, notBefore);
  const early = orders.filter((order) => landing(order) && landing(order) < impact);
  const timed = await bySlot(early.map((order) => ({ ...order, impact_turn: impact })));
  return { forecasts: new Map([...forecasts, ...timed]), timing: { earliest, impact } };
}
