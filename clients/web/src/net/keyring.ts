/** What this browser keeps so that a reload finds its seat again. */

import { browserMemory } from "./memory";

/** This browser's use of an invite. It has a `seat` once the server has answered. */
export interface Claim {
  name: string;
  nonce: string;
  /** Whether the player has agreed to a referee or a broadcast. */
  accept?: boolean;
  seat?: number;
}

export const NAMELESS = "Commander";

export function loadName(): string {
  return browserMemory.load<string>("name") ?? "";
}

export function saveName(name: string): void {
  browserMemory.save("name", name);
}

export function loadToken(match: string, seat: number): string | null {
  return browserMemory.load(`token/${match}/${seat}`);
}

export function saveToken(match: string, seat: number, token: string): void {
  browserMemory.save(`token/${match}/${seat}`, token);
}

export function forgetToken(token: string): void {
  for (const key of browserMemory.keys("token/")) {
    if (browserMemory.load(key) === token) browserMemory.remove(key);
  }
}

export function loadClaim(match: string, invite: string): Claim | null {
  return browserMemory.load(`invite/${match}/${invite}`);
}

export function saveClaim(match: string, invite: string, claim: Claim): void {
  browserMemory.save(`invite/${match}/${invite}`, claim);
}

/** Stores the nonce before it is sent, so that a lost reply does not waste the invite. */
export function stakeClaim(
  match: string,
  invite: string | undefined,
  name: string,
  accept: boolean,
): Claim {
  const nonce = (invite && loadClaim(match, invite)?.nonce) || newNonce();
  const claim = { name: name || NAMELESS, nonce, accept };
  saveName(name);
  if (invite) saveClaim(match, invite, claim);
  return claim;
}

export function forgetSeat(match: string, seat: number): void {
  browserMemory.remove(`token/${match}/${seat}`);
  for (const key of browserMemory.keys(`invite/${match}/`)) {
    if (browserMemory.load<Claim>(key)?.seat === seat) browserMemory.remove(key);
  }
}

// crypto.randomUUID is missing from pages served over plain HTTP.
export function newNonce(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
