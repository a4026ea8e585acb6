/** A fire mission as the form holds it, and the orders that it comes to. */

import type { Match } from "../match/match";
import type { Fire, Forecast, Unit } from "../protocol.gen";
import type { Point } from "../wire";

export interface Aim extends Point {
  contact?: number;
}

export type Method = "indirect" | "together" | "direct";

export interface Mission {
  rounds: number;
  mount: number;
  /** An index into the weapon's munitions. */
  munition: number;
  method: Method;
  /** The aim points after the first, or null while every round shares one. */
  spread: Point[] | null;
  /** The other guns whose rounds land on the same turn. */
  partners: number[];
}

export function plainMission(): Mission {
  return { rounds: 1, mount: 0, munition: 0, method: "indirect", spread: null, partners: [] };
}

/** How many aim points of a spread are still to be clicked. */
export function pointsWanted({ spread, rounds }: Mission): number {
  return spread ? rounds - 1 - spread.length : 0;
}

/** The other guns that could join in a time on target. */
export function possiblePartners(match: Match, lead: Unit): Unit[] {
  return [...match.knowledge.units.values()].filter(
    (unit) =>
      unit !== lead && match.ordersFor(unit).includes("fire") && timedMount(match, unit) >= 0,
  );
}

function timedMount(match: Match, unit: Unit): number {
  return (match.typeOf(unit)?.weapons ?? []).findIndex(({ together }) => together > 0);
}

/** One order a gun, the lead gun's first. */
export function fireOrders(
  match: Match,
  lead: Unit,
  { x, y, contact }: Aim,
  mission: Mission,
  then: boolean,
): Fire[] {
  const { rounds, mount, method, spread } = mission;
  const order: Fire = {
    kind: "fire",
    unit: lead.id,
    ...(contact === undefined ? { x, y } : { contact }),
    rounds,
    mount,
    munition: match.typeOf(lead)?.weapons[mount]?.munitions[mission.munition],
    direct: method === "direct",
    together: method === "together",
    spread: spread?.length && !pointsWanted(mission) ? spread : undefined,
    then,
  };
  const partners = possiblePartners(match, lead).filter(({ id }) => mission.partners.includes(id));
  return [
    order,
    ...partners.map((gun) => ({ ...order, unit: gun.id, mount: timedMount(match, gun) })),
  ];
}

/** The first turn that every gun of a battery can make. */
export function sharedTurn(forecasts: Forecast[]): number {
  return Math.max(...forecasts.map(({ fire }) => fire?.impact_turn ?? 0));
}
