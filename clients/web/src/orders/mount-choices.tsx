/** A vehicle's or a soldier's part of the mission panel: which mounts fire, and how finely they are aimed. */

import { weaponTitle } from "../match/ships";
import { chanceText, distance } from "../match/words";
import type { Unit, WeaponBrief } from "../protocol.gen";
import { Check } from "../ui/check";
import { type DraftProps, Press } from "./controls";
import { ALL_GUNS, aimedMounts, aimsFinely, chosenMount, gunMounts, weaponsOf } from "./mission";

const VISITS: Record<string, string> = { bomb: "flies over", charge: "walks there" };

export function MountChoices({ match, draft, gun }: DraftProps & { gun: Unit }) {
  const chosen = chosenMount(match, gun, draft.mission);
  const guns = gunMounts(match, gun);
  const { width, height, cell } = match.briefing.chart;
  const able = guns.filter((mount) => draft.forecastAt(gun, mount).fire);
  return (
    <ul class="mount-choices" aria-label="Weapons">
      {(guns.length > 1 || chosen === ALL_GUNS) && (
        <li>
          <Press
            title="Several weapons at once can lower each one's chance."
            pressed={chosen === ALL_GUNS}
            act={() => draft.pickMount(gun, ALL_GUNS)}
          >
            <strong>All guns that can</strong>{" "}
            <small>
              {draft.pinned && chosen === ALL_GUNS && `${able.length} of ${guns.length}`}
            </small>
          </Press>
        </li>
      )}
      {aimedMounts(match, gun).map((mount) => {
        const weapon = weaponsOf(match, gun)[mount] as WeaponBrief;
        const { fire, refusal } = draft.pinned ? draft.forecastAt(gun, mount) : NO_FORECAST;
        const left = weapon.powered
          ? "powered · "
          : weapon.counted && `${gun.mounts[mount]?.[0] ?? 0} left · `;
        const range = weapon.max_range || weapon.direct_range;
        const reach =
          range > (width + height) * cell && weapon.family === "d20"
            ? "any range"
            : distance(range);
        const told = chosen === mount || (chosen === ALL_GUNS && able.length === 0);
        const joins = chosen === ALL_GUNS && able.includes(mount);
        return (
          <li key={mount}>
            <Press
              look={joins ? "joins" : undefined}
              pressed={chosen === mount}
              act={() => draft.pickMount(gun, mount)}
            >
              <strong>{weaponTitle(weapon)}</strong>{" "}
              <small>
                {left}
                {fire ? `turn ${fire.fire_turn}` : (VISITS[weapon.delivery] ?? reach)}
              </small>{" "}
              <b>{fire ? chanceText(fire) : refusal && "✕"}</b>
              {!fire && refusal && <small class={told ? "why" : "why brief"}>{refusal.text}</small>}
            </Press>
          </li>
        );
      })}
    </ul>
  );
}

const NO_FORECAST = { fire: undefined, refusal: undefined };

export function Sights({ match, draft, weapons }: DraftProps & { weapons: WeaponBrief[] }) {
  const { mission, aim, engaged } = draft;
  const settings = weapons.flatMap((weapon) => weapon.settings);
  const most = Math.max(...settings);
  const signs = match.knowledge.contacts.get(aim?.contact ?? -1)?.signs ?? [];
  const guns = engaged && weapons.some(aimsFinely);
  return (
    <>
      {settings.length > 0 && (
        <label class="blank power">
          <span>Power</span>
          <input
            type="range"
            aria-label="Laser power"
            min={Math.min(...settings)}
            max={most}
            value={mission.power ?? most}
            onInput={({ currentTarget }) => draft.plan({ power: currentTarget.valueAsNumber })}
          />
          <small>
            <b>{mission.power ?? most}</b> a shot
            {draft.units.length === 1 && `, of ${draft.units[0]?.power}`}
          </small>
        </label>
      )}
      {guns && signs.includes("surface mount") && (
        <Check
          label="Aim at its surface mount"
          on={mission.atMount}
          set={(atMount) => draft.plan({ atMount })}
        />
      )}
    </>
  );
}
