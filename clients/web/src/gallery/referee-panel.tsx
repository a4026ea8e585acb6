/** The referee's tab: the open seats' invites, the tools, the docket, and who is here and ready. */

import { useEffect } from "preact/hooks";
import { Rematch } from "../lobby/rematch";
import { broadcastText, gridReference } from "../match/words";
import { watchLink } from "../route";
import { useKeys, useSignal, useTask } from "../ui/hooks";
import { InviteLink, LinkField } from "../ui/invite-link";
import { Occupant } from "../ui/occupant";
import { Problem } from "../ui/sheet";
import { ActTools } from "./act-tools";
import type { Bench } from "./bench";
import { Docket } from "./docket";
import type { Gallery } from "./gallery";
import type { Picked, Picker } from "./picker";
import { Rulings } from "./rulings";

// A survey's cost grows with the units, and it must leave the seat some of its allowance.
const SURVEY_MS = 1500;
const SURVEY_MS_A_UNIT = 25;

interface Props {
  gallery: Gallery;
  bench: Bench;
  picker: Picker;
}

export function RefereePanel(props: Props) {
  const { gallery, bench, picker } = props;
  useSignal(picker.changed);
  useKeys({ escape: () => (picker.aiming ? picker.aim(null) : picker.pick(null)) });
  const { archive, seats, result } = gallery;
  const open = result ? [] : seats.filter(({ role, name }) => role === "player" && name === null);
  return (
    <div class="referee-panel">
      {open.length > 0 && (
        <section aria-label="Open seats">
          <h3>Open seats</h3>
          {open.map(({ seat, side }) => (
            <InviteLink
              key={seat}
              match={gallery}
              seat={seat}
              label={`Send this link to whoever plays ${archive.sideName(side ?? -1)}`}
            />
          ))}
        </section>
      )}
      {!result && <ActTools {...props} />}
      {!picker.aiming && <PickedUnit key={picker.picked?.unit.id} {...props} />}
      {!result && <Docket {...{ bench, archive }} />}
      {!result && <Rulings {...props} />}
      <section aria-label="Everyone here">
        <h3>Everyone here</h3>
        <ul class="ruled">
          {seats.map((seat) => (
            <Occupant key={seat.seat} match={gallery} seat={seat} />
          ))}
        </ul>
        {result && !gallery.rematch && <Rematch match={gallery} />}
        {gallery.broadcast && !result && (
          <LinkField link={watchLink(gallery.id)} label={broadcastText(gallery.broadcast)} />
        )}
      </section>
    </div>
  );
}

function PickedUnit({ gallery, bench, picker }: Props) {
  const task = useTask();
  const { picked } = picker;
  const remove = ({ side, unit }: Picked) =>
    task.run(async () => {
      await bench.act({ kind: "remove", side, unit: unit.id });
      picker.pick(null);
    });
  return (
    <section aria-label="Picked unit">
      <h3>Picked unit</h3>
      {picked ? (
        <p class="buttons">
          <span>
            <b>
              {gallery.archive.whose(picked.side)} <bdi>{picked.unit.name}</bdi>
            </b>{" "}
            at {gridReference(picked.unit)}
          </span>
          {!gallery.result && (
            <button type="button" onClick={() => remove(picked)}>
              Remove
            </button>
          )}
        </p>
      ) : (
        <p>
          <small>Pick a unit of any side on the map.</small>
        </p>
      )}
      <Problem text={task.error} />
    </section>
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
