/** A fire mission before it is given: its choices, the server's odds, and the buttons that commit. */

import { count, distance, nameList } from "../match/words";
import type { Unit, WeaponBrief } from "../protocol.gen";
import { Battery } from "./battery";
import { type DraftProps, Press } from "./controls";
import { shareOf } from "./mission";
import { MissionChoices } from "./mission-choices";
import { Odds, OddsLine } from "./odds";
import { PlaceField } from "./place-field";
import "./fire.css";

const MOST_NAMED = 8;

export function FireForm(props: DraftProps) {
  const { match, desk, draft } = props;
  const { weapon } = shareOf(match, draft.units[0] as Unit, draft.mission);
  const surveyed = match.briefing.sides[match.side]?.surveyed ?? [];
  return (
    <>
      <MissionChoices {...props} />
      {(draft.units.length > 1 || draft.mission.method === "together") && <Battery {...props} />}
      {!draft.pinned && <PlaceField named={surveyed} use={(place) => desk.point(place)} />}
      {draft.able.length ? (
        <Odds {...props} />
      ) : (
        weapon && !draft.engaged && <small>{reach(weapon)}</small>
      )}
    </>
  );
}

export function FireButtons(props: DraftProps) {
  const { desk, draft } = props;
  const { dangerClose } = draft;
  const charge = draft.weapon?.delivery === "charge";
  const disabled = !draft.canFire || desk.courier.busy;
  return (
    <>
      <OddsLine {...props} />
      {dangerClose && <DangerClose {...props} />}
      <div class={dangerClose ? "commit risky" : "commit"}>
        <Press
          look="primary"
          order="commit"
          shortcut={draft.pinned && !dangerClose ? draft.form.key : ""}
          disabled={disabled}
          act={() => desk.commit()}
        >
          {dangerClose ? "Confirm danger close" : commitText(props)}
        </Press>
        {desk.moveOffer && (charge || !draft.engaged) && (
          <Press disabled={disabled} act={() => desk.commit(() => desk.take(desk.moveOffer, true))}>
            {dangerClose ? "Confirm, then move" : `${charge ? "Set it" : "Fire"}, then move`}
          </Press>
        )}
      </div>
    </>
  );
}

function commitText({ draft }: DraftProps): string {
  const { units, able, pinned } = draft;
  if (draft.engaged) {
    const { delivery, disarms } = draft.weapon ?? {};
    if (delivery === "charge") return "Set the charge";
    if (disarms) return "Lift the mines";
    if (delivery === "bomb") return "Make the bombing run";
    if (draft.waiting && pinned) return "Fire when it can";
    return delivery === "missile" ? "Launch" : "Open fire";
  }
  if (units.length === 1) {
    return units[0]?.reactions.includes("displace") ? "Fire and displace" : "Fire and stay";
  }
  const some = pinned && able.length > 0 && able.length < units.length;
  return some ? `Fire ${able.length} of ${units.length} guns` : "Fire the battery";
}

function DangerClose({ match, draft }: DraftProps) {
  const { endangered } = draft;
  const limit = distance(match.briefing.danger_close);
  const verb = endangered.length > 1 ? "are" : "is";
  return (
    <p class="refusals" role="alert">
      <strong>Danger close.</strong>{" "}
      {endangered.length
        ? `${nameList(endangered, MOST_NAMED)} ${verb} within ${limit} of the aim.`
        : draft.forecasts.find(({ fire, refusal }) => fire && refusal)?.refusal?.text}
    </p>
  );
}

function reach(weapon: WeaponBrief): string {
  const { min_range, max_range, direct_range, anti_air, reload_turns } = weapon;
  return [
    max_range && `Reaches ${distance(min_range)} to ${distance(max_range)}.`,
    direct_range && `Direct fire to ${distance(direct_range)}.`,
    anti_air && "Can fire at aircraft.",
    `Reloads in ${count(reload_turns, "turn")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
