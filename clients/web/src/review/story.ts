/** A lost unit's story in plain words: how the enemy found it, and what killed it. */

import { count, distance } from "../match/words";
import { METRE } from "../protocol.gen";
import { aimOf, NEARBY } from "./aim";
import type { Archive, Casualty, Round } from "./archive";
import { apart, type Step, type Story } from "./discovery";

const WARNING_TURNS = 15;

const told = new WeakMap<Casualty, Story>();

export function storyOf(archive: Archive, casualty: Casualty): Story {
  const story = told.get(casualty) ?? compose(archive, casualty);
  told.set(casualty, story);
  return story;
}

function compose(archive: Archive, casualty: Casualty): Story {
  const { name, turn, place, cause } = casualty;
  const round = casualty.round ?? likeliestRound(archive, casualty);
  const end = (text: string): Step => ({ text, turn, view: null, place });
  const lingering = {
    fire: end(`It caught fire, and burned until it was lost on turn ${turn}.`),
    gas: end(`It stayed in the gas, which overcame it on turn ${turn}.`),
  }[cause ?? ""];
  if (!round) {
    const unknown = end(`${name} was destroyed on turn ${turn}. The record does not say by what.`);
    return { gist: "Destroyed", steps: [lingering ?? unknown] };
  }
  const { at, gist, steps, lesson } = aimOf(archive, casualty, round);
  return {
    gist: gist + ({ fire: ", and burned", gas: ", and gassed" }[cause ?? ""] ?? ""),
    steps: [
      ...steps,
      blow(archive, casualty, round, at),
      lingering ?? end(plight(archive, casualty)),
    ],
    lesson:
      cause === "gas" ? "Gas lingers, and lying down is no help. Move out of it at once." : lesson,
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
  const { side, unit, turn, impactTurn, from, to } = round;
  const gun = `${archive.sideName(side)}'s ${side === casualty.side ? "own " : ""}${archive.side(side).name(unit)}`;
  const there =
    impactTurn === casualty.turn
      ? casualty.place
      : archive.side(casualty.side).unitAt(casualty.unit, impactTurn);
  const miss = apart(to, there ?? casualty.place);
  const landed =
    miss < METRE ? `struck ${casualty.name}` : `landed ${distance(miss)} from ${casualty.name}`;
  const text = `${gun} fired ${at} on turn ${turn}, and the shell ${landed}.`;
  return { text, turn: impactTurn, view: null, place: to, from };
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
      round.impactTurn < turn &&
      round.impactTurn >= turn - WARNING_TURNS &&
      !round.downed &&
      apart(round.to, place) <= NEARBY,
  );
  const [first] = warnings;
  const warned = first
    ? ` ${count(warnings.length, "shell")} had already fallen near there since turn ${first.impactTurn}.`
    : "";
  return `${name} was destroyed on turn ${turn}${doing}.${warned}`;
}
