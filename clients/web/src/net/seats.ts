/** Taking a seat, and finding the way back to it. */

import { VERSION } from "../protocol.gen";
import { sessionFor } from "./account";
import { type Claim, saveClaim, saveToken } from "./keyring";
import { askOnce } from "./lobby";

/** Spends an invite, keeps the seat's token, and returns the seat's number. */
export async function takeSeat(match: string, invite: string, claim: Claim): Promise<number> {
  const { name, nonce, accept } = claim;
  const session = await sessionFor(name);
  const { seat, token } = await askOnce(match, {
    type: "join",
    v: VERSION,
    ...{ invite, name, nonce, accept, session },
  });
  saveToken(match, seat, token);
  saveClaim(match, invite, { ...claim, seat });
  return seat;
}
