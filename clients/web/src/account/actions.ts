/** What the account's forms ask of the server. */

import { type Account, currentAccount, dropAccount, keepAccount } from "../net/account";
import { askOnce } from "../net/lobby";
import { VERSION } from "../protocol.gen";

export async function register(name: string, password: string): Promise<void> {
  const session = currentAccount()?.session;
  keepAccount(await askOnce(null, { type: "register", v: VERSION, name, password, session }));
}

export async function logIn(name: string, password: string): Promise<void> {
  keepAccount(await askOnce(null, { type: "log_in", v: VERSION, name, password }));
}

export async function changePassword({ session }: Account, old: string, fresh: string) {
  await askOnce(null, { type: "password", v: VERSION, session, old, new: fresh });
}

export async function logOut(account: Account, everywhere = false): Promise<void> {
  const { session } = account;
  await askOnce(null, { type: "log_out", v: VERSION, session, everywhere });
  if (currentAccount()?.session === session) dropAccount(account);
}
