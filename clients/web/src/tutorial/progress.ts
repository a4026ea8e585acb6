/** How far the player has come in the first battle, judged by what has happened in it. */

import type { Match } from "../match/match";
import { browserMemory } from "../net/memory";
import { METRE } from "../protocol.gen";
import type { Point } from "../wire";
import { destination, Field, gap } from "./field";

export const LESSONS = ["spotting", "registering", "listening", "moving", "finishing"] as const;
type Lesson = (typeof LESSONS)[number];

const NEAR = 300 * METRE;
// An answer that lands out of sight must not hold the lesson up.
const PATIENCE_TURNS = 15;

export interface Progress {
  lesson: Lesson;
  skipped: boolean;
  /** The last window whose events are counted here. */
  window: number;
  /** Of each round in the lesson on registering. */
  chances: number[];
  /** Where the gun last stood with a mission in hand. */
  laid?: Point;
  /** Its last round since the enemy began to listen. */
  shot?: { from: Point; turn: number };
  /** The turn of the first such round. */
  gaveAway?: number;
  /** What came of the enemy's last answer. */
  answer?: { at: Point; turn: number; killed: boolean };
}

const keyOf = ({ id }: Match) => `progress/${id}`;

export function loadProgress(match: Match): Progress {
  const fresh: Progress = { lesson: "spotting", skipped: false, window: -1, chances: [] };
  return browserMemory.load(keyOf(match)) ?? fresh;
}

export function saveProgress(match: Match, progress: Progress): void {
  browserMemory.save(keyOf(match), progress);
}

export function advance(match: Match, progress: Progress): void {
  const field = new Field(match);
  if (progress.window !== match.window) countEvents(field, progress);
  progress.window = match.window;
  const { gun } = field;
  if (gun?.plan[0]?.[0] === "fire") progress.laid = { x: gun.x, y: gun.y };
  while (passed(field, progress)) {
    progress.lesson = LESSONS[LESSONS.indexOf(progress.lesson) + 1] as Lesson;
  }
  saveProgress(match, progress);
}

function countEvents({ match, gun }: Field, progress: Progress): void {
  const { turn } = match.knowledge;
  for (const event of match.recent) {
    const from = progress.laid ?? gun;
    if (event[0] === "shot" && progress.lesson === "registering") progress.chances.push(event[5]);
    else if (event[0] === "shot" && from && ["moving", "finishing"].includes(progress.lesson)) {
      progress.shot = { from: { x: from.x, y: from.y }, turn: event[4] };
      progress.gaveAway ??= event[4];
    } else if (event[0] === "impact" && event[3] === null && progress.shot) {
      const at = { x: event[1], y: event[2] };
      if (gap(at, progress.shot.from) < NEAR) progress.answer = { at, turn, killed: false };
    }
  }
  if (progress.shot && !gun) progress.answer = { at: progress.shot.from, turn, killed: true };
}

function passed(field: Field, { lesson, shot, answer }: Progress): boolean {
  const { contacts, fix, scout, ridge, match } = field;
  switch (lesson) {
    case "spotting":
      return contacts.length > 0;
    case "registering":
      return fix !== undefined || contacts.some(({ wrecked }) => wrecked);
    case "listening":
      return Boolean(fix && scout && gap(destination(scout), ridge) < NEAR);
    case "moving":
      return Boolean(answer || (shot && match.knowledge.turn > shot.turn + PATIENCE_TURNS));
    case "finishing":
      return false;
  }
}
