/** Why the round that killed a unit was fired where it was. */

import { distance, gridReference } from "../match/words";
import { type Finding, METRE } from "../protocol.gen";
import type { Point } from "../wire";
import type { Archive, Casualty, Round } from "./archive";
import { apart, discovery, type Story } from "./discovery";

/** What lay behind a round, and what it was fired `at`. */
interface Aim extends Story {
  at: string;
}

export const NEARBY = 200 * METRE;
const SAME_PLACE = 40 * METRE;
const FIXED_PLACES = ["firing-position", "emitter"];

export function aimOf(archive: Archive, casualty: Casualty, round: Round): Aim {
  if (round.side === casualty.side) {
    const lesson =
      "A burst hurts friend and enemy alike. Keep your units well clear of your own aim points.";
    return {
      gist: "Friendly fire",
      steps: [],
      at: `at ${gridReference(round.aim)}`,
      lesson,
    };
  }
  const known = archive.findings.filter((f) => f[2] === round.side && f[1] < round.sent);
  const own = known.filter((f) => f[6] === casualty.side && f[7] === casualty.unit);
  if (casualty.cause && round.contact === null) return atGround(archive, casualty, round, own);
  const behind = (findings: Finding[]) => findings.filter((f) => f[4] === round.contact);
  if (behind(own).length) return atItself(archive, casualty, round, behind(own));
  if (behind(known).some((finding) => archive.isFalse(finding))) {
    const text = `The referee had planted a false contact for ${archive.sideName(round.side)}.`;
    const steps = [{ text, turn: round.sent - 1, view: round.side, place: round.aim }];
    return { gist: "Caught by fire at a false contact", steps, at: "at that" };
  }
  if (behind(known).length) return atAnother(archive, round, behind(known));
  const text = `This match's record does not say how ${archive.sideName(round.side)} chose its target.`;
  const steps = [{ text, turn: round.sent - 1, view: round.side, place: round.aim }];
  return {
    gist: round.what === "shell" ? "Shelled" : "Fired on",
    steps,
    at: `at ${gridReference(round.aim)}`,
  };
}

function atItself(archive: Archive, casualty: Casualty, round: Round, findings: Finding[]): Aim {
  const [, , , , id] = findings.at(-1) as Finding;
  const { gist, steps, lesson } = discovery(archive, findings, round.sent - 1);

  const contact = archive
    .side(round.side)
    .at(round.sent - 1)
    .contacts.get(id);
  if (!contact || contact.last_turn === null || FIXED_PLACES.includes(contact.nature)) {
    const strayed = apart(steps.at(-1)?.place ?? casualty.place, casualty.place);
    const left = contact && FIXED_PLACES.includes(contact.nature) && strayed > SAME_PLACE;
    const sooner = `It had moved, but only ${distance(strayed)}. Leave sooner, and go further.`;
    return {
      gist,
      steps,
      at:
        round.contact === null
          ? archive.briefing.space
            ? "at that square"
            : "at the ground there"
          : "at that",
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

function atAnother(archive: Archive, round: Round, findings: Finding[]): Aim {
  const [, found, , , id, , side, unit] = findings.at(-1) as Finding;
  const record = archive.side(side);
  const target = record.name(unit);
  const contact = archive
    .side(round.side)
    .at(round.sent - 1)
    .contacts.get(id);
  const sensed = !contact || FIXED_PLACES.includes(contact.nature) ? found : contact.last_turn;
  const then = record.unitAt(unit, sensed ?? round.sent - 1);
  const now = record.unitAt(unit, round.impactTurn);
  const gone = !then || !now || apart(then, now) > NEARBY;
  return {
    gist: `Caught by fire at ${target}`,
    steps: discovery(archive, findings, round.sent - 1).steps,
    at: gone ? `at where ${target} had been` : `at ${target}`,
    lesson: gone
      ? "Keep away from places where your other units have fired or been seen."
      : "Spread out, so that fire meant for one unit cannot catch another.",
  };
}

function atGround(archive: Archive, casualty: Casualty, round: Round, findings: Finding[]): Aim {
  const { contacts } = archive.side(round.side).at(round.sent - 1);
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
    : `${enemy} had never found ${casualty.name}.`;
  const steps = [{ text, turn: round.sent - 1, view: round.side, place: casualty.place }];
  const { sides, objectives } = archive.briefing;
  const landmark = [...(sides[round.side]?.surveyed ?? []), ...objectives].find(near);
  if (!landmark)
    return {
      gist: round.what === "shell" ? "Caught by a chance shell" : "Unlucky",
      steps,
      at: archive.briefing.space ? "at a square, on a guess," : "at bare ground",
    };
  return {
    gist: `Caught by fire on ${landmark.name}`,
    steps,
    at: `at ${archive.briefing.space ? "a square" : "the ground"} at ${landmark.name}`,
    lesson: "The enemy need not see you to fire at an obvious place. Halt away from its middle.",
  };
}
