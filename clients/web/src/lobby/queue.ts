/** Waiting in the server's queue for an opponent. */

import { isTransient, Link } from "../net/link";
import { type Seek, VERSION } from "../protocol.gen";

const RENEW_MS = 1500;

/**
 * Holds a place until there is a match or `signal` says to stop, through any loss of the line.
 * A match that was made just before the stop is still returned, since its other player is waiting.
 */
export async function seek(
  wish: Pick<Seek, "session" | "scenario" | "clock_ms">,
  signal: AbortSignal,
  onLine: (up: boolean) => void,
): Promise<{ match: string; seat: number } | null> {
  let link = new Link(null);
  let wake = () => {};
  signal.addEventListener("abort", () => wake());
  try {
    for (let id = 0; ; id++) {
      const stop = signal.aborted;
      try {
        const { match, seat } = await link.ask({ type: "seek", v: VERSION, ...wish, stop }, id);
        if (match !== null && seat !== null) {
          // Or the next search would be answered with this match again.
          await link.ask({ type: "seek", v: VERSION, ...wish, stop: true }, ++id).catch(() => {});
          return { match, seat };
        }
        onLine(true);
      } catch (error) {
        if (!isTransient(error)) throw error;
        onLine(false);
        link.close();
        link = new Link(null);
      }
      // A place that could not be given up lapses by itself.
      if (stop) return null;
      await new Promise<void>((resolve) => {
        wake = resolve;
        setTimeout(resolve, signal.aborted ? 0 : RENEW_MS);
      });
    }
  } finally {
    link.close();
  }
}
