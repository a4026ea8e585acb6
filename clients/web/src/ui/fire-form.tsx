/** A fire mission before it is given: the server's odds, the rounds, and the buttons that commit. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Desk } from "../match/desk";
import type { Match } from "../match/match";
import { contactTitle, count, distance, gridReference, phrase } from "../match/words";
import type { FireForecast, Unit } from "../protocol.gen";

const ROUNDS = [1, 2, 3, 5, 10];

export function FireForm({ match, desk, unit }: { match: Match; desk: Desk; unit: Unit }) {
  const { options, forecast, dangerClose, canFire } = desk;
  const weapons = match.typeOf(unit)?.weapons ?? [];
  const weapon = weapons[options.mount];
  const contact = match.knowledge.contacts.get(desk.aim?.contact ?? -1);
  const commit = useRef<HTMLDivElement>(null);
  // On a phone the buttons can lie below the fold.
  useLayoutEffect(() => {
    if (canFire) commit.current?.scrollIntoView({ block: "nearest" });
  }, [canFire]);

  return (
    <>
      {weapons.length > 1 && (
        <select
          aria-label="Weapon"
          value={options.mount}
          onChange={(event) => desk.set({ mount: Number(event.currentTarget.value) })}
        >
          {weapons.map(({ title }, mount) => (
            <option key={mount} value={mount}>
              {title}
            </option>
          ))}
        </select>
      )}
      {forecast.fire ? (
        <Odds
          fire={forecast.fire}
          target={contact ? contactTitle(contact, match.briefing) : gridReference(forecast.fire)}
        />
      ) : (
        weapon && (
          <small>
            Reaches {distance(weapon.min_range)} to {distance(weapon.max_range)}, and reloads in{" "}
            {count(weapon.reload_turns, "turn")}.
          </small>
        )
      )}
      <div class="buttons rounds">
        <small>Rounds</small>
        {ROUNDS.map((rounds) => (
          <button
            type="button"
            key={rounds}
            aria-label={count(rounds, "round")}
            aria-pressed={rounds === options.rounds}
            onClick={() => desk.set({ rounds })}
          >
            {rounds}
          </button>
        ))}
      </div>
      <div class={dangerClose ? "buttons commit risky" : "buttons commit"} ref={commit}>
        {desk.offers("move") && (
          <button type="button" class="primary" disabled={!canFire} onClick={() => desk.fire(true)}>
            {dangerClose ? "Confirm, then move" : "Fire, then move"}
          </button>
        )}
        <button type="button" disabled={!canFire} onClick={() => desk.fire(false)}>
          {dangerClose ? "Confirm danger close" : "Fire and stay"}
        </button>
      </div>
    </>
  );
}

function Odds({ fire, target }: { fire: FireForecast; target: string }) {
  return (
    <div class="odds" data-testid="odds">
      <p>
        <strong>{fire.chance}%</strong> on {target}
      </p>
      <ul>
        {fire.modifiers.map(([name, value]) => (
          <li key={name}>
            {phrase(name)} <b>{value < 0 ? `−${-value}` : `+${value}`}</b>
          </li>
        ))}
      </ul>
      <small>
        {distance(fire.range)}, {fire.band} range. Fires on turn {fire.fire_turn}, lands on{" "}
        {fire.impact_turn}. Blast {distance(fire.blast)}; a miss falls within{" "}
        {distance(fire.scatter)}.
      </small>
    </div>
  );
}
