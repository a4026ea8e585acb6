/** Puts events that share a topic into one line of the log. */

import {
  compass,
  contactFate,
  contactLabel,
  contactTitle,
  count,
  gridReference,
  phrase,
} from "../match/words";
import type { Emission, Heard, WeaponBrief } from "../protocol.gen";
import type { BattleEvent } from "../wire";
import { describeInfantry } from "./infantry-lines";
import { type Context, type Line, placeOf, someOf } from "./line";
import { describeShips } from "./ship-lines";
import { describeVehicles } from "./vehicle-lines";

const SOUNDS: Record<string, string> = {
  artillery: "hears heavy guns",
  impact: "hears shell bursts",
  engine: "hears engines",
  tremor: "feels a tremor",
  mortar: "hears a mortar",
  cannon: "hears cannon fire",
  "machine-gun": "hears a machine gun",
  rocket: "hears a rocket",
  aircraft: "hears an aircraft",
  rifle: "hears a gunshot",
  suppressed: "hears a muffled shot",
  subsonic: "hears a faint shot close by",
  action: "hears the clatter of a weapon close by",
};
const SMALL_ARMS = ["rifle", "suppressed", "subsonic", "action", "crack"];
const CONDITIONS: Record<string, string> = {
  painted: "has paint on its windows",
  falling: "is going down, and has",
};
const NOISES = ["impact", "engine", "tremor", "aircraft"];

export function isGunfire(event: BattleEvent): boolean {
  return event[0] === "heard" && !NOISES.includes(event[6]);
}

export function isSmallArms(event: BattleEvent): boolean {
  return event[0] === "heard" && SMALL_ARMS.includes(event[6]);
}

export function isCrack(event: BattleEvent): boolean {
  return event[0] === "heard" && event[6] === "crack";
}

export function isBearing(event: BattleEvent): event is Heard | Emission {
  return event[0] === "heard" || event[0] === "emission";
}

export function describe(events: BattleEvent[], context: Context): Line | null {
  const { knowledge, briefing, name } = context;
  const times = events.length;
  // Of several bearings, the sharpest speaks for all.
  const event = events.filter(isBearing).sort((a, b) => a[5] - b[5])[0] ?? events[0];
  const column = (index: number) => events.map((each) => each[index] as number);
  const total = (index: number) => column(index).reduce((sum, value) => sum + value);
  const unitAt = (unit: number) => placeOf(knowledge.units.get(unit));
  const contactAt = (contact: number) => placeOf(knowledge.contacts.get(contact));
  const title = (id: number) => {
    const contact = knowledge.contacts.get(id);
    return contact ? contactTitle(contact, briefing) : contactLabel(id);
  };

  const special = describeShips(events, context) ?? describeInfantry(events, context);
  if (special) return special;

  switch (event?.[0]) {
    case "shot": {
      const [, unit, x, y, , chance] = event;
      if (isEngaged(event, context)) {
        const guns = [...new Set(column(1))];
        const fire = `${guns.length > 1 ? "fire" : "fires"} ${count(times, "round")}`;
        return {
          text: `${someOf(guns.map(name))} ${fire} directly.`,
          tone: "own",
          place: { x, y },
        };
      }
      const bombs = context.type(unit)?.weapons[event[6] ?? 0]?.delivery === "bomb";
      const [fires, round] = bombs ? ["drops", "bomb"] : ["fires", "round"];
      const rounds = times > 1 ? count(times, round) : `a ${round} (${chance}%)`;
      const text = `${name(unit)} ${fires} ${rounds} at ${gridReference({ x, y })}.`;
      return { text, tone: "own", place: { x, y } };
    }
    case "track": {
      const [, contact, x, y, , , alarm] = event;
      const tracked = `Radar tracks ${count(times, "shell")} from ${someOf(column(1).map(contactLabel))}`;
      return alarm
        ? { text: `Incoming! ${tracked} towards your units.`, tone: "alarm", place: { x, y } }
        : { text: `${tracked}.`, tone: "enemy", place: contactAt(contact) };
    }
    case "impact": {
      const [, x, y, unit] = event;
      // A vehicle's own strikes say nothing that its shots have not.
      const weapons = unit === null ? [] : (context.type(unit)?.weapons ?? []);
      if (weapons.length && weapons.every(isDirectGun)) return null;
      const whose = unit === null ? "" : ` from ${name(unit)}`;
      const what = times > 1 ? `${times} rounds${whose} land, the first` : `A round${whose} lands`;
      return { text: `${what} at ${gridReference({ x, y })}.`, tone: "quiet", place: { x, y } };
    }
    case "heard": {
      const [, unit, x, y, bearing, , sound] = event;
      const text = `${name(unit)} ${SOUNDS[sound] ?? `hears ${sound}`} on ${compass(bearing)}.`;
      return { text, tone: isGunfire(event) ? "enemy" : "quiet", place: { x, y } };
    }
    case "emission": {
      const [, unit, x, y, bearing] = event;
      const text = `${name(unit)} detects a radar on ${compass(bearing)}.`;
      return { text, tone: "enemy", place: { x, y } };
    }
    case "found": {
      const what = times > 1 ? `${times} new contacts` : "New contact";
      const text = `${what}: ${someOf(column(1).map(times > 1 ? contactLabel : title))}.`;
      return { text, tone: "enemy", place: contactAt(event[1]) };
    }
    case "wrecked": {
      const contact = knowledge.contacts.get(event[1]);
      const fate = (contact && contactFate(contact, briefing)) ?? "destroyed";
      return { text: `${title(event[1])} is ${fate}.`, tone: "good", place: placeOf(contact) };
    }
    case "hit": {
      const stunned = Math.max(...column(4));
      const harm = [
        total(2) && `−${total(2)} structure`,
        total(3) && `−${total(3)} ${context.type(event[1])?.soldier ? "" : "crew "}stamina`,
        stunned && `stunned for ${count(stunned, "turn")}`,
      ].filter(Boolean);
      const hit = ["is hit", "is hit twice"][times - 1] ?? `is hit ${times} times`;
      const text = `${name(event[1])} ${hit}: ${harm.join(", ") || "no harm done"}.`;
      return { text, tone: "alarm", place: unitAt(event[1]) };
    }
    case "lost": {
      const [, , callsign, x, y] = event;
      return { text: `${callsign} is lost.`, tone: "alarm", place: { x, y } };
    }
    case "reinforced": {
      const text = `${someOf(column(1).map(name))} ${times > 1 ? "arrive" : "arrives"}.`;
      return { text, tone: "good", place: unitAt(event[1]) };
    }
    case "aborted": {
      const [, unit, , why] = event;
      if (context.type(unit)?.engages) {
        const who = someOf(column(1).map(name));
        const text = `Fire ceases: ${who}. ${why}`;
        return { text, tone: "own", place: unitAt(unit) };
      }
      const text = `${name(unit)} gives up its fire mission. ${why}`;
      return { text, tone: "own", place: unitAt(unit) };
    }
    case "roll": {
      const rolls = events.filter((each) => each[0] === "roll");
      const text = `Dice: ${count(times, "roll")}, ${rolls.filter((roll) => roll[6]).length} successful.`;
      return { text, tone: "quiet", rolls: rolls.map((roll) => [name(roll[1]), roll]) };
    }
    case "intercepted": {
      const text = `${name(event[1])} shoots down ${count(times, "shell")}.`;
      return { text, tone: "good", place: unitAt(event[1]) };
    }
    case "reacted": {
      const [, unit, reaction] = event;
      const report = briefing.reactions[reaction]?.report ?? phrase(reaction);
      return {
        text: `${report}: ${someOf(column(1).map(name))}.`,
        tone: "own",
        place: unitAt(unit),
      };
    }
    case "afflicted": {
      const [, unit, condition] = event;
      const remedy = condition === "painted" ? ", if it halts to scrub" : "";
      const text = `${name(unit)} ${CONDITIONS[condition] ?? `is ${condition}`} until turn ${Math.max(...column(3))}${remedy}.`;
      return { text, tone: "alarm", place: unitAt(unit) };
    }
    default:
      return describeVehicles(events, context);
  }
}

/** Whether it is a shot that a mount took by itself, as it may on every turn of a fight. */
export function isEngaged(event: BattleEvent, { type }: Context): boolean {
  const gun = event[0] === "shot" ? type(event[1]) : undefined;
  const weapon = gun?.engages && gun.weapons[(event[6] as number | undefined) ?? 0];
  return Boolean(weapon && isDirectGun(weapon) && !gun.soldier && !gun.ship);
}

function isDirectGun({ delivery, max_range }: WeaponBrief): boolean {
  return !max_range && !["missile", "bomb", "charge"].includes(delivery);
}
