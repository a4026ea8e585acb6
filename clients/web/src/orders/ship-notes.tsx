/** A ship's or a mine's figures: an own one's, or those of an enemy that has been identified. */

import { fuseText } from "../match/ships";
import { capital } from "../match/words";
import type { TypeBrief, Unit } from "../protocol.gen";

export function ShipNotes({ type, unit }: { type: TypeBrief | undefined; unit?: Unit }) {
  if (!type?.ship) return null;
  const { size, defense, hardness } = type.ship;
  const points = type.minefield ? "stamina" : "structure";
  return (
    <p class="going" data-testid="ship">
      <span>
        {unit
          ? `${unit[points]} of ${type[points]} hit points`
          : `${type[points]} hit points when whole`}
      </span>{" "}
      <small>
        Defense {defense} · hardness {hardness}
        {!type.minefield && ` · ${size}`}
      </small>{" "}
      {unit?.fuse && <small class="owed">{capital(fuseText(unit.fuse))}.</small>}
    </p>
  );
}
