/** The game's numbers and records, as a player reads them. */

import {
  type Briefing,
  type Contact,
  DEGREE,
  METRE,
  type Result,
  type Unit,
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

export function distance(length: number): string {
  return length < KILOMETRE
    ? `${Math.round(length / METRE)}\u00a0m`
    : `${Number((length / KILOMETRE).toFixed(1))}\u00a0km`;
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

export function contactTitle(contact: Contact, briefing: Briefing): string {
  const nature = contact.z > 0 ? "aircraft" : contact.nature;
  const title = briefing.types[contact.type ?? ""]?.title ?? phrase(nature);
  return `${contactLabel(contact.id)} ${title}`;
}

export function contactState(contact: Contact, age: number): string {
  if (contact.wrecked) return "wrecked";
  const source = contact.rounds ? count(contact.rounds, "shell") : contact.quality;
  const when = age ? `${count(age, "turn")} ago` : "now";
  const height = contact.z > 0 ? ` · ${distance(contact.z)} up` : "";
  return `${source}${height} · ±${distance(contact.error[0])} · ${when}`;
}

export function planText(unit: Unit, briefing: Briefing): string {
  const tasks = unit.plan.map((task) => taskText(task, unit, briefing));
  return tasks.length ? capital(tasks.join(", then ")) : "No orders";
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
      const key = munition && briefing.types[unit.type]?.weapons[mount]?.munitions[munition];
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

export function verdict({ winner }: Result, side: number, briefing: Briefing, playing: boolean) {
  if (winner === null) return "Draw";
  if (playing) return winner === side ? "Victory" : "Defeat";
  return `${briefing.sides[winner]?.name} wins`;
}

const ENDINGS: Record<string, string> = {
  objectives: "The objectives decided the battle",
  destruction: "The battle ended by destruction",
  resignation: "The battle ended by resignation",
  turn_limit: "Time ran out",
  abandoned: "The battle was abandoned",
};

export function endingText({ ending, turn }: Result): string {
  return `${ENDINGS[ending] ?? "The battle ended"} on turn ${turn}.`;
}
