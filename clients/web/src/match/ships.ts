/** Ships, their weapons and their mines, as a player reads them. */

import type {
  Briefing,
  Contact,
  Fusing,
  Lost,
  TypeBrief,
  Unit,
  WeaponBrief,
} from "../protocol.gen";
import type { BattleEvent } from "../wire";

export function isSpaceMine(type: TypeBrief | undefined): boolean {
  return Boolean(type?.ship && type.minefield);
}

/** Whether a lost unit was a mine that its side saw go off, which is no cause for alarm. */
export function wentOff([, id, , x, y]: Lost, events: BattleEvent[]): boolean {
  return events.some((e) => e[0] === "impact" && e[1] === x && e[2] === y && e[3] === id);
}

export function isBeam(weapon: WeaponBrief): boolean {
  return weapon.powered || weapon.munitions.includes("ship-beam");
}

export function weaponTitle({ title, barrels }: WeaponBrief): string {
  return barrels > 1 ? `${title} ×${barrels}` : title;
}

/** Whether fire at this contact, or with none at a place, goes to a square and not to a ship. */
export function isGuess({ space }: Briefing, contact: Contact | undefined): boolean {
  return space && (!contact || contact.last_turn !== null || contact.quality === "heard");
}

/** A mine is always as hidden as its type, so only a ship's hiding is worth a note. */
export function hiding({ running, fuse }: Unit): string | false {
  return (
    !fuse && (running.includes("cloak") ? "cloaked" : running.includes("stealth") && "stealth on")
  );
}

export function fuseText([size, ships, armed]: Fusing): string {
  const prey = `${ships} ${ships > 1 ? "ships" : "ship"}, ${size} or more`;
  return armed ? `armed for ${prey}` : `safe until its layer leaves, then set for ${prey}`;
}
