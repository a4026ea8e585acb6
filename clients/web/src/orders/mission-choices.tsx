/** How a mission is fired: with what, in which way, how many rounds, and with which other guns. */

import type { Match } from "../match/match";
import { count, munitionTitle } from "../match/words";
import type { Unit, WeaponBrief } from "../protocol.gen";
import { Check } from "../ui/check";
import type { Desk } from "./desk";
import { type Method, plainMission, possiblePartners } from "./mission";

const ROUNDS = [1, 2, 3, 5, 10];

interface Props {
  match: Match;
  desk: Desk;
  unit: Unit;
  weapon: WeaponBrief;
}

export function MissionChoices(props: Props) {
  const { desk, weapon } = props;
  const { method, rounds, spread } = desk.mission;
  const timed = method === "together";
  const counts = timed ? Array.from({ length: weapon.together }, (_, index) => index + 1) : ROUNDS;
  return (
    <>
      <Weapons {...props} />
      <Munitions {...props} />
      <Methods {...props} />
      <fieldset class="buttons choices">
        <legend>Rounds</legend>
        {counts.map((each) => (
          <button
            type="button"
            key={each}
            aria-label={count(each, "round")}
            aria-pressed={each === rounds}
            onClick={() => desk.plan({ rounds: each, spread: spread?.slice(0, each - 1) ?? null })}
          >
            {each}
          </button>
        ))}
      </fieldset>
      {timed && <Partners {...props} />}
      {timed && rounds > 1 && (
        <Check
          label="Aim each round separately"
          on={spread !== null}
          set={(on) => desk.plan({ spread: on ? [] : null })}
        />
      )}
    </>
  );
}

function Weapons({ match, desk, unit }: Props) {
  const weapons = match.typeOf(unit)?.weapons ?? [];
  return weapons.length < 2 ? null : (
    <select
      aria-label="Weapon"
      value={desk.mission.mount}
      onChange={(event) =>
        desk.plan({ ...plainMission(), mount: Number(event.currentTarget.value) })
      }
    >
      {weapons.map(({ title }, mount) => (
        <option key={mount} value={mount}>
          {title}
        </option>
      ))}
    </select>
  );
}

function Munitions({ match: { briefing }, desk, unit, weapon }: Props) {
  const { mount, munition } = desk.mission;
  const stock = unit.mounts[mount]?.[2] ?? [];
  return (
    <div class="munition">
      <select
        aria-label="Munition"
        value={munition}
        onChange={(event) => desk.plan({ munition: Number(event.currentTarget.value) })}
      >
        {weapon.munitions.map((key, index) =>
          stock[index] || index === munition ? (
            <option key={key} value={index}>
              {munitionTitle(key, briefing)} ({stock[index]})
            </option>
          ) : null,
        )}
      </select>
      <small>{briefing.munitions[weapon.munitions[munition] ?? ""]?.text}</small>
    </div>
  );
}

function Methods({ desk, weapon }: Props) {
  const all: [Method, string, string, number][] = [
    ["indirect", "In turn", "Indirect fire, one round after another.", weapon.max_range],
    ["together", "Together", "Time on target: the rounds land on one turn.", weapon.together],
    ["direct", "Direct", "Needs a clear line, and no emplacing.", weapon.direct_range],
  ];
  const methods = all.filter(([, , , able]) => able > 0);
  const choose = (method: Method) => {
    const { rounds } = desk.mission;
    const offered = method === "together" ? rounds <= weapon.together : ROUNDS.includes(rounds);
    desk.plan({ method, rounds: offered ? rounds : 1, spread: null, partners: [] });
  };
  return methods.length < 2 ? null : (
    <fieldset class="buttons choices">
      <legend>Method</legend>
      {methods.map(([method, label, text]) => (
        <button
          type="button"
          key={method}
          title={text}
          aria-pressed={method === desk.mission.method}
          onClick={() => choose(method)}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}

function Partners({ match, desk, unit }: Props) {
  const { partners } = desk.mission;
  const guns = possiblePartners(match, unit);
  return guns.length === 0 ? null : (
    <fieldset class="buttons choices">
      <legend>With</legend>
      {guns.map(({ id, name }) => {
        const on = partners.includes(id);
        const others = partners.filter((other) => other !== id);
        const chance = desk.forecastFor(id).fire?.chance;
        return (
          <button
            type="button"
            key={id}
            aria-pressed={on}
            onClick={() => desk.plan({ partners: on ? others : [...others, id] })}
          >
            {name} {on && chance !== undefined && <small>{chance}%</small>}
          </button>
        );
      })}
    </fieldset>
  );
}
