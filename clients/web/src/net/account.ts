/** The account that this browser plays under, and whether the server still lets it in. */

import { type SignedIn, VERSION } from "../protocol.gen";
import { Signal } from "../signal";
import { forgetToken } from "./keyring";
import { Failure, overhear } from "./link";
import { askOnce } from "./lobby";
import { browserMemory } from "./memory";

export type Account = Omit<SignedIn, "type" | "id">;

export const accountChanged = new Signal();

/** What the server has let this page know. `lapsed` names the member whose session has ended. */
export const standing: { closed: boolean; banned?: string; lapsed?: string } = { closed: false };

export function currentAccount(): Account | null {
  return browserMemory.load("account");
}

/** The guest that this browser was before a log-in. It is back after the log-out. */
export function formerGuest(): Account | null {
  return browserMemory.load("guest");
}

/** The session to play under. A newcomer becomes a guest, as does a guest the server has lost. */
export async function sessionFor(name: string): Promise<string> {
  const known = currentAccount();
  if (known?.member) return known.session;
  const guest = (session?: string) => askOnce(null, { type: "guest", v: VERSION, name, session });
  const account = await guest(known?.session).catch((error) => {
    if (codeOf(error) !== "bad_session") throw error;
    return guest();
  });
  keepAccount(account);
  return account.session;
}

export function keepAccount(account: Account | null): void {
  const before = currentAccount();
  if (account?.member && before?.member === false && before.session !== account.session) {
    browserMemory.save("guest", before);
  }
  browserMemory.save("account", account);
  if (account?.member) browserMemory.save("name", account.name);
  standing.banned = standing.lapsed = undefined;
  accountChanged.emit();
}

export function dropAccount({ session }: Account): void {
  const guest = formerGuest();
  forgetToken(session);
  browserMemory.remove("guest");
  browserMemory.save("name", guest?.name ?? "");
  keepAccount(guest);
}

let checking = false;

/** Brings the rating up to date, and finds out if the session still holds. */
export async function checkAccount(): Promise<void> {
  const known = currentAccount();
  if (!known || checking) return;
  checking = true;
  const { session } = known;
  const answer = await askOnce(null, { type: "account", v: VERSION, session }).catch(codeOf);
  checking = false;
  // The answer is stale after a log-in, a log-out or a new password meanwhile.
  if (JSON.stringify(currentAccount()) !== JSON.stringify(known)) return;
  if (typeof answer === "object") return keepAccount(answer);
  if (answer === "banned") standing.banned = session;
  if (answer === "bad_session") {
    dropAccount(known);
    if (known.member) standing.lapsed = known.name;
  }
  accountChanged.emit();
}

function codeOf(error: unknown): string | undefined {
  return error instanceof Failure ? error.code : undefined;
}

overhear((reply) => {
  const code = reply.type === "error" ? reply.code : undefined;
  const closed = reply.type === "scenarios" ? reply.closed : code === "members_only";
  if (closed && !standing.closed) {
    standing.closed = true;
    accountChanged.emit();
  }
  if (code === "bad_session" || code === "banned") void checkAccount();
});

// Another tab has logged in or out.
addEventListener("storage", ({ key }) => {
  if (!key?.endsWith("/account")) return;
  if (currentAccount()?.member) standing.lapsed = undefined;
  accountChanged.emit();
});
