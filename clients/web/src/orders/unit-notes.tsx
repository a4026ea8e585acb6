/** What the panel says of a chosen unit: its plan with its times, and its figures. */

import type { Match } from "../match/match";
import { notableStates } from "../match/states";
import { capital, count, taskText } from "../match/words";
import type { Unit } from "../protocol.gen";
import type { DeskProps } from "./controls";

export function Plan({ match, desk, unit, named }: DeskProps & { unit: Unit; named: boolean }) {
  const ends = desk.advice.endsOf(unit);
  return unit.plan.length === 0 ? null : (
    <ol class="plan" aria-label={`Plan of ${unit.name}`}>
      {unit.plan.map((task, step) => (
        <li key={step}>
          <b>{named ? step === 0 && unit.name : step + 1}</b>
          <span>{capital(taskText(task, unit, match.briefing))}</span>
          {ends[step] !== undefined && <small>turn {ends[step]}</small>}
        </li>
      ))}
    </ol>
  );
}

export function Particulars({ match, unit }: { match: Match; unit: Unit }) {
  const type = match.typeOf(unit);
  if (!type) return null;
  const figures = [
    ...notableStates(unit, match.knowledge).map(capital),
    type.structure && `Structure ${unit.structure}/${type.structure}`,
    type.stamina && `Crew ${unit.stamina}/${type.stamina}`,
    (type.radar_range || unit.power) && `Power ${unit.power}`,
    ...unit.mounts.map(([ammo], mount) => `${type.weapons[mount]?.title}: ${count(ammo, "round")}`),
  ];
  return <small>{figures.filter(Boolean).join(" · ")}</small>;
}
