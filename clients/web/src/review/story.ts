/** A lost unit's story in plain words: how the enemy found it, and what killed it. */

import { capital, count, distance, isPerson } from "../match/words";
import { METRE } from "../protocol.gen";
import { aimOf, NEARBY } from "./aim";
import type { Archive, Casualty, Round } from "./archive";
import { apart, type Step, type Story } from "./discovery";
import { minefieldStory, withOversight } from "./field-stories";
import { broadside, spaceMineStory } from "./ship-stories";

const WARNING_TURNS = 15;

const FATES: Record<string, string> = {
  bullet: ", and shot",
  charge: ", and blown up",
  barrage: ", and caught in a barrage",
};

const told = new WeakMap<Casualty, Story>();

export function storyOf(archive: Archive, casualty: Casualty): Story {
  const story = told.get(casualty) ?? compose(archive, casualty);
  told.set(casualty, story);
  // This part is not kept, because it may be told before the record of it has come.
  return withOversight(archive, casualty, story);
}

function compose(archive: Archive, casualty: Casualty): Story {
  const { name, turn, place, cause } = casualty;
  if (cause === "crash" || cause === "abandoned") return mishap(archive, casualty);
  const end = (text: string): Step => ({ text, turn, view: null, place });
  if (cause === "referee") {
    const removed = end(`The referee took ${name} out of the battle on turn ${turn}.`);
    return { gist: "Removed by the referee", steps: [removed] };
  }
  const round = casualty.round ?? likeliestRound(archive, casualty);
  const lingering = {
    fire: end(`It caught fire, and burned until it was lost on turn ${turn}.`),
    gas: end(`It stayed in the gas, which overcame it on turn ${turn}.`),
  }[cause ?? ""];
  if (!round) {
    const unknown = end(`${name} was destroyed on turn ${turn}. The record does not say by what.`);
    return { gist: "Destroyed", steps: [lingering ?? unknown] };
  }
  const field =
    spaceMineStory(archive, casualty, round) ?? minefieldStory(archive, casualty, round);
  if (field) return { ...field, steps: [...field.steps, ...(lingering ? [lingering] : [])] };
  if (round.what === "mine") return mined(archive, casualty, round, lingering);
  const { at, gist, steps, lesson } = aimOf(archive, casualty, round);
  return {
    gist:
      gist +
      (lingering ? "" : (FATES[manner(round)] ?? "")) +
      ({ fire: ", and burned", gas: ", and gassed" }[cause ?? ""] ?? ""),
    steps: [
      ...steps,
      blow(archive, casualty, round, at),
      lingering ?? end(plight(archive, casualty)),
    ],
    lesson:
      cause === "gas" ? "Gas lingers, and lying down is no help. Move out of it at once." : lesson,
  };
}

function mined(archive: Archive, casualty: Casualty, round: Round, last: Step | undefined): Story {
  const { name, side } = casualty;
  const { sent, impactTurn, to: place } = round;
  const own = round.side === side;
  const layer = `${archive.whose(round.side)} ${own ? "own " : ""}${archive.side(round.side).name(round.unit)}`;
  const struck = `${name} ran onto one on turn ${impactTurn}${last ? "" : ", and was destroyed"}.`;
  return {
    gist: own ? "Hit its own side's mine" : "Hit a mine",
    steps: [
      { text: `${layer} had laid mines, the last on turn ${sent}.`, turn: sent, view: null, place },
      { text: struck, turn: impactTurn, view: null, place },
      ...(last ? [last] : []),
    ],
    lesson:
      "Mines lie where their layer drove, and burst under friend or enemy. Keep off its track.",
  };
}

/** A crash or a bale-out, with the hit that led to it if there was one. */
function mishap(archive: Archive, casualty: Casualty): Story {
  const { side, unit, name, turn, place, cause } = casualty;
  const record = archive.side(side);
  const lately = record.frames.slice(Math.max(0, turn - WARNING_TURNS), turn + 1);
  const harmed = lately.findLast(({ events = [] }) =>
    events.some((event) => event[0] === "damaged" && event[1] === unit),
  );
  const harm = harmed?.events?.findLast((event) => event[0] === "damaged" && event[1] === unit);
  const there = record.unitAt(unit, harmed?.turn ?? turn) ?? place;
  const round =
    harmed &&
    archive.rounds.findLast(
      (each) => each.impactTurn === harmed.turn && apart(each.to, there) <= NEARBY,
    );
  const aim = round && round.what !== "mine" ? aimOf(archive, casualty, round) : undefined;
  const carrier = record.unitAt(unit, turn - 1)?.towed_by ?? null;
  const ending =
    cause === "abandoned"
      ? `The crew of ${name} ejected on turn ${turn}, and it was lost.`
      : carrier === null
        ? `${name} crashed on turn ${turn}.`
        : `${name} was aboard ${record.name(carrier)} when that was wrecked on turn ${turn}.`;
  const gist = cause === "abandoned" ? "abandoned" : "crashed";
  const step = (text: string, when: number): Step => ({ text, turn: when, view: null, place });
  return {
    gist: aim ? `${aim.gist}, and ${gist}` : capital(gist),
    steps: [
      ...(aim && round ? [...aim.steps, blow(archive, casualty, round, aim.at)] : []),
      ...(harmed && harm ? [step(`${name} was damaged. ${harm[3]}`, harmed.turn)] : []),
      step(ending, turn),
    ],
    lesson: aim?.lesson,
  };
}

/** Fire and gas kill after the burst, and an older record names no shell. */
function likeliestRound(archive: Archive, { side, unit, turn, place, cause }: Casualty) {
  const kindled = ({ events = [] }: { events?: unknown[][] }) =>
    events.some((e) => e[0] === "afflicted" && e[1] === unit && e[2] === "burning");
  const landed = cause === "fire" ? archive.side(side).frames.findLast(kindled)?.turn : turn;
  const clouds = archive
    .scarsAt(turn - 1)
    .concat(archive.scarsAt(turn))
    .filter(([what]) => what === "gas");
  const fits = ({ to, impactTurn }: Round) =>
    cause === "gas"
      ? impactTurn <= turn && clouds.some(([, x, y]) => x === to.x && y === to.y)
      : impactTurn === landed;
  const there = archive.side(side).unitAt(unit, landed ?? turn) ?? place;
  return archive.rounds
    .filter((round) => !round.downed && fits(round) && apart(round.to, there) < NEARBY)
    .reverse()
    .sort((a, b) => apart(a.to, there) - apart(b.to, there))[0];
}

function blow(archive: Archive, casualty: Casualty, round: Round, at: string): Step {
  const { side, unit, sent, impactTurn, from, to, what } = round;
  const gun = `${archive.whose(side)} ${side === casualty.side ? "own " : ""}${archive.side(side).name(unit)}`;
  if (round.weapon?.family === "d20" && what !== "missile") {
    const text = `${gun} ${broadside(archive, casualty, round, at)}`;
    return { text, turn: impactTurn, view: null, place: to, from };
  }
  const there =
    impactTurn === casualty.turn
      ? casualty.place
      : archive.side(casualty.side).unitAt(casualty.unit, impactTurn);
  const miss = apart(to, there ?? casualty.place);
  const landed =
    miss < METRE || archive.briefing.space
      ? `struck ${casualty.name}`
      : `landed ${distance(miss)} from ${casualty.name}`;
  const noun = manner(round);
  const missiles = round.count > 1 ? `a ${noun} of ${round.count} missiles` : "a missile";
  const arm = `${round.weapon?.silenced ? "silenced " : ""}${round.weapon?.title.toLowerCase()}`;
  const deeds: Record<string, string> = {
    missile: `launched ${missiles}`,
    bomb: `dropped ${noun === "barrage" ? "a barrage of bombs" : "a bomb"} aimed`,
    charge: "set a charge",
    bullet: `fired its ${arm}`,
  };
  const end =
    noun === "barrage"
      ? `was centred ${miss < METRE ? "on" : `${distance(miss)} from`} ${casualty.name}`
      : what === "charge"
        ? landed.replace("landed", "burst").replace("struck", "burst on")
        : landed;
  const reach = what === "bullet" ? ` from ${distance(apart(from, to))} away` : "";
  const when = what === "missile" || what === "charge" ? ` on turn ${impactTurn}` : "";
  const text = `${gun} ${deeds[what] ?? "fired"} ${at} on turn ${sent}, and the ${noun} ${end}${when}${reach}.`;
  return { text, turn: impactTurn, view: null, place: to, from };
}

function manner({ what, weapon, count }: Round): string {
  return weapon?.volley === "barrage" ? "barrage" : count > 1 ? "volley" : what;
}

/** What the unit was doing at the end, and what warning it had. */
function plight(archive: Archive, { side, unit: id, name, turn, place }: Casualty): string {
  const unit = archive
    .side(side)
    .at(turn - 1)
    .units.get(id);
  const doing =
    unit && unit.recovers_turn > turn
      ? ", still stunned by an earlier burst"
      : unit?.stance === "packing"
        ? " while packing up to leave"
        : unit && apart(unit, place) > 0
          ? " while moving"
          : "";
  const warnings = archive.rounds.filter(
    (round) =>
      round.side !== side &&
      round.what === "shell" &&
      round.impactTurn < turn &&
      round.impactTurn >= turn - WARNING_TURNS &&
      !round.downed &&
      apart(round.to, place) <= NEARBY,
  );
  const [first] = warnings;
  const warned = first
    ? ` ${count(warnings.length, "shell")} had already fallen near there since turn ${first.impactTurn}.`
    : "";
  const fate = isPerson(archive.typeOf(side, id)) ? "killed" : "destroyed";
  return `${name} was ${fate} on turn ${turn}${doing}.${warned}`;
}
