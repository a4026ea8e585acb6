/** Where an invite link leads: ask for a name, take the seat, and go to it. */

import { useLayoutEffect, useState } from "preact/hooks";
import { type Claim, loadClaim, loadName, stakeClaim } from "../net/keyring";
import { takeSeat } from "../net/seats";
import { seatLink } from "../route";
import { useTask } from "./hooks";
import { NameField, Problem, Sheet } from "./sheet";

export function Join({ match, invite }: { match: string; invite: string }) {
  const [name, setName] = useState(loadName);
  const task = useTask();

  const enter = (claim: Claim) =>
    task.run(async () => {
      const seat = claim.seat ?? (await takeSeat(match, invite, claim));
      location.replace(seatLink(match, seat));
    });

  // This browser has made the match, or has been here before.
  useLayoutEffect(() => {
    const claim = loadClaim(match, invite);
    if (claim) enter(claim);
  }, []);

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    enter(stakeClaim(match, invite, name.trim(), false));
  };

  return (
    <Sheet>
      {task.busy ? (
        <p role="status">Taking your seat…</p>
      ) : (
        <form onSubmit={submit}>
          <h2>You are invited to a battle</h2>
          <p>
            Everyone gives orders at once, in the fog of war. Scouts and sensors tell you roughly
            where the enemy is. Every round you fire tells the enemy roughly where you are.
          </p>
          <NameField name={name} onChange={setName} />
          <Problem text={task.error} />
          <div class="buttons">
            <button type="submit" class="primary">
              Join
            </button>
            {task.error && <a href="./">Start a new battle</a>}
          </div>
        </form>
      )}
    </Sheet>
  );
}
