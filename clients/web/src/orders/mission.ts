/** A fire mission as the form holds it, and what it comes to for each gun. */

import type { Match } from "../match/match";
import { drops } from "../match/words";
import type { Unit, WeaponBrief } from "../protocol.gen";
import type { Point } from "../wire";
import type { Fields } from "./forms";
import { BURSTS, type Load, loadFields, PLAIN_LOAD, roundsOf } from "./loads";
import { type Aim, range } from "./places";

export type Method = "indirect" | "together" | "direct";

/** In place of a mount's number: every gun of the vehicle that can fire. */
export const ALL_GUNS = -1;

export interface Mission extends Load {
  /** Null until the player picks a number. */
  rounds: number | null;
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
  /** Null for each laser's highest setting. */
  power: number | null;
  atMount: boolean;
  /** Where the target is, if it is a contact in sight. */
  sighted: Point | null;
  /** Whether the target is a minefield. */
  mined: boolean;
}

/** One mount's part in a mission. */
export interface Share {
  mount: number;
  weapon: WeaponBrief | undefined;
  munition: string | undefined;
  rounds: number;
  /** Whether the mount takes it by itself, and leaves the unit's plan standing. */
  engaged: boolean;
}

export function plainMission(): Mission {
  return {
    ...PLAIN_LOAD,
    rounds: null,
    roundsOf: {},
    mountOf: {},
    munition: null,
    method: "indirect",
    spread: null,
    notBefore: 0,
    power: null,
    atMount: false,
    sighted: null,
    mined: false,
  };
}

export function weaponsOf(match: Match, gun: Unit): WeaponBrief[] {
  return match.typeOf(gun)?.weapons ?? [];
}

export function suits(weapon: WeaponBrief, method: Method): boolean {
  const figures = { indirect: weapon.max_range, together: weapon.together };
  return (method === "direct" ? weapon.direct_range : figures[method]) > 0;
}

/** A searchlight: it needs no ammunition, and has no power to set. */
export function isLamp({ powered, settings }: WeaponBrief): boolean {
  return powered && settings.length === 0;
}

export function aimsFinely({ delivery, family }: WeaponBrief): boolean {
  return delivery === "gun" && family === "percentile";
}

/** The mounts that take fire orders. */
export function aimedMounts(match: Match, gun: Unit): number[] {
  return weaponsOf(match, gun).flatMap((weapon, mount) => (drops(weapon) ? [] : [mount]));
}

/** Those that `ALL_GUNS` stands for. Missiles, bombs, lamps and a soldier's weapons are used singly. */
export function gunMounts(match: Match, gun: Unit): number[] {
  const type = match.typeOf(gun);
  if (!type?.engages || type.soldier) return [];
  return weaponsOf(match, gun).flatMap((weapon, mount) =>
    weapon.delivery === "gun" && weapon.direct_range && !isLamp(weapon) && !weapon.disarms
      ? [mount]
      : [],
  );
}

/** The munitions that a mount has left, each with its number of rounds. A beam has no end. */
export function stockOf(match: Match, gun: Unit, mount: number): [string, number][] {
  const { munitions = [], counted = true } = weaponsOf(match, gun)[mount] ?? {};
  const left = (index: number) => (counted ? (gun.mounts[mount]?.[2][index] ?? 0) : Infinity);
  const all = munitions.map((key, index): [string, number] => [key, left(index)]);
  return all.filter(([, rounds]) => rounds > 0);
}

/**
 * Unless the player has picked, a vehicle uses all its guns. One that can also fire indirectly does
 * so only if it has a plan to keep, or the target is in sight and in reach. Any other unit uses the
 * first mount that has the shell and the method.
 */
export function chosenMount(match: Match, gun: Unit, mission: Mission): number {
  const picked = mission.mountOf[gun.id];
  if (picked !== undefined) return picked;
  const weapons = weaponsOf(match, gun);
  const lobs = weapons.some(({ max_range }) => max_range);
  const guns = gunMounts(match, gun);
  const { sighted, method } = mission;
  const reaches = (mount: number) =>
    sighted && range(gun, sighted) <= (weapons[mount]?.direct_range ?? 0);
  const running =
    match.typeOf(gun)?.brake &&
    method !== "together" &&
    guns.length > 0 &&
    (gun.plan.length > 0 || guns.some(reaches));
  if (lobs ? running : guns.length > 1) return ALL_GUNS;
  const merits = weapons.map((weapon, mount) => {
    if (drops(weapon)) return -1;
    const loaded = stockOf(match, gun, mount).some(([key]) => key === (mission.munition ?? key));
    const apt = weapon.disarms === mission.mined;
    return 4 * Number(apt) + 2 * Number(loaded) + Number(suits(weapon, mission.method));
  });
  return merits.indexOf(Math.max(...merits));
}

/** Each chosen mount's part. */
export function sharesOf(match: Match, gun: Unit, mission: Mission): Share[] {
  const chosen = chosenMount(match, gun, mission);
  const mounts = chosen === ALL_GUNS ? gunMounts(match, gun) : [chosen];
  return mounts.map((mount) => shareAt(match, gun, mission, mount));
}

export function shareOf(match: Match, gun: Unit, mission: Mission): Share {
  return sharesOf(match, gun, mission)[0] as Share;
}

/** What a mount would do, whether or not it is chosen. */
export function shareAt(match: Match, gun: Unit, mission: Mission, mount: number): Share {
  const weapon = weaponsOf(match, gun)[mount];
  const chosen = chosenMount(match, gun, mission);
  const stock = stockOf(match, gun, mount);
  const munition = (mount === chosen && mission.munition) || stock[0]?.[0];
  const direct = chosen === ALL_GUNS || mission.method === "direct" || !weapon?.max_range;
  const engaged = direct && Boolean(match.typeOf(gun)?.engages);
  if (!engaged) {
    const wanted = mission.rounds ?? 1;
    const most = (mission.method === "together" && weapon?.together) || wanted;
    const rounds = mission.roundsOf[gun.id] ?? Math.min(most, wanted);
    return { mount, weapon, munition, rounds, engaged };
  }
  const left = stock.find(([key]) => key === munition)?.[1] ?? 1;
  if (weapon && weapon.family !== "percentile") {
    const told = mount === chosen || (chosen === ALL_GUNS && weapon.delivery === "gun");
    const rounds = roundsOf(weapon, mission, told ? mission.rounds : null, left);
    return { mount, weapon, munition, rounds, engaged };
  }
  const repeats = weapon?.delivery === "gun" && !weapon.salvo && !isLamp(weapon);
  // Among other guns, a pod that would empty itself at once fires a single rocket.
  const wanted = repeats ? (mission.rounds ?? BURSTS) : (mount === chosen && mission.rounds) || 1;
  return { mount, weapon, munition, rounds: Math.min(wanted, left), engaged };
}

/** How many aim points of a spread are still to be clicked. */
export function pointsWanted({ spread, rounds }: Mission): number {
  return spread ? (rounds ?? 1) - 1 - spread.length : 0;
}

export function missionFields(share: Share, aim: Aim, mission: Mission): Fields {
  const { x, y, contact } = aim;
  const { method, spread, power, atMount } = mission;
  const { rounds, mount, munition, weapon, engaged } = share;
  const [least, most] = weapon?.settings ?? [];
  return {
    ...(contact === undefined ? { x, y } : { contact }),
    rounds,
    mount,
    munition,
    direct: engaged || method === "direct",
    together: !engaged && method === "together",
    spread: spread?.length && !pointsWanted(mission) ? spread : undefined,
    power: power && least && most ? Math.max(least, Math.min(most, power)) : undefined,
    at_mount: (atMount && engaged && weapon && aimsFinely(weapon)) || undefined,
    ...loadFields(weapon, mission),
  };
}
