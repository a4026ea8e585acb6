/** The side's units, each with its state and its plan. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Camera } from "../map/camera";
import { unitGlyph } from "../map/symbols";
import type { Match } from "../match/match";
import { notableStates } from "../match/states";
import { capital, count, planText } from "../match/words";
import type { Unit } from "../protocol.gen";
import type { Desk } from "./desk";

export function ForceList({ match, desk, camera }: { match: Match; desk: Desk; camera: Camera }) {
  const choose = (unit: Unit) => {
    desk.select(unit);
    camera.reveal(unit);
  };
  const list = useRef<HTMLUListElement>(null);
  // A long list scrolls, and shrinks when a form opens below it.
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }, [desk.unit?.id, desk.tool]);
  return (
    <section class="forces" aria-label="Forces">
      <h2>{match.briefing.sides[match.side]?.name} forces</h2>
      <ul ref={list}>
        {[...match.knowledge.units.values()].map((unit) => (
          <li key={unit.id}>
            <button
              type="button"
              class="row"
              aria-pressed={unit === desk.unit}
              onClick={() => choose(unit)}
            >
              <img src={unitGlyph(unit, match.briefing).url} alt="" />
              <span class="title">
                <strong>{unit.name}</strong> <small>{unitState(match, unit)}</small>
              </span>
              <Health match={match} unit={unit} />
              <Doings match={match} unit={unit} />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function unitState(match: Match, unit: Unit): string {
  const type = match.typeOf(unit);
  return [
    type?.orders.includes("emplace") && unit.stance,
    unit.mounts.map(([ammo]) => count(ammo, "round")).join(" + "),
    type?.radar_range && `radar ${unit.radar ? "on" : "off"}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function Doings({ match, unit }: { match: Match; unit: Unit }) {
  const states = capital(notableStates(unit, match.knowledge).join(" · "));
  // A post takes no plan, so "No orders" would only nag.
  const type = match.typeOf(unit);
  const plan = type?.orders.includes("hold") ? planText(unit, match.briefing) : type?.title;
  return (
    <small class={unit.plan.length ? "detail busy" : "detail"}>
      {states && <span class="states">{states} · </span>}
      {plan}
    </small>
  );
}

/** Shows whichever is worse off, the vehicle or its crew. */
function Health({ match, unit }: { match: Match; unit: Unit }) {
  const type = match.typeOf(unit);
  const share = (left: number, full = 0) => (full ? left / full : 1);
  const health = Math.min(
    share(unit.structure, type?.structure),
    share(unit.stamina, type?.stamina),
  );
  return (
    <meter
      aria-label="Health"
      aria-valuetext={`${Math.round(100 * health)}% health`}
      value={health}
      low={0.35}
      high={0.7}
      optimum={1}
    />
  );
}
