/** The side's units, each with its state, health, ammunition and plan. */

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { unitGlyph } from "../map/symbols";
import type { Match } from "../match/match";
import { ailments, health, notableStates } from "../match/states";
import { capital, count, mountTasks, planText } from "../match/words";
import type { Unit } from "../protocol.gen";
import { type ListProps, Press } from "./controls";
import { isIdle } from "./forms";
import { goTo, nextIdle, useChoosingKeys } from "./keys";
import "./lists.css";

/** With more units than this, each gets one line instead of two. */
const ROOMY = 8;

export function ForceList(props: ListProps) {
  const { match, desk } = props;
  const { selection, courier, revision } = desk;
  useChoosingKeys(props);
  const chosen = selection.units.map(({ id }) => id);
  // The page is drawn again whenever the pointer moves, and hundreds of rows must sit that out.
  const [rows, idle] = useMemo(() => {
    const units = match.forces;
    return [
      units.map((unit) => <Row key={unit.id} {...props} unit={unit} />),
      units.filter((unit) => isIdle(match, unit)).length,
    ];
  }, [revision, chosen.join(), courier.refusals]);
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    const row = list.current?.querySelector(`[data-unit="${chosen.at(-1)}"]`);
    if (chosen.length === 1 || !list.current?.matches(":hover")) {
      row?.scrollIntoView({ block: "nearest" });
    }
  }, [chosen.at(-1), desk.tool]);
  return (
    <section class={rows.length > ROOMY ? "forces dense" : "forces"} aria-label="Forces">
      <header>
        <h2>{match.briefing.sides[match.side]?.name} forces</h2>
        {idle > 0 && (
          <Press shortcut="i" title="Go to the next idle unit" act={() => nextIdle(props)}>
            {idle} idle
          </Press>
        )}
        {match.commanding && (
          <Press
            title="Pick several units, without holding Shift or Ctrl"
            pressed={selection.several}
            act={() => selection.setSeveral(!selection.several)}
          >
            {selection.several ? `Done (${chosen.length})` : "Several"}
          </Press>
        )}
      </header>
      <ul ref={list}>{rows}</ul>
    </section>
  );
}

function Row(props: ListProps & { unit: Unit }) {
  const { match, desk, unit } = props;
  const { selection, courier, revision } = desk;
  const chosen = selection.has(unit);
  const refusal = courier.refusals.get(unit.id);
  const choose = (event: MouseEvent) => {
    if (event.shiftKey && !selection.has(unit)) selection.extendTo(unit);
    else goTo(props, unit, event.shiftKey || event.ctrlKey || event.metaKey);
  };
  return useMemo(
    () => (
      <li>
        <button
          type="button"
          class="row"
          data-unit={unit.id}
          aria-pressed={chosen}
          onClick={choose}
          onDblClick={() => selection.several || selection.takeKin()}
        >
          <img
            src={unitGlyph(unit, match.briefing, false, Boolean(match.mateOf(unit))).url}
            alt=""
          />
          <strong class="name">{unit.name}</strong>
          <Doings match={match} unit={unit} />
          <Stores match={match} unit={unit} />
          {refusal && <small class="refusals">{refusal}</small>}
        </button>
      </li>
    ),
    [revision, chosen, refusal],
  );
}

function Doings({ match, unit }: { match: Match; unit: Unit }) {
  const type = match.typeOf(unit);
  const mate = match.mateOf(unit);
  const idle = isIdle(match, unit);
  const parts: [look: string, text: string | false | undefined][] = [
    ["owner", mate && `${mate}’s`],
    [
      ailments(unit, match.knowledge).length ? "ailing" : "states",
      capital(notableStates(unit, match.knowledge, match.briefing).join(" · ")),
    ],
    [
      idle ? "idle" : "busy",
      (idle || unit.plan.length + mountTasks(unit).length > 0) && planText(unit, match.briefing),
    ],
    ["", unit.stance !== "mobile" && unit.stance],
    ["", Boolean(type?.radar_range) && `radar ${unit.radar ? "on" : "off"}`],
  ];
  const told = parts.filter(([, text]) => text);
  return (
    <small class="doings" title={told.map(([, text]) => text).join(" · ")}>
      {told.length === 0 && type?.title}
      {told.map(([look, text], index) => (
        <span key={text} class={look}>
          {index > 0 && " · "}
          {text}
        </span>
      ))}
    </small>
  );
}

function Stores({ match, unit }: { match: Match; unit: Unit }) {
  const rounds = unit.mounts.reduce((sum, [ammo]) => sum + ammo, 0);
  const left = Math.ceil(100 * health(unit, match.typeOf(unit)));
  return (
    <>
      <small class={rounds ? "rounds" : "rounds ailing"}>
        {match.typeOf(unit)?.weapons.some(({ counted }) => counted) && (
          <span role="img" aria-label={count(rounds, "round")} title={count(rounds, "round")}>
            {rounds}
          </span>
        )}
      </small>
      <span
        class={left < 50 ? "health low" : left < 100 ? "health hurt" : "health"}
        role="img"
        aria-label={`${left}% health`}
        title={`${left}% health`}
      >
        {left < 100 && `${left}%`}
        <i style={{ width: `${left}%` }} />
      </span>
    </>
  );
}
