/** What the panel says of a chosen unit: its plan with its times, and its figures. */

import type { Match } from "../match/match";
import { weaponTitle } from "../match/ships";
import { notableStates, outwardLook } from "../match/states";
import {
  capital,
  compass,
  count,
  distance,
  munitionTitle,
  pace,
  phrase,
  taskText,
} from "../match/words";
import { DEGREE, type Unit, type WeaponBrief } from "../protocol.gen";
import { type DeskProps, Press } from "./controls";
import { stockOf } from "./mission";

const FAULTS: Record<string, string> = {
  turning: "corners slowly",
  acceleration: "gathers speed slowly",
  speed: "top speed down",
  engine: "engine failing",
  paint: "reflective paint ruined",
};
const FACINGS = ["ahead", "right", "astern", "left"];

/** How a vehicle with momentum is moving, what holds it back, and what it passes for. */
export function Going({ match, unit }: { match: Match; unit: Unit }) {
  const type = match.typeOf(unit);
  if (!type?.brake) return null;
  const faults = unit.faults.map((fault) => FAULTS[fault] ?? phrase(fault));
  const look = outwardLook(unit, match.briefing);
  return (
    <p class="going" data-testid="going">
      {unit.speed ? pace(unit.speed) : "Halted"}, heading {compass(unit.heading)}{" "}
      <small>top speed {pace(unit.top_speed ?? type.speed)}</small>
      {look && <small>{look}</small>}
      {faults.length > 0 && <small class="ailing">{capital(faults.join(", "))}.</small>}
    </p>
  );
}

/** Each mount that works by itself: what it has left, and what it is doing. */
export function Mounts({ match, desk, unit }: DeskProps & { unit: Unit }) {
  const type = match.typeOf(unit);
  if (!type?.engages) return null;
  const cease = desk.offers.find(({ form }) => form.kind === "cease");
  return (
    <ul class="mounts" aria-label={`Mounts of ${unit.name}`}>
      {unit.mounts.map(([, , , task, stowed, wrecked], mount) => {
        const weapon = type.weapons[mount] as WeaponBrief;
        const state = wrecked ? "wrecked" : stowed && "stowed";
        return (
          <li key={mount} title={weapon.mount}>
            <strong>{weaponTitle(weapon)}</strong>{" "}
            <small>
              {[type.soldier ? weapon.silenced && "silenced" : placing(weapon), state]
                .filter(Boolean)
                .join(", ")}
            </small>{" "}
            <span class={wrecked ? "ailing" : undefined}>{stores(match, unit, mount, weapon)}</span>
            {task && (
              <p>
                {capital(taskText(task, unit, match.briefing))}
                {cease && (
                  <Press
                    label={`Cease with ${weapon.title}`}
                    act={() => desk.give(cease, cease.form.title, () => ({ mount }))}
                  >
                    Cease
                  </Press>
                )}
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function placing(weapon: WeaponBrief): string | undefined {
  const { facing, arc, delivery } = weapon;
  if (delivery !== "gun") return undefined;
  return arc < 360 * DEGREE ? FACINGS[Math.round(facing / (90 * DEGREE)) % 4] : "all round";
}

function stores(match: Match, unit: Unit, mount: number, weapon: WeaponBrief): string {
  if (weapon.powered) return `power ${unit.power}`;
  if (!weapon.counted) return "";
  const left = stockOf(match, unit, mount).map(
    ([key, rounds]) => `${rounds} ${munitionTitle(key, match.briefing).toLowerCase()}`,
  );
  const usual = left.length === 1 && weapon.delivery !== "spray" && unit.mounts[mount]?.[2][0];
  return usual ? String(usual) : left.join(", ") || "empty";
}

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
    unit.vital && "Vital: lose all of these, and you lose",
    // A soldier's stance has its own line.
    ...notableStates(
      type.soldier ? { ...unit, drill: null, prone: false } : unit,
      match.knowledge,
      match.briefing,
    ).map(capital),
    type.minefield &&
      `A square of ${distance(type.minefield)}, ${type.ship ? "in which its burst hits friend and enemy" : "which your own units cross safely"}`,
    type.structure && !type.ship && `Structure ${unit.structure}/${type.structure}`,
    type.stamina &&
      !(type.minefield || type.ship) &&
      `${type.soldier ? "Stamina" : "Crew"} ${unit.stamina}/${type.stamina}`,
    (type.radar_range || unit.power) && `Power ${unit.power}`,
    type.coats && `${count(type.coats, "coat")} of armour`,
    type.carries && `Room for ${type.carries}`,
    ...(type.engages ? [] : unit.mounts).map(
      ([ammo], mount) => `${type.weapons[mount]?.title}: ${count(ammo, "round")}`,
    ),
  ];
  return <small>{figures.filter(Boolean).join(" · ")}</small>;
}
