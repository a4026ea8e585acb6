/** What the line-of-sight tool has found, in words. */

import { gridReference, KILOMETRE } from "../match/words";
import type { DeskProps } from "./controls";
import type { Lookout } from "./lookout";
import { PlaceField } from "./place-field";

export function LookForm({ match, lookout }: DeskProps & { lookout: Lookout }) {
  const { view, reading, unit } = lookout;
  const squares = view?.visible.reduce((sum, seen) => sum + seen, 0) ?? 0;
  return (
    <>
      <PlaceField named={match.briefing.objectives} use={(place) => lookout.lookFrom(place)} />
      {view && (
        <>
          <p>
            From {gridReference(view.from)} {unit?.name ?? "someone standing"} would see{" "}
            {(squares * (view.step / KILOMETRE) ** 2).toFixed(1)} km².
          </p>
          <p class="reading" data-testid="reading">
            {reading?.text ?? "Point at a place, or hold a finger on it, to measure."}
          </p>
        </>
      )}
      <small>A still vehicle would be seen inside the violet outline.</small>
    </>
  );
}
