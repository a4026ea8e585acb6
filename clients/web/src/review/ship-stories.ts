/** The parts of a lost unit's story that belong to ships, their cloaks and their mines. */

import { someOf } from "../log/line";
import { isSpaceMine } from "../match/ships";
import { distance } from "../match/words";
import type { Archive, Casualty, Round } from "./archive";
import { apart, type Step, type Story } from "./discovery";
import { shotsBehind } from "./origins";

/** A mine's own end, or that of a ship that it caught. Null for any other loss. */
export function spaceMineStory(archive: Archive, casualty: Casualty, round: Round): Story | null {
  if (!isSpaceMine(archive.typeOf(round.side, round.unit))) return null;
  const { name, side, unit, turn, place } = casualty;
  const step = (text: string): Step => ({ text, turn, view: null, place });
  const own = round.side === side;
  if (own && round.unit === unit) {
    return { gist: "Spent", steps: [step(`${name} burst on turn ${turn}.`)] };
  }
  const record = archive.side(round.side);
  const mine = `${archive.whose(round.side)} ${own ? "own " : ""}${record.name(round.unit)}`;
  const burst = step(`${mine} burst on turn ${turn}, and destroyed ${name}.`);
  if (own) {
    const lesson = "A mine's burst spares no friend. Keep out of its nine squares.";
    return { gist: "Caught by its own side's mine", steps: [burst], lesson };
  }
  const cloaked = record.unitAt(round.unit, turn - 1)?.running.includes("cloak");
  const found = archive.findings.find(
    (f) => f[2] === side && f[6] === round.side && f[7] === round.unit && f[1] < turn,
  );
  const knew = found ? `had found it on turn ${found[1]}` : "had not found it";
  const text = `${mine} lay there${cloaked ? ", cloaked" : ""}, and ${archive.sideName(side)} ${knew}.`;
  return {
    gist: cloaked ? "Caught by a cloaked mine" : "Caught by a mine",
    steps: [{ text, turn: turn - 1, view: side, place }, burst],
    lesson: cloaked
      ? "No sensor finds a cloaked mine. Sweep a likely lane with area fire, or go round it."
      : "A mine shows only from close by. Send a small ship ahead, and shoot what it finds.",
  };
}

/** The record does not say which of a turn's shots told, so this names all that were aimed there. */
export function broadside(archive: Archive, casualty: Casualty, round: Round, at: string): string {
  const { side, unit, turn, from, to } = round;
  const weapons = archive.typeOf(side, unit)?.weapons ?? [];
  const arms = shotsBehind(archive, round).map(
    (shot) => weapons[shot[6]]?.title.toLowerCase() ?? "",
  );
  const whence = archive.briefing.space ? `${distance(apart(from, to))} away` : "overhead";
  const events = archive.side(casualty.side).events(turn);
  const critical = events.some(
    (e) => e[0] === "damaged" && e[1] === casualty.unit && e[2] === "critical",
  );
  const result = critical ? "scored a critical hit on" : "hit";
  return `fired its ${someOf(arms)} ${at} from ${whence} on turn ${turn}, and ${result} ${casualty.name}.`;
}

/** How a ship was found, by `means`: the gist, what its finder did, and the lesson. */
export function shipFinding(means: string, cloaked: boolean, name: string): string[] | undefined {
  const flash = [
    "Its flash gave it away",
    `saw the flash as ${name} fired from under its cloak`,
    "A cloak hides the ship, but not its shots. Move after firing.",
  ];
  const seen = [
    "Seen",
    `saw ${name}`,
    "Open space hides nothing. Keep to dust, stay behind asteroids, or cloak.",
  ];
  return {
    "shell-track": [
      "Its missiles were tracked",
      `tracked a missile back to ${name}`,
      "Radar works out where a missile came from. Move after launching.",
    ],
    sight: cloaked ? flash : seen,
    radar: [
      "Found by radar",
      `picked ${name} up as a blip`,
      "A stealth screen shortens a radar's reach, and a cloak defeats it.",
    ],
    emission: cloaked
      ? [
          "Its radar gave it away",
          `picked up the radar of ${name} through its cloak`,
          "A cloak does not hide a radar. Switch it off, and let another ship look.",
        ]
      : undefined,
  }[means];
}
