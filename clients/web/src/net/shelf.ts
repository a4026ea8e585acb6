/** The battles that this browser has been in, latest first. */

import { loadToken } from "./keyring";
import { browserMemory } from "./memory";

export interface Shelved {
  match: string;
  seat: number;
  title: string;
  /** How it stood when last seen, in words. */
  state: string;
  over: boolean;
  watching: boolean;
}

const KEPT = { live: 100, over: 12 };

export function shelvedBattles(): Shelved[] {
  return browserMemory.load("battles") ?? [];
}

/** Those that the server will not list for `session`: a spectator's, or held by another token. */
export function strayBattles(session: string | undefined): Shelved[] {
  return shelvedBattles().filter(({ match, seat, watching }) => {
    const token = loadToken(match, seat) ?? session;
    return token && (watching || token !== session);
  });
}

export function shelveBattle(battle: Shelved): void {
  const all = [battle, ...without(battle.match, battle.seat)];
  browserMemory.save("battles", [
    ...all.filter(({ over }) => !over).slice(0, KEPT.live),
    ...all.filter(({ over }) => over).slice(0, KEPT.over),
  ]);
}

/** With no `seat`, every seat in the match. */
export function forgetBattle(match: string, seat?: number): void {
  browserMemory.save("battles", without(match, seat));
}

function without(match: string, seat?: number): Shelved[] {
  return shelvedBattles().filter(
    (each) => each.match !== match || each.seat !== (seat ?? each.seat),
  );
}
