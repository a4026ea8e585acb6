/** Gives up a seat: a player's before the battle has begun, or a spectator's. */

import type { Connection } from "../net/connection";
import { forgetSeat } from "../net/keyring";
import { forgetBattle } from "../net/shelf";
import { useTask } from "../ui/hooks";
import { Problem } from "../ui/sheet";

export function Leave({ match }: { match: { id: string; seat: number; connection: Connection } }) {
  const task = useTask();
  const leave = () =>
    task.run(async () => {
      await match.connection.ask({ type: "leave" });
      match.connection.stop();
      forgetSeat(match.id, match.seat);
      forgetBattle(match.id, match.seat);
      location.replace("#");
    });
  return (
    <>
      <Problem text={task.error} />
      <div class="invite">
        <button type="button" disabled={task.busy} onClick={leave}>
          Leave
        </button>
        <small>This gives up your seat. If you only close the page, it is kept for you.</small>
      </div>
    </>
  );
}
