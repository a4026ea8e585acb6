/** The log's lines for soldiers, barrages and minefields. */

import { count, distance, gridReference } from "../match/words";
import { METRE } from "../protocol.gen";
import type { BattleEvent } from "../wire";
import { type Context, type Line, placeOf, someOf } from "./line";

const FOUND_OUT: Record<string, string> = {
  check: "missed a radio check",
  remains: "is found dead",
  answer: "did not answer when called on",
  end: "never reported again",
};

export function describeInfantry(events: BattleEvent[], context: Context): Line | null {
  const { knowledge, name, type } = context;
  // These two share their lines with the loss and the impact that they explain.
  const event = events.find(([kind]) => kind === "silent" || kind === "barrage") ?? events[0];
  const times = events.length;
  const unitAt = (unit: number) => placeOf(knowledge.units.get(unit));

  switch (event?.[0]) {
    case "shot": {
      const [, unit, x, y, lands, chance, mount] = event;
      const weapon = type(unit)?.weapons[mount];
      const own = (deed: string): Line => ({
        text: `${name(unit)} ${deed}.`,
        tone: "own",
        place: { x, y },
      });
      const where = gridReference({ x, y });
      if (weapon?.disarms) return own(`works on the mines at ${where} (${chance}%)`);
      if (weapon?.delivery === "charge")
        return own(`sets a charge at ${where}, to burst on turn ${lands}`);
      if (weapon?.volley === "barrage") return own(`drops its bombs (${chance}%) at ${where}`);
      if (weapon?.family !== "pool") return null;
      const often = [`once (${chance}%)`, "twice"][times - 1] ?? `${times} times`;
      return own(`fires its ${weapon.title.toLowerCase()} ${often}`);
    }
    case "impact": {
      const [, x, y, unit] = event;
      if (unit !== null && type(unit)?.weapons.some(({ delivery }) => delivery === "charge")) {
        const text = `${times > 1 ? "Charges" : "A charge"} of ${name(unit)} ${times > 1 ? "burst" : "bursts"}.`;
        return { text, tone: "own", place: { x, y } };
      }
      if (unit === null || !type(unit)?.minefield) return null;
      const text = `${times > 1 ? "Mines burst" : "A mine bursts"} in ${name(unit)}.`;
      return { text, tone: "enemy", place: { x, y } };
    }
    case "heard": {
      const [, , x, y, , , sound] = event;
      if (sound !== "crack") return null;
      const who = someOf(events.map((each) => name(each[1] as number)));
      const text = `A bullet cracks past ${who}.`;
      return { text, tone: "alarm", place: { x, y } };
    }
    case "barrage": {
      const [, x, y, , width, length] = event;
      const unit = events.find((each) => each[0] === "impact")?.[3] ?? null;
      if (unit !== null && type(unit)?.minefield) {
        return { text: `${name(unit)} goes off all at once.`, tone: "enemy", place: { x, y } };
      }
      const barrages = events.filter((each) => each[0] === "barrage").length;
      // Another side's could as well be a minefield going off.
      const covers = unit === null ? "Bursts cover" : `A barrage from ${name(unit)} covers`;
      const what = barrages > 1 ? `${covers} ${barrages} areas, the first` : covers;
      const text = `${what} ${Math.round(width / METRE)} × ${distance(length)} at ${gridReference({ x, y })}.`;
      return { text, tone: unit === null ? "enemy" : "own", place: { x, y } };
    }
    case "dodged": {
      const [, unit, what, success] = event;
      const threat = times > 1 ? count(times, what) : `a ${what}`;
      const text = `${name(unit)} ${success ? "dodges" : "fails to dodge"} ${threat}.`;
      return { text, tone: success ? "good" : "enemy", place: unitAt(unit) };
    }
    case "silent": {
      const [, unit, how] = event;
      const lost = events.find((each) => each[0] === "lost");
      const text = type(unit)?.minefield
        ? `${name(unit)} is found to be gone. Its last mines went earlier, unnoticed.`
        : `${name(unit)} ${FOUND_OUT[how] ?? "is missing"}. It was killed earlier, and nobody noticed.`;
      return { text, tone: "alarm", place: lost && { x: lost[3], y: lost[4] } };
    }
    default:
      return null;
  }
}
