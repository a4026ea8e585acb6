/** The front page: the guided battle, battles under way, a new one, and a replay from a file. */

import { useState } from "preact/hooks";
import { againstBot, type Draft, found } from "../lobby/draft";
import { UNHURRIED } from "../lobby/pace";
import { loadName } from "../net/keyring";
import { listScenarios } from "../net/lobby";
import { shelvedBattles } from "../net/shelf";
import type { Scenarios } from "../protocol.gen";
import { replayLink, seatLink } from "../route";
import { FIRST_BATTLE } from "../tutorial/first-battle";
import { useLoaded, useTask } from "./hooks";
import { NewBattle } from "./new-battle";
import { OpenReplay } from "./open-replay";
import { Problem, Sheet } from "./sheet";

const SHOWN_BATTLES = 4;

export function Lobby({ onFile }: { onFile(file: File): void }) {
  const { value, error } = useLoaded(listScenarios);
  return (
    <Sheet>
      {value && <Offer offer={value} />}
      {!value && !error && <p role="status">Asking the server for its scenarios…</p>}
      <Problem text={error} />
      {error && <a href="./">Try again</a>}
      <OpenReplay onFile={onFile} />
      <small>
        <a href="licences.txt">Licences of the libraries and the font</a>
      </small>
    </Sheet>
  );
}

function Offer({ offer }: { offer: Scenarios }) {
  const [name, setName] = useState(loadName);
  const task = useTask();
  // A refusal is shown beside the button that led to it.
  const [guided, setGuided] = useState(false);
  const start = (draft: Draft) => {
    setGuided(draft.scenario.name === FIRST_BATTLE.scenario);
    task.run(() => found(draft, name.trim()));
  };

  const seasoned = shelvedBattles().some(({ over }) => over);
  const lesson = offer.scenarios.find(({ name }) => name === FIRST_BATTLE.scenario);
  const scenarios = offer.scenarios.filter((scenario) => scenario !== lesson);
  const bots = offer.bots.filter((bot) => bot !== FIRST_BATTLE.bot);
  return (
    <>
      <section class="invitation" aria-label="First battle">
        <p>
          You command guns that rarely see what they shoot at. Scouts and sensors tell you roughly
          where the enemy is. Every round you fire tells them roughly where you are.
        </p>
        {lesson && offer.bots.includes(FIRST_BATTLE.bot) && (
          <button
            type="button"
            class={seasoned ? undefined : "primary"}
            disabled={task.busy}
            onClick={() =>
              start(againstBot({ scenario: lesson, pace: UNHURRIED }, FIRST_BATTLE.bot))
            }
          >
            Fight your first battle
            <small>Guided, with nothing to read first. About five minutes.</small>
          </button>
        )}
        <Problem text={guided ? task.error : undefined} />
      </section>
      <Shelf />
      <NewBattle
        {...{ scenarios, bots, name, start, seasoned }}
        busy={task.busy}
        error={guided ? undefined : task.error}
        onName={setName}
      />
    </>
  );
}

function Shelf() {
  const battles = shelvedBattles().toSorted((a, b) => Number(a.over) - Number(b.over));
  if (!battles.length) return null;
  return (
    <section class="shelf" aria-label="Your battles">
      <h2 class="caption">Your battles</h2>
      {battles.slice(0, SHOWN_BATTLES).map(({ match, seat, title, state, over }) => (
        <a key={`${match}/${seat}`} href={(over ? replayLink : seatLink)(match, seat)}>
          <strong>
            {over ? "Replay" : "Resume"}: {title}
          </strong>
          <small>{state}</small>
        </a>
      ))}
    </section>
  );
}
