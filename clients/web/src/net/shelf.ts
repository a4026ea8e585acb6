/** The battles that this browser has a seat in, latest first, for the front page to offer. */

import { browserMemory } from "./memory";

export interface Shelved {
  match: string;
  seat: number;
  title: string;
  /** How it stood when last seen, in words. */
  state: string;
  over: boolean;
}

const KEPT = 12;

export function shelvedBattles(): Shelved[] {
  return browserMemory.load("battles") ?? [];
}

export function shelveBattle(battle: Shelved): void {
  const others = shelvedBattles().filter(
    ({ match, seat }) => match !== battle.match || seat !== battle.seat,
  );
  browserMemory.save("battles", [battle, ...others].slice(0, KEPT));
}

export function forgetBattle(gone: string): void {
  browserMemory.save(
    "battles",
    shelvedBattles().filter(({ match }) => match !== gone),
  );
}
