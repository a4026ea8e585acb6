/** The orders that leave a unit's plan standing and need a choice: reactions, towing and height. */

import { useState } from "preact/hooks";
import type { Match } from "../match/match";
import { REACTIONS, towedGun } from "../match/states";
import { phrase } from "../match/words";
import { METRE, type Unit } from "../protocol.gen";
import type { Desk } from "./desk";

const GUNS_OFFERED = 3;

interface Props {
  match: Match;
  desk: Desk;
  unit: Unit;
}

export function StandingOrders(props: Props) {
  const { desk, unit } = props;
  return (
    <>
      {desk.offers("tow") && <Towing {...props} />}
      {desk.offers("climb") && <Height key={unit.id} {...props} />}
      {desk.offers("react") && <Reactions {...props} />}
    </>
  );
}

function Reactions({ match, desk, unit }: Props) {
  return (
    <fieldset class="buttons choices">
      <legend>Reactions</legend>
      {match.typeOf(unit)?.reactions.map((reaction) => {
        const on = unit.reactions.includes(reaction);
        const others = unit.reactions.filter((other) => other !== reaction);
        const reactions = on ? others : [...others, reaction];
        return (
          <button
            type="button"
            key={reaction}
            aria-pressed={on}
            // The order replaces the whole set, so a second must wait for the first one's answer.
            aria-disabled={desk.sending}
            title={REACTIONS[reaction]?.text}
            onClick={() => desk.sending || desk.give({ kind: "react", unit: unit.id, reactions })}
          >
            {REACTIONS[reaction]?.label ?? phrase(reaction)}
          </button>
        );
      })}
    </fieldset>
  );
}

function Towing({ match, desk, unit }: Props) {
  const hitched = towedGun(unit, match.knowledge);
  const away = ({ x, y }: Unit) => Math.hypot(x - unit.x, y - unit.y);
  const guns = [...match.knowledge.units.values()]
    .filter((gun) => match.typeOf(gun)?.towed && gun.seat === unit.seat)
    .sort((a, b) => away(a) - away(b))
    .slice(0, GUNS_OFFERED);
  return (
    <div class="buttons">
      {hitched ? (
        <button type="button" onClick={() => desk.give({ kind: "tow", unit: unit.id })}>
          Unhitch {hitched.name}
        </button>
      ) : (
        guns.map(({ id, name }) => (
          <button
            type="button"
            key={id}
            onClick={() => desk.give({ kind: "tow", unit: unit.id, gun: id })}
          >
            Tow {name}
          </button>
        ))
      )}
    </div>
  );
}

function Height({ match, desk, unit }: Props) {
  const [metres, setMetres] = useState(String(Math.round(unit.climbing_to / METRE)));
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    void desk.give({ kind: "climb", unit: unit.id, z: Number(metres) * METRE });
  };
  return (
    <form class="buttons height" onSubmit={submit}>
      <label>
        Height in metres{" "}
        <input
          type="number"
          required
          min={0}
          max={(match.typeOf(unit)?.ceiling ?? 0) / METRE}
          value={metres}
          onInput={(event) => setMetres(event.currentTarget.value)}
        />
      </label>
      <button type="submit">Set height</button>
    </form>
  );
}
