/** What a unit is doing or suffering, as a player reads it. */

import type { TypeBrief, Unit } from "../protocol.gen";
import type { Knowledge } from "./knowledge";
import { distance } from "./words";

/** What ails the unit on the next turn, each with the turn on which it is over. */
export function ailments(unit: Unit, { turn }: Knowledge): [name: string, until: number][] {
  const all: [string, number][] = [["stunned", unit.recovers_turn], ...unit.conditions];
  return all.filter(([, until]) => until > turn + 1);
}

function towedGun(tractor: Unit, { units }: Knowledge): Unit | undefined {
  return [...units.values()].find(({ towed_by }) => towed_by === tractor.id);
}

/** The states that are out of the ordinary, worst first. */
export function notableStates(unit: Unit, knowledge: Knowledge): string[] {
  const gun = towedGun(unit, knowledge);
  const tractor = knowledge.units.get(unit.towed_by ?? -1);
  return [
    ...ailments(unit, knowledge).map(([name, until]) => `${name} to turn ${until}`),
    unit.prone && "prone",
    unit.screen && "screen on",
    gun && `towing ${gun.name}`,
    tractor && `towed by ${tractor.name}`,
    unit.z > 0 && altitude(unit),
  ].filter((state) => typeof state === "string");
}

/** The share that is left of the vehicle or its crew, whichever is worse off. */
export function health(unit: Unit, type: TypeBrief | undefined): number {
  const share = (left: number, full = 0) => (full ? Math.max(0, left / full) : 1);
  return Math.min(share(unit.structure, type?.structure), share(unit.stamina, type?.stamina));
}

function altitude({ z, climbing_to }: Unit): string {
  const way = climbing_to > z ? "climbing" : "sinking";
  return `${distance(z)} up${climbing_to === z ? "" : `, ${way} to ${distance(climbing_to)}`}`;
}
