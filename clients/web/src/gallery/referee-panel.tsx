/** The referee's tab: who is here and ready, the open seats' invites, and the picked unit. */

import { useEffect } from "preact/hooks";
import { Rematch } from "../lobby/rematch";
import { broadcastText, gridReference } from "../match/words";
import type { Projector } from "../review/projector";
import { watchLink } from "../route";
import { useKeys, useSignal } from "../ui/hooks";
import { InviteLink, LinkField } from "../ui/invite-link";
import { Occupant } from "../ui/occupant";
import type { Gallery } from "./gallery";
import type { Picker } from "./picker";

// A survey's cost grows with the units, and it must leave the seat some of its allowance.
const SURVEY_MS = 1500;
const SURVEY_MS_A_UNIT = 25;

interface Props {
  gallery: Gallery;
  projector: Projector;
  picker: Picker;
}

export function RefereePanel({ gallery, projector, picker }: Props) {
  useSignal(picker.changed);
  useKeys({ escape: () => (picker.aiming ? picker.aim(null) : picker.pick(null)) });
  const { archive, seats, result } = gallery;
  const { picked } = picker;
  const open = result ? [] : seats.filter(({ role, name }) => role === "player" && name === null);
  return (
    <div class="referee-panel">
      <section aria-label="Everyone here">
        <h3>Everyone here</h3>
        <ul class="ruled">
          {seats.map((seat) => (
            <Occupant key={seat.seat} match={gallery} seat={seat} />
          ))}
        </ul>
        {open.map(({ seat, side }) => (
          <InviteLink
            key={seat}
            match={gallery}
            seat={seat}
            label={`Send this link to whoever plays ${archive.sideName(side ?? -1)}`}
          />
        ))}
        {result && <Rematch match={gallery} />}
        {gallery.broadcast && !result && (
          <LinkField link={watchLink(gallery.id)} label={broadcastText(gallery.broadcast)} />
        )}
      </section>
      <section aria-label="Picked unit">
        <h3>Picked unit</h3>
        {picked ? (
          <p>
            <b>
              {projector.archive.whose(picked.side)} <bdi>{picked.unit.name}</bdi>
            </b>{" "}
            at {gridReference(picked.unit)}
          </p>
        ) : (
          <p>
            <small>Pick a unit of any side on the map.</small>
          </p>
        )}
      </section>
    </div>
  );
}

/** Units move during deployment, and no message says so. */
export function useDeployment(gallery: Gallery): void {
  const deploying = gallery.seat !== null && gallery.shown === 0;
  useEffect(() => {
    if (!deploying) return;
    let timer: number | undefined;
    let stopped = false;
    const wait = () => {
      if (stopped) return;
      const units = gallery.archive.sides.reduce((sum, side) => sum + side.at(0).units.size, 0);
      const look = () => gallery.survey().then(wait, () => {});
      timer = setTimeout(look, Math.max(SURVEY_MS, units * SURVEY_MS_A_UNIT));
    };
    wait();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [deploying]);
}
