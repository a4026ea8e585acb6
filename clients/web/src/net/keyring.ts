/** What this browser keeps so that a reload finds its seat again. */

/** A point in a side's history, after which the server can repeat the frames. */
export interface Bookmark {
  window: number;
  mark: number;
}

export interface Ticket {
  token: string;
  bookmark?: Bookmark;
}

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

export function loadTicket(match: string, seat: number): Ticket | null {
  return load(`seat/${match}/${seat}`);
}

export function saveTicket(match: string, seat: number, ticket: Ticket): void {
  save(`seat/${match}/${seat}`, ticket);
}

export function loadClaim(match: string, invite: string): Claim | null {
  return load(`invite/${match}/${invite}`);
}

export function saveClaim(match: string, invite: string, claim: Claim): void {
  save(`invite/${match}/${invite}`, claim);
}

/** Stores the nonce before it is sent, so that a lost reply does not waste the invite. */
export function stakeClaim(match: string, invite: string, name: string): Claim {
  const nonce =
    loadClaim(match, invite)?.nonce ?? crypto.getRandomValues(new Uint32Array(4)).join();
  const claim = { name, nonce: nonce.padEnd(16, "0") };
  save("name", name);
  saveClaim(match, invite, claim);
  return claim;
}
