/** What a mission's choices come to for a firearm, a launcher or a ship. The server checks them all. */

import type { Fire, WeaponBrief } from "../protocol.gen";
import type { Fields } from "./forms";

export type Mode = WeaponBrief["modes"][number];

export interface Load {
  /** Null for each firearm's first. */
  mode: Mode | null;
  /** In an automatic pull. Null for the most. */
  bullets: number | null;
  /** The actions spent aiming before each pull. */
  aim: number;
  pattern: NonNullable<Fire["pattern"]>;
  link: NonNullable<Fire["link"]>;
}

export const PLAIN_LOAD: Load = {
  mode: null,
  bullets: null,
  aim: 1,
  pattern: "line",
  link: "whole",
};

const PULLS = 3;
/** A vehicle's or a ship's gun keeps firing unless it is told otherwise. */
export const BURSTS = 5;

export function modeOf({ modes }: WeaponBrief, { mode }: Load): Mode | undefined {
  return modes.find((each) => each === mode) ?? modes[0];
}

export function bulletsOf(weapon: WeaponBrief, load: Load): number {
  const [least = 1, most = 1] = weapon.bullets;
  return { single: 1, burst: least, auto: load.bullets ?? most }[modeOf(weapon, load) ?? "single"];
}

export function laysPattern({ volley, delivery }: WeaponBrief): boolean {
  return volley === "barrage" && delivery === "bomb";
}

/** The sizes of volley that it can send, smallest first, for a launcher with so many `left`. */
export function volleySizes(weapon: WeaponBrief, { pattern }: Load, left: number): number[] {
  const most = Math.max(1, Math.min(weapon.rate, left));
  const square = weapon.volley === "barrage" && !(laysPattern(weapon) && pattern === "line");
  const length = square ? Math.floor(Math.sqrt(most)) : most;
  return Array.from({ length }, (_, index) => (index + 1) ** (square ? 2 : 1));
}

/** Unless the player has picked, a launcher sends all that it can at once. */
export function roundsOf(weapon: WeaponBrief, load: Load, wanted: number | null, left: number) {
  if (weapon.family === "pool") {
    return Math.max(1, Math.min(wanted ?? PULLS, Math.floor(left / bulletsOf(weapon, load))));
  }
  if (weapon.family === "d20" && weapon.delivery === "gun") return wanted ?? BURSTS;
  const usual = weapon.volley === "single" ? 1 : (volleySizes(weapon, load, left).at(-1) ?? 1);
  return Math.min(wanted ?? usual, Math.max(1, Math.floor(left / weapon.barrels)));
}

export function loadFields(weapon: WeaponBrief | undefined, load: Load): Fields {
  if (weapon?.family === "d20") {
    return { mode: modeOf(weapon, load), link: weapon.links.find((link) => link === load.link) };
  }
  if (weapon?.family !== "pool")
    return weapon && laysPattern(weapon) ? { pattern: load.pattern } : {};
  const mode = modeOf(weapon, load);
  return { mode, aim: load.aim, bullets: mode === "auto" ? bulletsOf(weapon, load) : undefined };
}
