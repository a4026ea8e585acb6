/** The game's numbers and records, as a player reads them. */

import {
  type Briefing,
  type Contact,
  DEGREE,
  type FireForecast,
  type FireTask,
  METRE,
  type Result,
  type TypeBrief,
  type Unit,
  type WeaponBrief,
} from "../protocol.gen";
import type { Point, Task } from "../wire";

export const KILOMETRE = 1000 * METRE;

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** "Gun 1 and Gun 2", or a count of many. */
export function nameList(units: Pick<Unit, "name">[], most = 3): string {
  if (units.length > most) return count(units.length, "unit");
  return new Intl.ListFormat("en-GB").format(units.map(({ name }) => name));
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** A guess is marked as one. */
export function chanceText({ chance, guess }: FireForecast): string {
  return `${chance}%${guess ? "?" : ""}`;
}

/** Three pips make a die, as in `4D+1`. */
export function diceCode(pips: number): string {
  const [dice, odd] = [Math.floor(Math.abs(pips) / 3), Math.abs(pips) % 3];
  return `${pips < 0 ? "−" : ""}${dice}D${odd ? `+${odd}` : ""}`;
}

/** A launcher's modifiers are skill, which is told in dice. */
export function modifierText(value: number, family: string | undefined): string {
  return family === "wild" ? diceCode(value) : signed(value);
}

export function distance(length: number): string {
  return length < KILOMETRE
    ? `${Math.round(length / METRE)}\u00a0m`
    : `${Number((length / KILOMETRE).toFixed(1))}\u00a0km`;
}

export function pace(speed: number): string {
  return `${distance(speed)} a turn`;
}

/** Kilometres from the south-west corner, as on the map's grid. */
export function gridReference({ x, y }: Point): string {
  return `${(x / KILOMETRE).toFixed(2)}E ${(y / KILOMETRE).toFixed(2)}N`;
}

export function compass(bearing: number): string {
  return `${String(Math.round(bearing / DEGREE) % 360).padStart(3, "0")}°`;
}

/** Reads kilometres east and north, with or without their letters. */
export function readGridReference(text: string): Point | undefined {
  const [, east, north] = /^\s*(\d*\.?\d+)[e\s,]+(\d*\.?\d+)[n\s]*$/i.exec(text) ?? [];
  const length = (kilometres: string) => Math.round(Number(kilometres) * KILOMETRE);
  return east && north ? { x: length(east), y: length(north) } : undefined;
}

/** Turns a key such as `firing-position` into "Firing position". */
export function phrase(key: string): string {
  return capital(key.replace(/[-_]/g, " "));
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function munitionTitle(key: string, briefing: Briefing): string {
  return briefing.munitions[key]?.title ?? phrase(key);
}

export function contactLabel(id: number): string {
  return `C${id}`;
}

const IN_SPACE: Record<string, string> = {
  vehicle: "ship",
  minefield: "space-mine",
};

export function natureOf({ nature }: Contact, { space }: Briefing): string {
  return (space && IN_SPACE[nature]) || nature;
}

const OUT_OF_THE_AIR = 4 * KILOMETRE;

/** Until it is identified, only its height tells a ship, in a scenario that has one. */
function overhead({ z, type }: Unit | Contact, { types }: Briefing): boolean {
  if (type !== null) return Boolean(types[type]?.ship);
  return z > OUT_OF_THE_AIR && Object.values(types).some((kind) => kind.ship && kind.forms.length);
}

/** Of a unit or a contact that is off the ground. */
export function height(thing: Unit | Contact, briefing: Briefing): string {
  return overhead(thing, briefing) ? "overhead" : `${distance(thing.z)} up`;
}

export function contactTitle(contact: Contact, briefing: Briefing): string {
  const flier = overhead(contact, briefing) ? "ship" : "aircraft";
  const nature = contact.z > 0 ? flier : natureOf(contact, briefing);
  const title = briefing.types[contact.type ?? ""]?.title ?? phrase(nature);
  return `${contactLabel(contact.id)} ${title}`;
}

export function isPerson(type: TypeBrief | undefined): boolean {
  return Boolean(type?.soldier || ["infantry", "soldier"].includes(type?.role ?? ""));
}

/** What has become of a contact that is wrecked. */
export function contactFate({ nature, type }: Contact, briefing: Briefing): string | undefined {
  if (nature === "minefield") return "cleared";
  return (type === null ? nature === "person" : isPerson(briefing.types[type]))
    ? "dead"
    : undefined;
}

/** It is known for a bare chassis, and nothing warlike has been seen on it. */
export function looksCivilian({ type, signs }: Contact, briefing: Briefing): boolean {
  const look = briefing.types[type ?? ""];
  return Boolean(look?.brake) && !look?.ship && look?.weapons.length === 0 && signs.length === 0;
}

export function contactLooks(contact: Contact, briefing: Briefing): string {
  return looksCivilian(contact, briefing) ? "looks civilian" : contact.signs.join(", ");
}

/** What the side goes by. Space has no shells and no sound, only missiles and radar bearings. */
export function evidence({ rounds, quality }: Contact, { space }: Briefing): string {
  if (rounds) return count(rounds, space ? "missile" : "shell");
  return space && quality === "heard" ? "bearings" : quality;
}

export function contactState(contact: Contact, age: number, briefing: Briefing): string {
  if (contact.wrecked) return contactFate(contact, briefing) ?? "wrecked";
  const source = contactLooks(contact, briefing) || evidence(contact, briefing);
  const when = age ? `${count(age, "turn")} ago` : "now";
  const up = contact.z > 0 ? ` · ${height(contact, briefing)}` : "";
  return `${source}${up} · ±${distance(contact.error[0])} · ${when}`;
}

export function planText(unit: Unit, briefing: Briefing): string {
  const tasks = unit.plan.map((task) => taskText(task, unit, briefing));
  const engaged = mountTasks(unit).map((task) => targetText(task, unit, briefing));
  const parts = [tasks.join(", then "), ...new Set(engaged)].filter(Boolean);
  return capital(parts.join(" · ")) || "No orders";
}

/** What the unit's mounts are doing by themselves, beside its plan. */
export function mountTasks({ mounts }: Unit): FireTask[] {
  return mounts.flatMap(([, , , task]) => (task ? [task] : []));
}

/** Whether the weapon leaves things behind the vehicle, rather than being aimed. */
export function drops(weapon: WeaponBrief | undefined): boolean {
  return weapon?.delivery === "mines" || weapon?.delivery === "spray";
}

function targetText(task: FireTask, unit: Unit, briefing: Briefing): string {
  const [, contact, x, y, , mount, munition] = task;
  const weapon = briefing.types[unit.type]?.weapons[mount];
  if (drops(weapon)) {
    return `lay ${munitionTitle(weapon?.munitions[munition] ?? "", briefing).toLowerCase()}`;
  }
  const target = contact === null ? gridReference({ x, y }) : contactLabel(contact);
  if (weapon?.disarms) return `lift the mines at ${target}`;
  if (weapon?.delivery === "charge") return `set a charge at ${target}`;
  return `${weapon?.delivery === "bomb" ? "bomb" : "engage"} ${target}`;
}

/** What a fire order's `rounds` count. */
export function roundNoun(weapon: WeaponBrief | undefined): string {
  if (drops(weapon)) return "turn";
  if (weapon?.family === "d20") return weapon.delivery === "gun" ? "turn" : "round";
  if (weapon?.disarms) return "attempt";
  if (weapon?.delivery === "charge") return "charge";
  return weapon?.family === "pool" ? "pull" : "round";
}

export function taskText(task: Task, unit: Unit, briefing: Briefing): string {
  switch (task[0]) {
    case "move": {
      const [x = 0, y = 0] = task[1].slice(-2);
      return task[2] ? "patrol" : `move to ${gridReference({ x, y })}`;
    }
    case "fire": {
      const [, contact, x, y, rounds, mount, munition, direct, impactTurn] = task;
      const target = contact === null ? gridReference({ x, y }) : contactLabel(contact);
      const type = briefing.types[unit.type];
      const weapon = type?.weapons[mount];
      if (direct && type?.engages) {
        const left = count(rounds, roundNoun(weapon));
        return `${targetText(task, unit, briefing)}, ${left}`;
      }
      const key = munition && weapon?.munitions[munition];
      return [
        `fire ${rounds}`,
        key && munitionTitle(key, briefing),
        direct && "direct",
        `at ${target}`,
        impactTurn !== null && (impactTurn ? `to land on turn ${impactTurn}` : "to land together"),
      ]
        .filter(Boolean)
        .join(" ");
    }
    default:
      return task[0];
  }
}

export function verdict(
  result: Result,
  side: number,
  briefing: { sides: { name: string }[] },
  playing: boolean,
) {
  const { winner, ending } = result;
  if (winner === null) return ending === "host" || ending === "abandoned" ? "No result" : "Draw";
  if (playing) return winner === side ? "Victory" : "Defeat";
  return `${briefing.sides[winner]?.name} wins`;
}

const ENDINGS: Record<string, string> = {
  objectives: "The objectives decided the battle",
  destruction: "The battle ended by destruction",
  resignation: "The battle ended by resignation",
  turn_limit: "Time ran out",
  abandoned: "The battle was abandoned",
  agreement: "The players agreed a draw",
  forfeit: "The battle was forfeited through absence",
  ruling: "The referee ruled on the result",
  host: "The server's host ended the battle",
};

export function broadcastText(delay: number): string {
  return `Anyone can watch every side and its orders, ${count(delay, "window")} late`;
}

export function endingText({ ending, turn }: Result): string {
  return `${ENDINGS[ending] ?? "The battle ended"} on turn ${turn}.`;
}
