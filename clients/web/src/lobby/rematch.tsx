/** After the end: what the battle did to the player's rating, and the way to another. */

import { signed } from "../match/words";
import { currentAccount } from "../net/account";
import type { Connection } from "../net/connection";
import { loadClaim, stakeClaim } from "../net/keyring";
import { askAbout } from "../net/lobby";
import type { Rematched, SeatInfo } from "../protocol.gen";
import { inviteLink } from "../route";
import { useTask } from "../ui/hooks";
import { Problem } from "../ui/sheet";
import { usePolled } from "./use-polled";

interface Table {
  id: string;
  seat: number | null;
  seats: SeatInfo[];
  connection: Connection;
  rematch: Rematched | null;
}

export function RatingChange({ match }: { match: Table }) {
  const session = currentAccount()?.session;
  const { value: card } = usePolled(
    match.id,
    async () => (await askAbout(match.id, session)).card,
    ({ rated, yours }) => !rated || yours?.seat !== match.seat || "rating_change" in yours,
  );
  const change = card?.yours?.seat === match.seat ? card?.yours?.rating_change : undefined;
  return change === undefined ? null : (
    <p role="status">
      Your rating: <strong>{signed(change)}</strong>
    </p>
  );
}

export function Rematch({ match }: { match: Table }) {
  const task = useTask();
  const named = (number?: number | null) => match.seats.find(({ seat }) => seat === number)?.name;
  const asker = match.rematch?.by !== match.seat && named(match.rematch?.by);
  const ask = () =>
    task.run(async () => {
      const { match: next, invite } = await match.connection.ask({ type: "rematch" });
      // A referee or a broadcast has to be accepted afresh, which the join screen asks for.
      if (!loadClaim(next, invite)) stakeClaim(next, invite, named(match.seat) ?? "", false);
      location.assign(inviteLink(next, invite));
    });
  return (
    <>
      <div class="buttons">
        <button type="button" disabled={task.busy} onClick={ask}>
          Rematch
        </button>
        <span role="status">
          {asker ? (
            <strong>
              <bdi>{asker}</bdi> has asked for a rematch.
            </strong>
          ) : (
            <small>The same terms, with the sides changed round.</small>
          )}
        </span>
      </div>
      <Problem text={task.error} />
    </>
  );
}
