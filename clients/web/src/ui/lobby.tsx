/** The front page: battles under way, a new one, the server's lists, and a replay from a file. */

import { useState } from "preact/hooks";
import { AccountBar } from "../account/account-bar";
import { againstBot, type Draft, found } from "../lobby/draft";
import { OwnBattles } from "../lobby/own-battles";
import { UNHURRIED } from "../lobby/pace";
import { QuickMatch } from "../lobby/quick-match";
import { accountChanged, currentAccount } from "../net/account";
import { listScenarios } from "../net/lobby";
import { shelvedBattles } from "../net/shelf";
import type { Scenarios } from "../protocol.gen";
import { SECTIONS, type Section } from "../route";
import { FIRST_BATTLE } from "../tutorial/first-battle";
import { useLoaded, useSignal, useTask } from "./hooks";
import { lazy } from "./lazy";
import { NewBattle } from "./new-battle";
import { OpenReplay } from "./open-replay";
import { Problem, Sheet, useName } from "./sheet";
import "../lobby/lobby.css";

const Board = lazy(async () => (await import("../lobby/boards")).Board);
const Ladder = lazy(async () => (await import("../lobby/boards")).Ladder);

const TITLES: Record<Section, string> = {
  "": "Play",
  open: "Open battles",
  broadcasts: "Watch",
  ladder: "Ladder",
  finished: "Finished",
};

export function Lobby({ section, onFile }: { section: Section; onFile(file: File): void }) {
  useSignal(accountChanged);
  const session = currentAccount()?.session;
  const key = `${section}/${session}`;
  return (
    <Sheet>
      <nav class="sections" aria-label="Front page">
        {SECTIONS.map((each) => (
          <a key={each} href={`#${each}`} aria-current={each === section ? "page" : undefined}>
            {TITLES[each]}
          </a>
        ))}
      </nav>
      <AccountBar />
      {(section === "" || section === "finished") && (
        <OwnBattles key={key} session={session} over={section === "finished"} />
      )}
      {(section === "open" || section === "broadcasts") && (
        <Board key={key} session={session} list={section} />
      )}
      {section === "ladder" && <Ladder key={key} session={session} />}
      {section === "" && <Start />}
      <OpenReplay onFile={onFile} />
      <small>
        <a href="licences.txt">Licences of the libraries and the font</a>
      </small>
    </Sheet>
  );
}

function Start() {
  const { value, error } = useLoaded(listScenarios);
  if (value) return <Offer offer={value} />;
  if (!error) return <p role="status">Asking the server for its scenarios…</p>;
  return (
    <>
      <Problem text={error} />
      <a href="./">Try again</a>
    </>
  );
}

function Offer({ offer }: { offer: Scenarios }) {
  const [name, setName] = useName();
  const task = useTask();
  // A refusal is shown beside the button that led to it.
  const [guided, setGuided] = useState(false);
  const start = (draft: Draft) => {
    setGuided(draft.scenario.name === FIRST_BATTLE.scenario);
    task.run(() => found(draft, name.trim()));
  };

  const seasoned = Boolean(currentAccount()?.games) || shelvedBattles().some(({ over }) => over);
  const lesson = offer.scenarios.find(({ name }) => name === FIRST_BATTLE.scenario);
  const scenarios = offer.scenarios.filter((scenario) => scenario !== lesson);
  const bots = offer.bots.filter((bot) => bot !== FIRST_BATTLE.bot);
  return (
    <>
      <section class="invitation" aria-label="First battle">
        {!seasoned && (
          <p>
            You command guns that rarely see what they shoot at. Scouts and sensors tell you roughly
            where the enemy is. Every round you fire tells them roughly where you are.
          </p>
        )}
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
      <NewBattle
        {...{ scenarios, bots, name, start, seasoned }}
        busy={task.busy}
        error={guided ? undefined : task.error}
        onName={setName}
      >
        {(draft) => <QuickMatch draft={draft} name={name.trim()} />}
      </NewBattle>
    </>
  );
}
