/** The parts of a lost unit's story that belong to surprise and to minefields. */

import { count } from "../match/words";
import type { Archive, Casualty, Round } from "./archive";
import type { Step, Story } from "./discovery";

const FOUND_OUT: Record<string, string> = {
  check: "it missed a radio check",
  remains: "its remains were found",
  answer: "it was called on and did not answer",
  end: "the battle ended",
};

/** Adds how long its side went on counting on it. */
export function withOversight(archive: Archive, casualty: Casualty, story: Story): Story {
  const { side, turn, place, unnoticed, round } = casualty;
  const { until = archive.lastTurn, how = "end" } = unnoticed ?? { until: turn };
  if (until === turn) return story;
  const found = FOUND_OUT[how] ?? "it was missed";
  const text = `${archive.sideName(side)} did not notice for ${count(until - turn, "turn")}, until ${found} on turn ${until}.`;
  const sentries =
    "A side that expects no trouble does not miss a unit at once. Post sentries in sight of each other.";
  return {
    gist: `${story.gist}, unnoticed`,
    steps: [...story.steps, { text, turn: until, view: side, place }],
    lesson: round?.what === "bullet" ? sentries : story.lesson,
  };
}

/** A minefield's own end, or that of a unit that went into one. Null for any other loss. */
export function minefieldStory(archive: Archive, casualty: Casualty, round: Round): Story | null {
  const { name, side, unit, turn, place } = casualty;
  const step = (text: string, when = turn): Step => ({ text, turn: when, view: null, place });
  const other = `${archive.whose(round.side)} ${archive.side(round.side).name(round.unit)}`;
  if (round.what === "tools") {
    return {
      gist: "Lifted",
      steps: [step(`${other} had found ${name}, and lifted the last of it on turn ${turn}.`)],
      lesson: "Mines that nobody watches only delay a sapper. Cover them with fire.",
    };
  }
  if (round.what !== "mine" || !archive.typeOf(round.side, round.unit)?.minefield) return null;
  if (round.side === side && round.unit === unit) {
    return { gist: "Spent", steps: [step(`The last mines of ${name} burst on turn ${turn}.`)] };
  }
  const found = archive.findings.find(
    (f) => f[2] === side && f[6] === round.side && f[7] === round.unit && f[1] < round.impactTurn,
  );
  const knew = found ? `had found it on turn ${found[1]}` : "had not found it";
  const what = round.area ? "was caught as the whole field went off" : "set off a mine";
  return {
    gist: "Caught in a minefield",
    steps: [
      {
        text: `${other} lay there, and ${archive.sideName(side)} ${knew}.`,
        turn: round.impactTurn - 1,
        view: side,
        place,
      },
      step(`${name} ${what} on turn ${round.impactTurn}.`, round.impactTurn),
    ],
    lesson: found
      ? "Go round a minefield that you have found, or clear it with mine tools or explosives."
      : "A minefield shows only from close by. Send someone ahead on foot where one is likely.",
  };
}
