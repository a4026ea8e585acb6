/** Stands in for any screen while the server will not let this browser in. The address stays. */

import type { ComponentChildren } from "preact";
import { accountChanged, currentAccount, standing } from "../net/account";
import { useLoaded, useTask } from "../ui/hooks";
import { NOT_LOADED, Problem, Sheet } from "../ui/sheet";
import { logOut } from "./actions";
import "./account.css";

export function Gate({ children }: { children: ComponentChildren }) {
  const account = currentAccount();
  const leaving = useTask();
  if (account && standing.banned === account.session) {
    return (
      <Sheet>
        <Problem text={`This server's host has banned ${account.name}.`} />
        <button type="button" onClick={() => leaving.run(() => logOut(account))}>
          Log out
        </button>
        <Problem text={leaving.error} />
      </Sheet>
    );
  }
  if (standing.lapsed) {
    return (
      <LogInSheet why="Your session has ended. Log in again to go on." name={standing.lapsed}>
        {!standing.closed && (
          <button type="button" onClick={goOn}>
            Go on as a guest
          </button>
        )}
      </LogInSheet>
    );
  }
  if (standing.closed && !account?.member) {
    return <LogInSheet why="This server is for its members only. Its host can add you." />;
  }
  return <>{children}</>;
}

function goOn(): void {
  standing.lapsed = undefined;
  accountChanged.emit();
}

export function LogInSheet(props: { why: string; name?: string; children?: ComponentChildren }) {
  const { value: forms, error } = useLoaded(() => import("./forms"));
  return (
    <Sheet>
      <p role="alert">{props.why}</p>
      {forms && <forms.LogInForm name={props.name} />}
      <Problem text={error && NOT_LOADED} />
      {props.children}
    </Sheet>
  );
}
