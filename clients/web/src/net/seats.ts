/** Taking a seat, and finding the way back to it. */

import { VERSION } from "../protocol.gen";
import { currentAccount, sessionFor } from "./account";
import { type Claim, loadToken, saveClaim, saveToken } from "./keyring";
import { askOnce } from "./lobby";

/** Spends an invite, or takes the `wanted` seat of an open match. Returns the seat's number. */
export async function takeSeat(
  match: string,
  invite: string | undefined,
  claim: Claim,
  wanted?: number,
): Promise<number> {
  const { name, nonce, accept } = claim;
  const session = await sessionFor(name);
  const { seat, token } = await askOnce(match, {
    type: "join",
    v: VERSION,
    ...{ invite, name, nonce, accept, session, seat: wanted },
  });
  // Even a session is kept with its seat, so that a guest's outlasts a log-in.
  saveToken(match, seat, token);
  if (invite) saveClaim(match, invite, { ...claim, seat });
  return seat;
}

/** A seat that was taken elsewhere has no token here, but may be the account's. */
export function tokenFor(match: string, seat: number): string | undefined {
  return loadToken(match, seat) ?? currentAccount()?.session;
}
