/** A fire mission before it is given: its choices, the server's odds, and the buttons that commit. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Match } from "../match/match";
import { contactTitle, count, distance, gridReference } from "../match/words";
import type { Unit, WeaponBrief } from "../protocol.gen";
import { Problem } from "../ui/sheet";
import type { Desk } from "./desk";
import { MissionChoices } from "./mission-choices";
import { Odds } from "./odds";

export function FireForm({ match, desk, unit }: { match: Match; desk: Desk; unit: Unit }) {
  const { mission, forecast, dangerClose, canFire } = desk;
  const weapon = match.typeOf(unit)?.weapons[mission.mount];
  const contact = match.knowledge.contacts.get(desk.aim?.contact ?? -1);
  const commit = useRef<HTMLDivElement>(null);
  // The buttons can lie below the fold. Scrolling once leaves the choices still under the pointer.
  const aimed = desk.pinned && Boolean(forecast.fire ?? forecast.refusal);
  useLayoutEffect(() => {
    if (aimed) commit.current?.scrollIntoView({ block: "nearest" });
  }, [aimed]);
  if (!weapon) return null;

  const alone = mission.partners.length === 0;
  const afterwards = unit.reactions.includes("displace") ? "Fire and displace" : "Fire and stay";
  return (
    <>
      <MissionChoices match={match} desk={desk} unit={unit} weapon={weapon} />
      {forecast.fire ? (
        <Odds
          fire={forecast.fire}
          battery={desk.forecasts}
          target={contact ? contactTitle(contact, match.briefing) : gridReference(forecast.fire)}
        />
      ) : (
        <small>{reach(weapon)}</small>
      )}
      <div class="commit" ref={commit}>
        <Problem text={desk.problem} />
        <div class={dangerClose ? "buttons risky" : "buttons"}>
          <button
            type="button"
            class="primary"
            disabled={!canFire}
            onClick={() => desk.fire(false)}
          >
            {dangerClose ? "Confirm danger close" : alone ? afterwards : "Fire the battery"}
          </button>
          {alone && desk.offers("move") && (
            <button type="button" disabled={!canFire} onClick={() => desk.fire(true)}>
              {dangerClose ? "Confirm, then move" : "Fire, then move"}
            </button>
          )}
        </div>
      </div>
    </>
  );
}

function reach({
  min_range,
  max_range,
  direct_range,
  anti_air,
  reload_turns,
}: WeaponBrief): string {
  return [
    max_range && `Reaches ${distance(min_range)} to ${distance(max_range)}.`,
    direct_range && `Direct fire to ${distance(direct_range)}.`,
    anti_air && "Can fire at aircraft.",
    `Reloads in ${count(reload_turns, "turn")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
