/** What the guide says: why, and the one thing to do next. It follows from how things stand. */

import { contactLabel, distance } from "../match/words";
import type { Desk } from "../orders/desk";
import { type Contact, METRE, type Place, type Unit } from "../protocol.gen";
import type { Point } from "../wire";
import { destination, type Field, gap } from "./field";
import { type Move, ready, send, shoot } from "./moves";
import type { Progress } from "./progress";

const THERE = 60 * METRE;
const CLEAR = 150 * METRE;
const WELL_CLEAR = 250 * METRE;
// How long after a round its answer may still be on the way.
const DANGER_TURNS = 14;

export interface Step {
  why: string;
  move: Move;
  /** Something to see on the map. */
  sight?: (Point & { name: string }) | undefined;
}

export function nextStep(field: Field, desk: Desk, progress: Progress): Step {
  return { spotting, registering, listening, moving, finishing }[progress.lesson](
    field,
    desk,
    progress,
  );
}

function spotting(field: Field, desk: Desk): Step {
  const why =
    "A gun cannot hit what nobody sees, and yours is behind a hill. Send the scout up to look.";
  return { why, move: scoutTo(field, desk, field.hill) };
}

function registering(field: Field, desk: Desk, { chances }: Progress): Step {
  const { gun, quarry } = field;
  if (!quarry) {
    const why = "The gun needs the scout's eyes on its target. Get it back in sight.";
    return { why, move: scoutTo(field, desk, field.hill) };
  }
  const label = contactLabel(quarry.id);
  const sight = { ...quarry, name: "In sight" };
  if (!gun) return replacement();
  if (gun.plan[0]?.[0] === "fire" && gun.plan[0][1] === quarry.id) {
    const why = chances.length
      ? `${rise(chances)} That is registering. Keep firing.`
      : "The gun stays on one target while the scout corrects it. Watch the chance rise from round to round.";
    return { why, sight, move: ready("to fire") };
  }
  const why = chances.length
    ? `${label} has survived. Even a good chance can miss, so fire again.`
    : `The scout sees an enemy vehicle, ${label}. While it watches, every turn improves your gun's aim.`;
  return { why, sight, move: shoot(desk, gun, quarry, false) };
}

function rise([first, ...later]: number[]): string {
  const best = Math.max(...later);
  return first !== undefined && best > first
    ? `With the scout watching, your chance rose from ${first}% to ${best}%.`
    : "Each turn that the scout watches raises the next round's chance.";
}

function listening(field: Field, desk: Desk, { chances }: Progress): Step {
  const { fix, ridge } = field;
  if (!fix) {
    const why = `Destroyed${chances.length === 1 ? " first time" : ""}! ${rise(chances)} Now, where is their gun?`;
    return { why, move: ready("and listen") };
  }
  return {
    why: `Their gun fired. Each wedge is a bearing on the sound, and they cross at ${contactLabel(fix.id)}, give or take ${distance(fix.error[0])}. Send the scout for a closer look.`,
    sight: { ...fix, name: "Heard here" },
    move: scoutTo(field, desk, ridge),
  };
}

function moving(field: Field, desk: Desk, progress: Progress): Step {
  const { gun, quarry, fix } = field;
  if (!gun) return replacement();
  if (progress.shot) {
    return (
      getAway(field, desk, gun, progress) ?? {
        why: "Your gun has left. Watch the place that it fired from.",
        sight: { ...progress.shot.from, name: "You fired here" },
        move: ready("and wait for their answer"),
      }
    );
  }
  const why =
    "You can fire on a sound. But they listen too, so fire one round and leave before the answer comes.";
  return strike(field, desk, gun, quarry ?? fix, why);
}

function finishing(field: Field, desk: Desk, progress: Progress): Step {
  const { gun, quarry, match } = field;
  const { answer } = progress;
  const fresh = answer?.turn === match.knowledge.turn ? answer : undefined;
  if (!gun) return replacement();
  const news = fresh && !fresh.killed ? "Their answer landed where your gun had been. " : "";
  const aim = quarry
    ? `The scout sees their gun, ${contactLabel(quarry.id)}. Fire and move until it is destroyed.`
    : "A sound only shows where a gun was. The scout will find where it is.";
  const step = getAway(field, desk, gun, progress) ?? strike(field, desk, gun, quarry, news + aim);
  return news && fresh
    ? { ...step, why: news + aim, sight: { ...fresh.at, name: "Their answer" } }
    : step;
}

/** One round at the target, with a move behind it. */
function strike(
  field: Field,
  desk: Desk,
  gun: Unit,
  target: Contact | undefined,
  why: string,
): Step {
  if (!target) return { why, move: scoutTo(field, desk, field.ridge) };
  if (gun.plan[0]?.[0] !== "fire") {
    return { why, move: shoot(desk, gun, target, true) };
  }
  const leaves = gap(destination(gun), gun) > CLEAR;
  return {
    why,
    move: leaves ? ready("to fire and move") : send(desk, gun, field.refuge(gun), true),
  };
}

/** What a gun that has lately fired must do, until it is clear of the place. */
function getAway(field: Field, desk: Desk, gun: Unit, { shot }: Progress): Step | undefined {
  if (!shot || field.match.knowledge.turn > shot.turn + DANGER_TURNS) return undefined;
  if (gap(gun, shot.from) > (gun.plan.length ? WELL_CLEAR : CLEAR)) return undefined;
  const sight = { ...shot.from, name: "You fired here" };
  if (gap(destination(gun), shot.from) > CLEAR) {
    const why =
      "They heard that round, and are laying their gun on it. Yours is packing up and leaving.";
    return { why, sight, move: ready("to keep moving") };
  }
  const why = "They heard that round, and your gun is still there. Move it now!";
  return { why, sight, move: send(desk, gun, field.refuge(gun)) };
}

function scoutTo({ scout, match }: Field, desk: Desk, place: Place): Move {
  if (!scout) return replacement().move;
  const patrols = scout.plan.some((task) => task[0] === "move" && task[2]);
  if (patrols || gap(destination(scout), place) > THERE) return send(desk, scout, place);
  return ready(
    match.deploying ? "to start the battle" : `to play ${match.briefing.window_turns} turns`,
  );
}

function replacement(): Step {
  const why =
    "Your gun is lost: a gun that stays where it fired gets found. This once, another is on its way.";
  return { why, move: ready("to wait for a replacement") };
}
