/** Sends any number of orders in as few messages as the server's limits allow. */

import type { Forecast } from "../protocol.gen";
import type { Order } from "../wire";

/** The most previews or timetables that one message can ask for. */
export const MOST_ASKED = 32;

/** Orders that find a message's route-finding used up go again in the next. */
export async function inBatches(
  orders: Order[],
  size: number,
  send: (batch: Order[]) => Promise<Forecast[]>,
): Promise<Forecast[]> {
  const outcomes: Forecast[] = [];
  const waiting = [...orders.entries()];
  while (waiting.length) {
    const batch = waiting.splice(0, size);
    const answers = await send(batch.map(([, order]) => order));
    batch.forEach((entry, place) => {
      const answer = answers[place] ?? {};
      if (place > 0 && answer.refusal?.code === "too_much_routing") waiting.push(entry);
      else outcomes[entry[0]] = answer;
    });
  }
  return outcomes;
}
