/** How far a soldier has got towards the stance that it was told to take. */

import { capital, compass, count } from "../match/words";
import type { Unit } from "../protocol.gen";

export function DrillNotes({ unit }: { unit: Unit }) {
  if (!unit.drill) return null;
  const [posture, sighted, lowGas, cocked, aimed, insert, spares] = unit.drill;
  const reached = [
    capital(posture),
    `facing ${compass(unit.heading)}`,
    sighted && "sights up",
    lowGas && "low gas",
    !cocked && "not cocked",
    aimed > 0 && `aimed for ${count(aimed, "action")}`,
  ].filter(Boolean);
  const owed = [
    unit.posture !== posture && unit.posture,
    unit.running.includes("sights") && !sighted && "sights up",
    unit.running.includes("low-gas") !== lowGas && (lowGas ? "full gas" : "low gas"),
  ].filter(Boolean);
  return (
    <p class="going" data-testid="drill">
      {reached.join(", ")}{" "}
      {owed.length > 0 && <small class="owed">Still to do: {owed.join(", ")}</small>}{" "}
      {insert + spares > 0 && (
        <small class={insert ? undefined : "ailing"}>
          Insert {insert ? `good for ${count(insert, "round")}` : "worn out"},{" "}
          {count(spares, "spare")}
        </small>
      )}
    </p>
  );
}
