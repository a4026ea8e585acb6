/** The acts that wait for the open window to resolve: as a list, and on the map. */

import type { Pen } from "../map/pen";
import type { Archive } from "../review/archive";
import { actText, drawFigment, drawNote, placeOf } from "../review/deeds";
import { useTask } from "../ui/hooks";
import { Problem } from "../ui/sheet";
import type { Bench } from "./bench";

export function Docket({ bench, archive }: { bench: Bench; archive: Archive }) {
  const task = useTask();
  return (
    <section aria-label="Waiting acts">
      <h3>When this window resolves</h3>
      <Problem text={task.error} />
      <ul class="ruled" aria-live="polite">
        {bench.docket.length === 0 && (
          <li>
            <small>No act is waiting.</small>
          </li>
        )}
        {bench.docket.map(({ id, act }) => (
          <li key={id}>
            <span>{actText(archive, act, archive.lastTurn)}</span>
            <button type="button" onClick={() => task.run(() => bench.retract(id))}>
              Take back
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** `viewer` is the side whose units are drawn as friends. */
export function drawDocket(pen: Pen, bench: Bench, archive: Archive, viewer: number): void {
  for (const { act } of bench.docket) {
    const side = archive.sideName(act.side);
    if (act.kind === "remove") {
      const place = placeOf(archive, act, archive.lastTurn);
      if (place) drawNote(pen, place, "To be removed");
    } else if (act.kind === "place") {
      drawFigment(pen, archive, act, act.side !== viewer, `To be placed for ${side}`);
    } else drawFigment(pen, archive, act, act.seems !== viewer, `To deceive ${side}`);
  }
}
