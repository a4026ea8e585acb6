/** Who is playing in this browser, and the ways to change that. */

import { useEffect, useState } from "preact/hooks";
import { accountChanged, checkAccount, currentAccount } from "../net/account";
import { useLoaded, useSignal, useTask } from "../ui/hooks";
import { NOT_LOADED, Problem } from "../ui/sheet";
import type { Errand } from "./account-dialog";
import { logOut } from "./actions";
import "./account.css";

export function AccountBar() {
  useSignal(accountChanged);
  useEffect(() => void checkAccount(), []);
  const [errand, setErrand] = useState<Errand | null>(null);
  const leaving = useTask();
  const account = currentAccount();
  const opener = (to: Errand) => (
    <button type="button" onClick={() => setErrand(to)}>
      {to}
    </button>
  );
  return (
    <section class="account-bar" aria-label="Your account">
      <p>
        {account && <strong>{account.name}</strong>}
        <small>
          {account ? (account.member ? "Member" : "Guest") : "You need no account to play."}
          {account && ` · ${account.games ? `rating ${account.rating}` : "unrated"}`}
        </small>
      </p>
      <div class="buttons">
        {opener(account?.member ? "Account" : "Add a password")}
        {account?.member ? (
          <button type="button" onClick={() => leaving.run(() => logOut(account))}>
            Log out
          </button>
        ) : (
          opener("Log in")
        )}
      </div>
      <Problem text={leaving.error} />
      {errand && <LazyDialog errand={errand} onClose={() => setErrand(null)} />}
    </section>
  );
}

function LazyDialog(props: { errand: Errand; onClose(): void }) {
  const { value: loaded, error } = useLoaded(() => import("./account-dialog"));
  return loaded ? <loaded.AccountDialog {...props} /> : <Problem text={error && NOT_LOADED} />;
}
