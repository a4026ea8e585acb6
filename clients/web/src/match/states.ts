/** What a unit is doing or suffering, as a player reads it. */

import type { Briefing, TypeBrief, Unit } from "../protocol.gen";
import type { Knowledge } from "./knowledge";
import { hiding } from "./ships";
import { distance, height, nameList } from "./words";

/** What ails the unit on the next turn, each with the turn on which it is over. */
export function ailments(unit: Unit, { turn }: Knowledge): [name: string, until: number][] {
  const all: [string, number][] = [["stunned", unit.recovers_turn], ...unit.conditions];
  return all.filter(([, until]) => until > turn + 1);
}

/** Whether it rides inside another unit, as against being towed behind one. */
export function isAboard(unit: Unit, briefing: Briefing): boolean {
  return unit.towed_by !== null && !briefing.types[unit.type]?.structure;
}

/** Its passengers, and the gun that it tows. */
export function loadOf(carrier: Unit, { units }: Knowledge): Unit[] {
  return [...units.values()].filter(({ towed_by }) => towed_by === carrier.id);
}

/** What its holo-screen is showing, if that is up. */
export function guise({ screen, screen_name, image }: Unit, briefing: Briefing): string | null {
  if (!screen || screen_name !== "holo" || image === null) return null;
  const title = briefing.types[image]?.title.toLowerCase();
  return title ? `disguised as ${title}` : "camouflaged";
}

/** What an onlooker would make of a design, leaving aside any holo-screen. */
export function outwardLook(unit: Unit, briefing: Briefing): string | null {
  const type = briefing.types[unit.type];
  const chassis = briefing.types[type?.looks_like ?? ""]?.title.toLowerCase();
  if (!type || !chassis) return null;
  const out = type.weapons.filter(({ sign }, mount) => sign && !unit.mounts[mount]?.[4]);
  const signs = new Set([...type.signs, ...out.map(({ sign }) => sign)]);
  return signs.size ? `Shows ${[...signs].join(", ")}.` : `Looks civilian: a plain ${chassis}.`;
}

/** How it is posed now, unless it is simply upright. */
export function pose({ prone, drill }: Unit): string | false {
  return prone ? "prone" : drill?.[0] === "kneeling" && "kneeling";
}

/** The states that are out of the ordinary, worst first. */
export function notableStates(unit: Unit, knowledge: Knowledge, briefing: Briefing): string[] {
  const load = loadOf(unit, knowledge);
  const riders = load.filter((other) => isAboard(other, briefing));
  const gun = load.find((other) => !riders.includes(other));
  const carrier = knowledge.units.get(unit.towed_by ?? -1);
  const several = (briefing.types[unit.type]?.screens.length ?? 0) > 1;
  return [
    ...ailments(unit, knowledge).map(([name, until]) => `${name} to turn ${until}`),
    pose(unit),
    unit.drill?.[1] && "sights up",
    guise(unit, briefing) ?? (unit.screen && `${several ? `${unit.screen_name} ` : ""}screen on`),
    unit.decoy && "decoy out",
    unit.unmasked && "unmasked",
    gun && `towing ${gun.name}`,
    riders.length > 0 && `carrying ${nameList(riders)}`,
    carrier && `${isAboard(unit, briefing) ? "aboard" : "towed by"} ${carrier.name}`,
    hiding(unit),
    unit.fuse && (unit.fuse[2] ? "armed" : "not armed"),
    unit.z > 0 && altitude(unit, briefing),
  ].filter((state) => typeof state === "string");
}

/** The share that is left of the vehicle or its crew, whichever is worse off. */
export function health(unit: Unit, type: TypeBrief | undefined): number {
  const share = (left: number, full = 0) => (full ? Math.max(0, left / full) : 1);
  return Math.min(share(unit.structure, type?.structure), share(unit.stamina, type?.stamina));
}

function altitude(unit: Unit, briefing: Briefing): string {
  const { z, climbing_to } = unit;
  const way = climbing_to > z ? "climbing" : "sinking";
  return `${height(unit, briefing)}${climbing_to === z ? "" : `, ${way} to ${distance(climbing_to)}`}`;
}
