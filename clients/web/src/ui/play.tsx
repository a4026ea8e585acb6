/** Resumes the seat or watches the match that the address names, and shows it once loaded. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { LogInSheet } from "../account/gate";
import { Session } from "../match/session";
import { currentAccount } from "../net/account";
import { tokenFor } from "../net/seats";
import { useLoaded, useSignal } from "./hooks";
import { DeadEnd, NOT_LOADED, Sheet } from "./sheet";

export function Play({ match, seat, replay }: { match: string; seat: number; replay: boolean }) {
  // It changes with a log-in or a log-out, here or in another tab.
  const token = tokenFor(match, seat);
  const session = useMemo(() => token && new Session(match, token), [token]);
  return session ? <Seated key={token} session={session} replay={replay} /> : <NotHeld />;
}

function NotHeld() {
  return (
    <LogInSheet why="This browser does not hold that seat. Log in if it is yours, or open an invite link.">
      <a href="./">Start a new battle</a>
    </LogInSheet>
  );
}

export function Watch({ match, shared }: { match: string; shared: string | undefined }) {
  const [session] = useState(
    () => new Session(match, { key: shared, session: currentAccount()?.session }),
  );
  return <Seated session={session} replay={false} />;
}

function Seated({ session, replay }: { session: Session; replay: boolean }) {
  // The map's libraries are most of the page's weight, and the lobby needs none of them.
  const { value: screen, error } = useLoaded(() => import("./battle"));
  useSignal(session.changed);
  useEffect(() => {
    void session.open();
    return () => session.connection.stop();
  }, [session]);

  const { battle, truth, connection } = session;
  const fault = session.fault ?? (error && NOT_LOADED);
  const { status } = connection;
  const refused = status.state === "stopped" && status.failure.code === "bad_token";
  if (fault && refused && !currentAccount()?.member) return <NotHeld />;
  if (fault) return <DeadEnd text={fault} />;
  if (truth) return <truth.Screen {...truth} status={connection.status} />;
  if (battle && screen)
    return (
      <screen.Battle
        {...battle}
        status={connection.status}
        rewoundTo={session.rewoundTo}
        replay={replay}
      />
    );
  return (
    <Sheet>
      <p role="status">
        {connection.status.state === "reconnecting"
          ? `${connection.status.failure.message} Trying again…`
          : "Unrolling the map…"}
      </p>
    </Sheet>
  );
}
