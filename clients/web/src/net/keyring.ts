/** What this browser keeps so that a reload finds its seat again. */

/** This browser's use of an invite. It has a `seat` once the server has answered. */
export interface Claim {
  name: string;
  nonce: string;
  seat?: number;
}

// Where storage is blocked or full, a match can still be played until the page is reloaded.
const unsaved = new Map<string, unknown>();

function load<T>(key: string): T | null {
  if (unsaved.has(key)) return unsaved.get(key) as T;
  try {
    return JSON.parse(localStorage.getItem(`counterfire/${key}`) ?? "null");
  } catch {
    return null;
  }
}

function save(key: string, value: unknown): void {
  try {
    localStorage.setItem(`counterfire/${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function loadName(): string {
  return load<string>("name") ?? "";
}

export function loadToken(match: string, seat: number): string | null {
  return load(`token/${match}/${seat}`);
}

export function saveToken(match: string, seat: number, token: string): void {
  save(`token/${match}/${seat}`, token);
}

export function loadClaim(match: string, invite: string): Claim | null {
  return load(`invite/${match}/${invite}`);
}

export function saveClaim(match: string, invite: string, claim: Claim): void {
  save(`invite/${match}/${invite}`, claim);
}

/** Stores the nonce before it is sent, so that a lost reply does not waste the invite. */
export function stakeClaim(match: string, invite: string, name: string): Claim {
  const claim = { name, nonce: loadClaim(match, invite)?.nonce ?? newNonce() };
  save("name", name);
  saveClaim(match, invite, claim);
  return claim;
}

// crypto.randomUUID is missing from pages served over plain HTTP.
function newNonce(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
