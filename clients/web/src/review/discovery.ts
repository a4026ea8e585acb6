/** How one side came to know where a unit was, and what that teaches. */

import { count, distance } from "../match/words";
import type { Finding } from "../protocol.gen";
import type { Point } from "../wire";
import type { Archive, Round } from "./archive";
import { shipFinding } from "./ship-stories";

/** A sentence of a story, and the moment that shows it. */
export interface Step {
  text: string;
  turn: number;
  /** Through this side's eyes, or with null as it really was. */
  view: number | null;
  place: Point;
  /** Whoever saw or shelled the place. */
  from?: Point | undefined;
}

export interface Story {
  /** A few words for a list. */
  gist: string;
  steps: Step[];
  lesson?: string | undefined;
}

const SEEN: Record<string, [doing: string, lesson: string]> = {
  flying: [
    "in flight",
    "A low aircraft is easily seen and shot. Fly higher, and keep away from anti-aircraft guns.",
  ],
  moving: [
    "moving",
    "Movement catches the eye. Where the enemy may be watching, keep still, or keep to woods and dead ground.",
  ],
  firing: ["firing", "A gun shows when it fires. Fire from behind a crest, and move afterwards."],
  lit: [
    "showing a light",
    "A lamp shows from far off at night. Drive by infrared or crawl, and light up only when you must.",
  ],
  still: [
    "standing still",
    "Keeping still is not enough under the enemy's eyes. Halt in woods or behind a crest, or deal with the watcher first.",
  ],
};

export function apart(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Tells the findings behind one contact, as things stood on turn `until`. */
export function discovery(archive: Archive, findings: Finding[], until: number): Story {
  // Radar places a gun better than ears do, whichever came last.
  const last = findings.find((finding) => finding[5] === "shell-track") ?? findings.at(-1);
  const [first] = findings;
  if (!first || !last) return { gist: "Found", steps: [] };
  const latest = tell(archive, last, until);
  if (first[5] === last[5] || first[1] === last[1]) return latest;
  // Of the earlier finding only the sensing is told, or the same rounds would be counted twice.
  const earlier = tell(archive, first, first[1]).steps.slice(-1);
  return {
    ...latest,
    steps: [...latest.steps.slice(0, -1), ...earlier, ...latest.steps.slice(-1)],
  };
}

function tell(archive: Archive, finding: Finding, until: number): Story {
  const [, turn, side, by, contactId, means, unitSide, unitId, doing] = finding;
  const [hunters, hunted] = [archive.side(side), archive.side(unitSide)];
  const unit = hunted.unitAt(unitId, turn);
  const from = hunters.unitAt(by, turn);
  const contact = hunters.at(Math.max(turn, until)).contacts.get(contactId);
  const place = unit ?? contact;
  if (!place) return { gist: "Found", steps: [] };

  // Both sides have a Scout 1.
  const name = `${archive.whose(unitSide)} ${hunted.name(unitId)}`;
  const finder = `${archive.whose(side)} ${hunters.name(by)}`;
  const away = from ? ` from ${distance(apart(from, place))} away` : "";
  const placed = `placed it${contact ? ` within ${distance(contact.error[0])}` : ""}`;
  const sensed = (text: string): Step => ({ text, turn, view: side, place, from });

  if (doing === "projecting") {
    return {
      gist: "Its decoy drew fire",
      steps: [
        sensed(`${finder} saw the decoy of ${name} on turn ${turn},${away}, and took it for real.`),
      ],
      lesson:
        "A decoy stands only a few metres off, so a burst that is meant for it can reach you too.",
    };
  }
  const cloaked = unit?.running.includes("cloak") ?? false;
  const ship = archive.typeOf(unitSide, unitId)?.ship;
  const [gist, deed, moral] = (ship && shipFinding(means, cloaked, name)) || [];
  if (gist) {
    const lesson =
      archive.briefing.space || cloaked
        ? moral
        : "Overhead, nothing hides a ship. Silence the high-angle guns first.";
    return { gist, steps: [sensed(`${finder} ${deed} on turn ${turn},${away}.`)], lesson };
  }
  switch (means) {
    case "infrared":
      return {
        gist: "Seen by infrared",
        steps: [sensed(`${finder} saw the heat of ${name} on turn ${turn},${away}.`)],
        lesson:
          "Darkness and camouflage hide nothing from infrared. A jammer, smoke or a hill does.",
      };
    case "searchlight":
      return {
        gist: "Caught in a searchlight",
        steps: [sensed(`${finder} caught ${name} in its searchlight on turn ${turn},${away}.`)],
        lesson:
          "A searchlight shows from farther off than it sees. Go round it, or shoot it first.",
      };
    case "shell-track":
    case "sound": {
      const rounds = roundsFromOnePlace(archive, finding, until);
      const [origin, several] = [rounds[0]?.from ?? place, rounds.length > 1];
      const tracked = contact?.rounds ?? rounds.length;
      const them = !several ? "the shell" : tracked < rounds.length ? `${tracked} of them` : "them";
      const felt = from && archive.briefing.types[from.type]?.seismic_range;
      const text =
        means === "sound"
          ? `${finder} ${felt ? "felt" : "heard"} the firing, and crossed bearings ${placed}.`
          : `${finder} tracked ${them} and ${placed}.`;
      const lastTurn = Math.max(turn, rounds.at(-1)?.turn ?? turn);
      return {
        gist: means === "sound" ? "Heard firing" : "Its shells were tracked",
        steps: [...firing(name, rounds), { ...sensed(text), turn: lastTurn, place: origin }],
        lesson:
          rounds[0]?.what === "bullet"
            ? "A loud shot tells everyone where you are. Use a silencer or subsonic rounds, and move afterwards."
            : several
              ? "Move after firing, and fire fewer rounds from one place: each gives the enemy more time and a better fix."
              : "Move after firing. One round is enough to give a gun's place away.",
      };
    }
    case "emission":
      return {
        gist: "Its radar gave it away",
        steps: [
          { text: `${name} had its radar on.`, turn, view: unitSide, place },
          sensed(`${finder} picked up the beam on turn ${turn}, and crossed bearings ${placed}.`),
        ],
        lesson:
          "A radar that is on gives itself away. Switch it off when you can spare it, and move it after use.",
      };
    case "sight": {
      const [seen, lesson] = (place.z > 0 && doing !== "lit" ? SEEN.flying : SEEN[doing]) ?? [
        doing,
        undefined,
      ];
      const watched = archive.findings.some(
        (f) => f[2] === unitSide && f[6] === side && f[7] === by && f[1] <= until,
      );
      const unseen = watched ? "" : ` ${archive.sideName(unitSide)} had not found that watcher.`;
      return {
        gist: `Seen ${seen}`,
        steps: [sensed(`${finder} saw ${name} ${seen} on turn ${turn},${away}.${unseen}`)],
        lesson,
      };
    }
    case "radar":
      return {
        gist: "Found by radar",
        steps: [sensed(`${finder} picked ${name} up as a blip on turn ${turn},${away}.`)],
        lesson: "Woods and darkness hide nothing from radar. Keep a hill between you and it.",
      };
    case "seismic":
      return {
        gist: "Felt by a seismic post",
        steps: [sensed(`${finder} felt ${name} moving on turn ${turn},${away}.`)],
        lesson:
          "Seismic posts feel whatever moves near them. Keep still, or keep off the obvious routes.",
      };
    default:
      return { gist: "Found", steps: [sensed(`${finder} found ${name} on turn ${turn}.`)] };
  }
}

/** The gun may have left by the time that it is heard, so this goes by its last round. */
function roundsFromOnePlace(archive: Archive, finding: Finding, until: number): Round[] {
  const [, turn, , , , , side, unit] = finding;
  const own = archive.rounds.filter(
    (round) => round.side === side && round.unit === unit && round.what !== "mine",
  );
  const origin = own.findLast((round) => round.turn <= turn)?.from;
  const latest = Math.max(turn, until);
  return own.filter((round) => origin && round.turn <= latest && apart(round.from, origin) === 0);
}

function firing(name: string, rounds: Round[]): Step[] {
  const [first, last] = [rounds[0], rounds.at(-1)];
  if (!first || !last) return [];
  const when =
    first === last ? `on turn ${first.turn}` : `from one place on turns ${first.turn}–${last.turn}`;
  const text = `${name} fired ${count(rounds.length, "round")} ${when}.`;
  return [{ text, turn: first.turn, view: first.side, place: first.from }];
}
