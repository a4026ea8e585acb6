/** Opening a websocket through a balancer that may hand it to a stalled node. */

const PATIENCE_MS = 20_000;
const SHORTEST_TRY_MS = 750; // any less, and the attempts swamp a recovering node
const FIRST_TRY_MS = 1500;
const QUICK_TRIES = 4;
const SPARE_KEPT_MS = 2000;

let handshakesMs: number[] = [];
const spares = new Map<string, WebSocket>();

/**
 * Gives null if it is refused. A browser opens one socket to a host at a time, so attempts cannot
 * overlap: each gets about twice as long as this link has needed, and the later ones much more.
 */
export async function dial(url: string, stop: AbortSignal): Promise<WebSocket | null> {
  const spare = spares.get(url);
  spares.delete(url);
  if (spare?.readyState === WebSocket.OPEN) return spare;
  const giveUp = performance.now() + PATIENCE_MS;
  const usualMs = handshakesMs.length ? 2 * Math.min(...handshakesMs) : FIRST_TRY_MS;
  let limitMs = Math.max(SHORTEST_TRY_MS, usualMs);
  for (let tries = 1; !stop.aborted && performance.now() < giveUp; tries++) {
    const outcome = await attempt(url, limitMs, stop);
    if (outcome !== "slow") return outcome;
    if (tries >= QUICK_TRIES || limitMs >= FIRST_TRY_MS) limitMs *= 2;
  }
  return null;
}

/** The next `dial` gets this socket, if it comes soon. */
export function keepSpare(url: string, socket: WebSocket): void {
  spares.get(url)?.close();
  spares.set(url, socket);
  setTimeout(() => {
    if (spares.get(url) === socket && spares.delete(url)) socket.close();
  }, SPARE_KEPT_MS);
}

function attempt(url: string, limitMs: number, stop: AbortSignal) {
  return new Promise<WebSocket | null | "slow">((resolve) => {
    const began = performance.now();
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    const settle = (outcome: WebSocket | null | "slow") => {
      clearTimeout(timer);
      stop.removeEventListener("abort", fail);
      socket.onopen = socket.onclose = null;
      if (outcome !== socket) socket.close();
      resolve(outcome);
    };
    const fail = () => settle(null);
    const timer = setTimeout(() => {
      if (socket.readyState === WebSocket.CONNECTING) settle("slow");
    }, limitMs);
    stop.addEventListener("abort", fail);
    socket.onclose = fail;
    socket.onopen = () => {
      handshakesMs = [...handshakesMs.slice(-2), performance.now() - began];
      settle(socket);
    };
  });
}

/** Waits longer after each failure, at random, so that clients do not all return at once. */
export function backoff(failures: number): Promise<void> {
  // The first sixteen take about 5 s, by when another node has a dead one's matches.
  const ceiling = failures < 16 ? Math.min(500, 60 * 2 ** failures) : 3000;
  return new Promise((resolve) => setTimeout(resolve, ceiling * (0.5 + Math.random() / 2)));
}
