/** The paces on offer, and lengths of time in words. */

import { count } from "../match/words";

export interface Pace {
  clock_ms: number;
  fixed_tick: boolean;
}

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const UNITS = Object.entries({ day: DAY, hour: HOUR, minute: MINUTE });

const clock = (clock_ms: number): Pace => ({ clock_ms, fixed_tick: false });
const tick = (clock_ms: number): Pace => ({ clock_ms, fixed_tick: true });

export const USUAL_PACE = clock(3 * MINUTE);
export const UNHURRIED = clock(DAY);
export const PACES: Record<string, Pace[]> = {
  Live: [clock(30 * SECOND), clock(MINUTE), USUAL_PACE, clock(10 * MINUTE)],
  "Fixed tick: Ready does not hurry it": [10 * SECOND, 30 * SECOND, MINUTE].map(tick),
  Correspondence: [clock(4 * HOUR), clock(12 * HOUR), UNHURRIED, clock(3 * DAY), clock(7 * DAY)],
};

/** Exactly, in the largest unit that divides it. */
function lengthText(ms: number): string {
  const [unit, size] = UNITS.find(([, size]) => ms % size === 0) ?? ["second", SECOND];
  return count(ms / size, unit);
}

/** Rounded down, so that nobody counts on time that they do not have. */
export function timeLeftText(ms: number): string {
  const [unit, size] = UNITS.find(([, size]) => ms >= 2 * size) ?? ["second", SECOND];
  return `${count(Math.max(0, Math.floor(ms / size)), unit)} left`;
}

export function clockText({ clock_ms, fixed_tick }: Pace): string {
  return `${fixed_tick ? "Every " : ""}${lengthText(clock_ms)}`;
}

export function paceText({ clock_ms, fixed_tick }: Pace): string {
  const length = lengthText(clock_ms);
  if (fixed_tick) return `Fixed tick of ${length}`;
  return `${clock_ms >= HOUR ? "Correspondence" : "Live"}, ${length} for orders`;
}
