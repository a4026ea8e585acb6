/** The account that this browser plays under. */

import { type SignedIn, VERSION } from "../protocol.gen";
import { askOnce } from "./lobby";
import { browserMemory } from "./memory";

export type Account = Omit<SignedIn, "type" | "id">;

export function currentAccount(): Account | null {
  return browserMemory.load("account");
}

/** The session to play under. A newcomer becomes a guest. */
export async function sessionFor(name: string): Promise<string> {
  const known = currentAccount();
  if (known && (known.member || known.name === name)) return known.session;
  const account = await askOnce(null, { type: "guest", v: VERSION, name, session: known?.session });
  browserMemory.save("account", account);
  return account.session;
}
