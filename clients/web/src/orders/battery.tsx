/** The guns of one mission, each with its odds and its timing. It plans a time on target. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { chanceText } from "../match/words";
import type { FireForecast, Unit } from "../protocol.gen";
import { Choices, type DraftProps, Press } from "./controls";
import { firesMissions, ownUnits } from "./forms";
import { shareOf, weaponsOf } from "./mission";
import { upTo } from "./mission-choices";
import { nearestFirst } from "./places";

const GUNS_OFFERED = 8;

export function Battery(props: DraftProps) {
  const { match, draft } = props;
  const timed = draft.mission.method === "together";
  const fires = draft.units.flatMap((gun) => draft.forecastFor(gun).fire ?? []);
  const first = match.knowledge.turn;
  const last = Math.max(first + 1, ...fires.map(lastLanding));
  const along = (turn: number) => `${(100 * (turn - first)) / (last - first)}%`;
  const list = useRef<HTMLUListElement>(null);
  // On a phone the planner opens below the fold.
  useLayoutEffect(() => {
    if (timed) list.current?.scrollIntoView({ block: "nearest" });
  }, [timed]);
  return (
    <>
      {timed && <ImpactTurn {...props} />}
      <ul class="battery" ref={list} aria-label={timed ? "Time on target" : "Guns"}>
        <li class="legend" aria-hidden="true">
          <span>{timed ? "Gun, rounds, chance" : "Gun, chance"}</span>
          <span>■ turn it fires ✦ lands</span>
        </li>
        {draft.units.map((gun) => (
          <Gun key={gun.id} {...props} gun={gun} along={along} />
        ))}
      </ul>
      {timed && <Recruits {...props} />}
    </>
  );
}

/** The forecast times only the first landing, which is enough for rounds that land together. */
function lastLanding({ impact_turn, last_fire_turn }: FireForecast): number {
  return Math.max(impact_turn, last_fire_turn);
}

function ImpactTurn({ match, draft }: DraftProps) {
  if (!draft.timing) return null;
  const { earliest } = draft.timing;
  const impact = Math.max(earliest, draft.mission.notBefore);
  const land = (turn: number) => () => draft.plan({ notBefore: turn > earliest ? turn : 0 });
  return (
    <Choices title="Land on">
      <Press label="Land earlier" disabled={impact <= earliest} act={land(impact - 1)}>
        −
      </Press>
      <span class="impact-turn">
        <b>turn {impact}</b>{" "}
        <small>{impact > earliest ? `earliest ${earliest}` : "the earliest"}</small>
      </span>
      <Press
        label="Land later"
        disabled={impact >= match.briefing.turn_limit}
        act={land(impact + 1)}
      >
        +
      </Press>
    </Choices>
  );
}

function Gun({ match, desk, draft, gun, along }: DraftProps & { gun: Unit; along: Along }) {
  const { mission, units } = draft;
  const { fire, refusal } = draft.forecastFor(gun);
  const { weapon, rounds } = shareOf(match, gun, mission);
  const setRounds = (number: number) =>
    units.length === 1
      ? draft.setRounds(number)
      : draft.plan({ roundsOf: { ...mission.roundsOf, [gun.id]: number } });
  return (
    <li>
      <strong>{gun.name}</strong>
      {mission.method === "together" && (
        <select
          aria-label={`Rounds for ${gun.name}`}
          value={rounds}
          onChange={(event) => setRounds(Number(event.currentTarget.value))}
        >
          {upTo(Math.max(rounds, weapon?.together ?? 0)).map((number) => (
            <option key={number}>{number}</option>
          ))}
        </select>
      )}
      <b>{fire ? chanceText(fire) : refusal && "✕"}</b>
      {fire ? <Timeline fire={fire} along={along} /> : <span class="timeline" />}
      <Press
        label={`Leave out ${gun.name}`}
        disabled={units.length === 1}
        act={() => desk.selection.pick(gun, true)}
      >
        ×
      </Press>
      {!fire && refusal && <small class="refusals">{refusal.text}</small>}
    </li>
  );
}

type Along = (turn: number) => string;

/** From now to the landing: a box for the first and the last round to leave, a star as they land. */
function Timeline({ fire, along }: { fire: FireForecast; along: Along }) {
  const shots = [...new Set([fire.fire_turn, fire.last_fire_turn])];
  const text = `Fires on turn ${shots.join(" to ")}, lands on turn ${fire.impact_turn}`;
  return (
    <span class="timeline" role="img" aria-label={text} title={text}>
      <i class="lands" style={{ left: along(fire.impact_turn) }} />
      {shots.map((turn) => (
        <i key={turn} class="leaves" style={{ left: along(turn) }}>
          {turn}
        </i>
      ))}
    </span>
  );
}

function Recruits({ match, desk, draft }: DraftProps) {
  const spare = ownUnits(match).filter(
    (gun) =>
      !desk.selection.has(gun) &&
      firesMissions(match, gun) &&
      weaponsOf(match, gun).some(({ together }) => together),
  );
  const guns = nearestFirst(spare, draft.units[0] as Unit).slice(0, GUNS_OFFERED);
  return guns.length === 0 ? null : (
    <Choices title="With">
      {guns
        .sort((a, b) => a.id - b.id)
        .map((gun) => (
          <Press key={gun.id} act={() => desk.selection.pick(gun, true)}>
            + {gun.name}
          </Press>
        ))}
    </Choices>
  );
}
