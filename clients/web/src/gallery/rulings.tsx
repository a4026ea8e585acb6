/** The referee's hold on the match itself: its clock, and its result. */

import { useState } from "preact/hooks";
import { Choice } from "../lobby/choice";
import { Dialog } from "../ui/dialog";
import { useTask } from "../ui/hooks";
import { Problem } from "../ui/sheet";
import type { Bench } from "./bench";
import type { Gallery } from "./gallery";

interface Props {
  gallery: Gallery;
  bench: Bench;
}

export function Rulings({ gallery, bench }: Props) {
  const task = useTask();
  const [ruling, setRuling] = useState(false);
  const started = gallery.seats.every(({ name }) => name !== null);
  const stop = (stopped: boolean) => task.run(() => bench.stopClock(stopped));
  const { recess } = bench;
  return (
    <section aria-label="The match">
      <h3>The match</h3>
      <div class="buttons">
        <button
          type="button"
          class={recess ? "primary" : undefined}
          disabled={!started}
          onClick={() => stop(!recess)}
        >
          {recess ? "Restart the clock" : "Stop the clock"}
        </button>
        <button type="button" onClick={() => setRuling(true)}>
          Rule on the result
        </button>
      </div>
      <Problem text={task.error} />
      {ruling && <Ruling {...{ gallery, bench }} onClose={() => setRuling(false)} />}
    </section>
  );
}

function Ruling({ gallery, bench, onClose }: Props & { onClose(): void }) {
  const task = useTask();
  const [winner, setWinner] = useState<number | null>(null);
  const wins = gallery.briefing.sides.map(({ name }, side): [number, string] => [
    side,
    `A win for ${name}`,
  ]);
  return (
    <Dialog title="End the match?" onClose={onClose}>
      <p>It ends at once, and any act that is waiting is dropped. This cannot be undone.</p>
      <Choice label="Result" value={winner} options={[[null, "A draw"], ...wins]} set={setWinner} />
      <Problem text={task.error} />
      <div class="buttons risky">
        <button
          type="button"
          disabled={task.busy}
          onClick={() => task.run(() => bench.rule(winner))}
        >
          Yes, end it
        </button>
      </div>
    </Dialog>
  );
}
