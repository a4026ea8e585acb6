/** A lost unit's story in plain words: how the enemy found it, and what killed it. */

import { count, distance } from "../match/words";
import { type Finding, METRE } from "../protocol.gen";
import type { Point } from "../wire";
import type { Archive, Casualty, Round } from "./archive";
import { type Account, apart, discovery, SAME_PLACE, type Step } from "./discovery";

export interface Story extends Account {
  /** A few words for a list. */
  gist: string;
}

/** What lay behind a round, and what it was fired `at`. */
interface Aim extends Story {
  at: string;
}

const NEARBY = 200 * METRE;
const WARNING_TURNS = 15;
const GISTS: Record<string, string> = {
  sight: "Seen",
  radar: "Found by radar",
  seismic: "Felt by a seismic post",
  "shell-track": "Its shells were tracked",
  sound: "Heard firing",
  emission: "Its radar gave it away",
};
const FIXED_PLACES = ["firing-position", "emitter"];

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
    gist,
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

function aimOf(archive: Archive, casualty: Casualty, round: Round): Aim {
  if (round.side === casualty.side) {
    const lesson =
      "A burst hurts friend and enemy alike. Keep your units well clear of your own aim points.";
    return {
      gist: "Friendly fire",
      steps: [],
      at: `at a point ${distance(apart(round.aim, casualty.place))} from ${casualty.name}`,
      lesson,
    };
  }
  const known = archive.findings.filter((f) => f[2] === round.side && f[1] < round.turn);
  const own = known.filter((f) => f[6] === casualty.side && f[7] === casualty.unit);
  if (round.contact === null) return atGround(archive, casualty, round, own);
  const behind = (findings: Finding[]) => findings.filter((f) => f[4] === round.contact);
  if (behind(own).length) return atItself(archive, casualty, round, behind(own));
  if (behind(known).length) return atAnother(archive, casualty, round, behind(known));
  const text = `${archive.sideName(round.side)} had a contact there. This match's record does not say how it was gained.`;
  const steps = [{ text, turn: round.turn - 1, view: round.side, place: round.aim }];
  return { gist: "Shelled", steps, at: "at that" };
}

function atItself(archive: Archive, casualty: Casualty, round: Round, findings: Finding[]): Aim {
  const [, , , , id, means] = findings.at(-1) as Finding;
  const { steps, lesson } = discovery(archive, findings, round.turn - 1);
  const gist = GISTS[means] ?? "Found";
  const contact = archive
    .side(round.side)
    .at(round.turn - 1)
    .contacts.get(id);
  if (!contact || contact.last_turn === null || FIXED_PLACES.includes(contact.nature)) {
    const strayed = apart(steps.at(-1)?.place ?? casualty.place, casualty.place);
    const left = contact && FIXED_PLACES.includes(contact.nature) && strayed > SAME_PLACE;
    const sooner = `It had moved, but only ${distance(strayed)}. Leave sooner, and go further.`;
    return {
      gist,
      steps,
      at: round.contact === null ? "at the ground there" : "at that",
      lesson: left ? sooner : lesson,
    };
  }
  const turn = contact.last_turn;
  const then = archive.side(casualty.side).unitAt(casualty.unit, turn) ?? casualty.place;
  const stayed = apart(then, casualty.place) <= SAME_PLACE;
  const text = `${archive.sideName(round.side)} lost touch with it after turn ${turn}, but ${stayed ? "it stayed where it was" : "it did not go far"}.`;
  return {
    gist,
    steps: [...steps, { text, turn: turn + 1, view: round.side, place: contact }],
    at: "at its last known place",
    lesson: "The enemy remembers where it last sensed you. Once you may have been found, move.",
  };
}

function atAnother(archive: Archive, { name }: Casualty, round: Round, findings: Finding[]): Aim {
  const [, , , , , , side, unit] = findings.at(-1) as Finding;
  const other = archive
    .side(side)
    .at(round.impactTurn - 1)
    .units.get(unit);
  const target = archive.side(side).name(unit);
  const gone = !other || apart(other, round.aim) > NEARBY;
  return {
    gist: `Hit by a shell meant for ${target}`,
    steps: discovery(archive, findings, round.turn - 1).steps,
    at: `${gone ? `at where ${target} had been` : `at ${target}`}, not at ${name}`,
    lesson: gone
      ? "Keep away from places where your other units have fired or been seen."
      : "Spread out, so that a shell meant for one unit cannot catch another.",
  };
}

function atGround(archive: Archive, casualty: Casualty, round: Round, findings: Finding[]): Aim {
  const { contacts } = archive.side(round.side).at(round.turn - 1);
  const near = (point: Point | undefined) => point && apart(point, round.aim) <= NEARBY;
  const guiding = findings.findLast((finding) => near(contacts.get(finding[4])));
  if (guiding)
    return atItself(
      archive,
      casualty,
      round,
      findings.filter((f) => f[4] === guiding[4]),
    );

  const enemy = archive.sideName(round.side);
  const last = findings.at(-1);
  const text = last
    ? `${enemy} had found ${casualty.name} on turn ${last[1]}, but had no contact on it here.`
    : archive.findings.length || contacts.size === 0
      ? `${enemy} had never found ${casualty.name}.`
      : `This match's record does not say whether ${enemy} had found ${casualty.name}.`;
  const steps = [{ text, turn: round.turn - 1, view: round.side, place: casualty.place }];
  const { sides, objectives } = archive.briefing;
  const landmark = [...(sides[round.side]?.surveyed ?? []), ...objectives].find(near);
  if (!landmark)
    return { gist: "Hit by a shell fired at bare ground", steps, at: "at bare ground" };
  return {
    gist: `Caught by fire on ${landmark.name}`,
    steps,
    at: `at the ground at ${landmark.name}`,
    lesson: "The enemy need not see you to shell an obvious place. Halt away from its middle.",
  };
}

function blow(archive: Archive, casualty: Casualty, round: Round, at: string): Step {
  const { side, unit, turn, impactTurn, from, to } = round;
  const gun = `${archive.sideName(side)}'s ${side === casualty.side ? "own " : ""}${archive.side(side).name(unit)}`;
  const there =
    impactTurn === casualty.turn
      ? casualty.place
      : archive.side(casualty.side).unitAt(casualty.unit, impactTurn);
  const miss = apart(to, there ?? casualty.place);
  const landed = miss < METRE ? "struck it" : `landed ${distance(miss)} from it`;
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
          ? " on the move"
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
    ? ` ${count(warnings.length, "shell")} had already fallen near there, from turn ${first.impactTurn}.`
    : "";
  return `${name} was destroyed on turn ${turn}${doing}.${warned}`;
}
