/** The log's lines for ships and their mines, and for what is seen in space. */

import { isSpaceMine } from "../match/ships";
import { count, gridReference, munitionTitle } from "../match/words";
import type { BattleEvent } from "../wire";
import { type Context, type Line, placeOf, someOf } from "./line";

function some(number: number, noun: string): string {
  return number > 1 ? count(number, noun) : `a ${noun}`;
}

export function describeShips(events: BattleEvent[], context: Context): Line | null {
  const { knowledge, briefing, name, type } = context;
  const event = events.find(([kind]) => kind === "silent" || kind === "barrage") ?? events[0];
  const times = events.length;
  const column = <T = number>(index: number) => events.map((each) => each[index] as T);
  const about = (unit: number, deed: string, tone: Line["tone"]): Line | null =>
    type(unit)?.ship
      ? { text: `${name(unit)} ${deed}.`, tone, place: placeOf(knowledge.units.get(unit)) }
      : null;

  switch (event?.[0]) {
    case "shot": {
      const arms = column(6).map(
        (mount) => type(event[1])?.weapons[mount]?.title.toLowerCase() ?? "",
      );
      return about(event[1], `fires ${some(times, "shot")} from its ${someOf(arms)}`, "own");
    }
    case "impact": {
      const [, x, y, unit] = event;
      const [place, where] = [{ x, y }, gridReference({ x, y })];
      if (unit !== null && isSpaceMine(type(unit))) {
        return { text: `${name(unit)} bursts at ${where}.`, tone: "good", place };
      }
      const seen = (noun: string) =>
        `${some(times, noun)}${times > 1 ? ", the first" : ""} at ${where}`;
      if (unit === null) {
        return briefing.space
          ? { text: `Your ships see ${seen("burst")}.`, tone: "quiet", place }
          : null;
      }
      if (!type(unit)?.ship) return null;
      // In space, what misses is never seen again.
      return briefing.space
        ? { text: `${name(unit)} scores ${seen("hit")}.`, tone: "good", place }
        : { text: `From overhead, ${name(unit)} lands ${seen("strike")}.`, tone: "own", place };
    }
    case "hit": {
      const points = column(2).reduce((sum, each) => sum + each);
      const harm = points ? `−${count(points, "hit point")}` : "its hull holds";
      return about(event[1], `takes ${some(times, "hit")}: ${harm}`, "alarm");
    }
    case "damaged":
      return column<string>(2).every((effect) => effect === "critical")
        ? about(event[1], `takes ${some(times, "critical hit")}`, "alarm")
        : null;
    case "dropped": {
      const laid = column<string>(2);
      const kinds = [...new Set(laid)].map((key) =>
        count(
          laid.filter((each) => each === key).length,
          munitionTitle(key, briefing).toLowerCase(),
        ),
      );
      return about(event[1], `lays ${someOf(kinds)}`, "own");
    }
    case "silent":
    case "lost": {
      const lost = events.find((each) => each[0] === "lost");
      if (!lost || !isSpaceMine(type(event[1]))) return null;
      return { text: `${lost[2]} is gone.`, tone: "own", place: { x: lost[3], y: lost[4] } };
    }
    default:
      return null;
  }
}
