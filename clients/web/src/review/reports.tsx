/** What a side's log said of the window on show, so far; for the truth, what every side's did. */

import { writeUp } from "../log/log";
import { LogPage } from "../log/log-list";
import type { Camera } from "../map/camera";
import { count } from "../match/words";
import { missedBy } from "./hindsight";
import type { Projector } from "./projector";

export function Reports({ projector, camera }: { projector: Projector; camera: Camera }) {
  const { archive, head, sides } = projector;
  const [from, to] = [archive.windowStart(head.turn), head.turn];
  return (
    <>
      {sides.map((side) => {
        const record = archive.side(side);
        const knowledge = record.at(to);
        const context = {
          knowledge,
          briefing: archive.briefing,
          name: (unit: number) => record.name(unit),
          type: (unit: number) => archive.briefing.types[record.roster.get(unit)?.type ?? ""],
          rounds: (missile: number) => record.launches.get(missile)?.rounds ?? 1,
        };
        const { entries } = writeUp(record.frames.slice(from, to + 1), context, []);
        return (
          <section key={side} aria-label={`${archive.whose(side)} log`}>
            <h3>{archive.sideName(side)}</h3>
            <p class="review-note">
              {count(knowledge.score, "point")} and {count(knowledge.units.size, "unit")}. It had
              missed {count(missedBy(archive, side, to).length, "enemy unit")}.
            </p>
            <div class="battle-log">
              {entries.length > 0 && <LogPage page={{ from, to, entries }} camera={camera} />}
            </div>
          </section>
        );
      })}
    </>
  );
}
