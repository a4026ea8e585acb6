/** The log's lines for missiles, traps and what befalls vehicles. */

import { compass, contactLabel, count, gridReference, munitionTitle, pace } from "../match/words";
import type { BattleEvent } from "../wire";
import { type Context, type Line, placeOf, someOf } from "./line";

export function describeVehicles(events: BattleEvent[], context: Context): Line | null {
  const { knowledge, briefing, name } = context;
  const [event] = events;
  const times = events.length;
  const column = <T = number>(index: number) => events.map((each) => each[index] as T);
  const total = (index: number) => column(index).reduce((sum, value) => sum + value);
  const unitAt = (unit: number) => placeOf(knowledge.units.get(unit));

  switch (event?.[0]) {
    case "launched": {
      const [, unit, mount, , contact, chance] = event;
      // Records from before there were volleys have no rounds.
      const rounds = column<number | undefined>(6).reduce<number>((sum, n) => sum + (n ?? 1), 0);
      const what = rounds > 1 ? count(rounds, "missile") : "a missile";
      const barrage = context.type(unit)?.weapons[mount]?.volley === "barrage";
      const targets = column<number | null>(4).map((id) =>
        id === null ? (briefing.space ? "a square" : "the ground") : contactLabel(id),
      );
      const aim = barrage ? "in barrage" : `at ${someOf(targets)}`;
      const odds = times > 1 ? "" : ` (${chance}%)`;
      const text = `${name(unit)} launches ${what}${odds} ${aim}.`;
      const place = placeOf(knowledge.contacts.get(contact ?? -1)) ?? unitAt(unit);
      return { text, tone: "own", place };
    }
    case "missile": {
      const [, own, x, y, , heading, , alarm] = event;
      if (own !== null) return null;
      const seen = `at ${gridReference({ x, y })}, flying on ${compass(heading)}`;
      return alarm
        ? { text: `Missile! Seen ${seen} towards your units.`, tone: "alarm", place: { x, y } }
        : { text: `Enemy missile ${seen}.`, tone: "enemy", place: { x, y } };
    }
    case "spent": {
      const [one, many] = event[2]
        ? ["arrives", "arrive"]
        : ["runs out of range", "run out of range"];
      const sent = column(1).reduce((sum, missile) => sum + context.rounds(missile), 0);
      const text = sent > 1 ? `${sent} of your missiles ${many}.` : `Your missile ${one}.`;
      return { text, tone: "own" };
    }
    case "dropped": {
      const laid = column<string>(2).map((key) => munitionTitle(key, briefing).toLowerCase());
      const text = `${name(event[1])} lays ${someOf(laid)}.`;
      return { text, tone: "own", place: unitAt(event[1]) };
    }
    case "cleared": {
      const [, what, x, y] = event;
      const gone = times > 1 ? `${count(times, what)} are gone` : `A ${what} is gone`;
      return { text: `${gone} at ${gridReference({ x, y })}.`, tone: "quiet", place: { x, y } };
    }
    case "screened": {
      const [, unit, screen] = event;
      const dice = total(3) === 1 ? "1 die" : `${total(3)} dice`;
      const text = `The ${screen} screen of ${name(unit)} stops ${dice}, for ${total(4)} power.`;
      return { text, tone: "good", place: unitAt(unit) };
    }
    case "damaged": {
      const text = `${name(event[1])} is damaged. ${[...new Set(column<string>(3))].join(" ")}`;
      return { text, tone: "alarm", place: unitAt(event[1]) };
    }
    case "crashed": {
      const [, unit, speed] = event;
      return {
        text: `${name(unit)} crashes at ${pace(speed)}.`,
        tone: "alarm",
        place: unitAt(unit),
      };
    }
    case "ejected": {
      const [, unit, crew] = event;
      const ejects = `The crew of ${name(unit)} eject`;
      return crew === null
        ? { text: `${ejects}, but come down badly.`, tone: "alarm" }
        : { text: `${ejects}, and go on as ${name(crew)}.`, tone: "own", place: unitAt(crew) };
    }
    default:
      return null;
  }
}
