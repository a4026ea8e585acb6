/** A fire mission as the form holds it, and what it comes to for each gun. */

import type { Match } from "../match/match";
import type { Unit, WeaponBrief } from "../protocol.gen";
import type { Point } from "../wire";
import type { Fields } from "./forms";
import type { Aim } from "./places";

export type Method = "indirect" | "together" | "direct";

export interface Mission {
  rounds: number;
  /** The guns of a time on target whose rounds differ from the rest's. */
  roundsOf: Record<number, number>;
  /** The mounts that the player has picked, by gun. */
  mountOf: Record<number, number>;
  /** Null while each gun fires its usual shell. */
  munition: string | null;
  method: Method;
  /** The aim points after the first, or null while every round shares one. */
  spread: Point[] | null;
  /** Rounds that land together wait for this turn. 0 is as soon as possible. */
  notBefore: number;
}

/** One gun's part in a mission. */
export interface Share {
  mount: number;
  weapon: WeaponBrief | undefined;
  munition: string | undefined;
  rounds: number;
}

export function plainMission(): Mission {
  return {
    rounds: 1,
    roundsOf: {},
    mountOf: {},
    munition: null,
    method: "indirect",
    spread: null,
    notBefore: 0,
  };
}

export function weaponsOf(match: Match, gun: Unit): WeaponBrief[] {
  return match.typeOf(gun)?.weapons ?? [];
}

export function suits(weapon: WeaponBrief, method: Method): boolean {
  const figures = { indirect: weapon.max_range, together: weapon.together };
  return (method === "direct" ? weapon.direct_range : figures[method]) > 0;
}

/** The munitions that a mount has left, each with its number of rounds. */
export function stockOf(match: Match, gun: Unit, mount: number): [string, number][] {
  const keys = weaponsOf(match, gun)[mount]?.munitions ?? [];
  const all = keys.map((key, index): [string, number] => [key, gun.mounts[mount]?.[2][index] ?? 0]);
  return all.filter(([, rounds]) => rounds > 0);
}

/** Unless the player has picked a mount, a gun uses the first that has the shell and the method. */
export function shareOf(match: Match, gun: Unit, mission: Mission): Share {
  const weapons = weaponsOf(match, gun);
  const merits = weapons.map((weapon, mount) => {
    const loaded = stockOf(match, gun, mount).some(([key]) => key === (mission.munition ?? key));
    return 2 * Number(loaded) + Number(suits(weapon, mission.method));
  });
  const mount = mission.mountOf[gun.id] ?? merits.indexOf(Math.max(...merits));
  const weapon = weapons[mount];
  const most = (mission.method === "together" && weapon?.together) || mission.rounds;
  return {
    mount,
    weapon,
    munition: mission.munition ?? stockOf(match, gun, mount)[0]?.[0],
    rounds: mission.roundsOf[gun.id] ?? Math.min(most, mission.rounds),
  };
}

/** How many aim points of a spread are still to be clicked. */
export function pointsWanted({ spread, rounds }: Mission): number {
  return spread ? rounds - 1 - spread.length : 0;
}

export function missionFields(match: Match, gun: Unit, aim: Aim, mission: Mission): Fields {
  const { x, y, contact } = aim;
  const { method, spread } = mission;
  const { rounds, mount, munition } = shareOf(match, gun, mission);
  return {
    ...(contact === undefined ? { x, y } : { contact }),
    rounds,
    mount,
    munition,
    direct: method === "direct",
    together: method === "together",
    spread: spread?.length && !pointsWanted(mission) ? spread : undefined,
  };
}
