/** A rated battle against whoever else wants the same scenario and clock. */

import { useEffect, useState } from "preact/hooks";
import { sessionFor } from "../net/account";
import { NAMELESS, saveName, saveToken } from "../net/keyring";
import { seatLink } from "../route";
import { Dialog } from "../ui/dialog";
import { useTask } from "../ui/hooks";
import { Problem } from "../ui/sheet";
import type { Draft } from "./draft";
import { paceText } from "./pace";
import { seek } from "./queue";

export function QuickMatch({ draft, name }: { draft: Draft; name: string }) {
  const { scenario, pace } = draft;
  const task = useTask();
  const [search, setSearch] = useState<AbortController>();
  const [online, setOnline] = useState(true);
  useEffect(() => () => search?.abort(), [search]);

  const begin = () =>
    task.run(async () => {
      const search = new AbortController();
      setSearch(search);
      saveName(name);
      const session = await sessionFor(name || NAMELESS);
      const wish = { session, scenario: scenario.name, clock_ms: pace.clock_ms };
      const found = await seek(wish, search.signal, setOnline);
      if (!found) return;
      saveToken(found.match, found.seat, session);
      location.assign(seatLink(found.match, found.seat));
    });

  const unfit =
    (scenario.seats.length > 2 && "Choose a battle for two players.") ||
    (pace.fixed_tick && "Choose a clock, not a fixed tick.");
  return (
    <>
      <div class="quick">
        <button
          type="button"
          disabled={Boolean(unfit)}
          aria-disabled={task.busy}
          onClick={() => task.busy || begin()}
        >
          Quick match
        </button>
        <small>{unfit || "Rated, against whoever else chose this battle and clock."}</small>
      </div>
      <Problem text={task.error} />
      {task.busy && search && (
        <Dialog title="Quick match" back="Cancel" onClose={() => setSearch(undefined)}>
          <p>
            <strong>{scenario.title}</strong> · {paceText(pace)} · rated
          </p>
          <p role="status">
            {online ? "Looking for an opponent…" : "The server cannot be reached. Trying again…"}
          </p>
          <small>The battle opens here as soon as there is one. Keep this tab open.</small>
        </Dialog>
      )}
    </>
  );
}
