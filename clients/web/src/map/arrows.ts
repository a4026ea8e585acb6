/** The arrow keys: one step for a press, and then a steady run while they are held. */

import type { Pixel } from "./view";

const WAYS: Record<string, Pixel> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const STEP_MS = 16;
const HOLD_MS = 180;
// These have their own use for the arrows.
const BUSY = `dialog[open], :is(select, textarea, input:not([type=checkbox]), [role=tab],
  [role=slider], [role=radio], .map-key):focus`;

/** `move` is given a direction times a number of steps, and whether Shift is held. */
export function watchArrows(move: (steps: Pixel, fine: boolean) => void, signal: AbortSignal) {
  const held = new Set<Pixel>();
  let fine = false;
  let frame = 0;

  const run = (start: number, last: number) => {
    const now = performance.now();
    const steps = (Math.min(50, now - last) / STEP_MS) * Math.min(1, (now - start - HOLD_MS) / 200);
    const sum = (axis: "x" | "y") => [...held].reduce((total, way) => total + way[axis], 0);
    if (held.size && steps > 0) move({ x: sum("x") * steps, y: sum("y") * steps }, fine);
    frame = held.size && !signal.aborted ? requestAnimationFrame(() => run(start, now)) : 0;
  };
  const press = (event: KeyboardEvent) => {
    const way = WAYS[event.key];
    fine = event.shiftKey;
    const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (!way || taken || document.querySelector(BUSY)) return;
    event.preventDefault();
    if (held.has(way)) return;
    if (!held.size) cancelAnimationFrame(frame);
    if (!held.size) frame = requestAnimationFrame((now) => run(now, now));
    held.add(way);
    move(way, fine);
  };
  const release = (event: KeyboardEvent) => {
    fine = event.shiftKey;
    held.delete(WAYS[event.key] as Pixel);
  };
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", release, { signal });
  addEventListener("blur", () => held.clear(), { signal });
}
