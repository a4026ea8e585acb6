/** The first screen: choose a scenario, a clock and an opponent. */

import { useState } from "preact/hooks";
import { loadName, stakeClaim } from "../net/keyring";
import { createMatch, listScenarios } from "../net/lobby";
import type { Scenarios } from "../protocol.gen";
import { inviteLink } from "../route";
import { useLoaded, useTask } from "./hooks";
import { NameField, Problem, Sheet } from "./sheet";

const FIRST_SCENARIO = "duel";
const CLOCKS: [seconds: number, label: string][] = [
  [30, "30 seconds"],
  [60, "1 minute"],
  [180, "3 minutes"],
  [600, "10 minutes"],
  [86_400, "1 day"],
];

export function Lobby() {
  const { value, error } = useLoaded(listScenarios);
  return (
    <Sheet>
      {value && <NewBattle offer={value} />}
      {!value && !error && <p role="status">Asking the server for its scenarios…</p>}
      <Problem text={error} />
      {error && <a href="./">Try again</a>}
    </Sheet>
  );
}

function NewBattle({ offer: { scenarios, bots } }: { offer: Scenarios }) {
  const [scenario, setScenario] = useState(
    scenarios.find(({ name }) => name === FIRST_SCENARIO) ?? scenarios[0],
  );
  const [name, setName] = useState(loadName);
  const [seconds, setSeconds] = useState(180);
  const [bot, setBot] = useState(bots[0]);
  const task = useTask();
  if (!scenario) return <Problem text="This server has no scenarios." />;

  const start = (event: SubmitEvent) => {
    event.preventDefault();
    const opponent = event.submitter?.id === "bot" ? (bot ?? null) : null;
    const seats = scenario.seats.map((_, seat) => (seat === 0 ? null : opponent));
    task.run(async () => {
      const { match, invites } = await createMatch(scenario.name, seats, seconds * 1000);
      const invite = invites[0] as string;
      stakeClaim(match, invite, name.trim());
      location.assign(inviteLink(match, invite));
    });
  };

  return (
    <form onSubmit={start}>
      <fieldset class="scenarios">
        <legend>Scenario</legend>
        {scenarios.map((info) => (
          <label key={info.name}>
            <input
              type="radio"
              name="scenario"
              checked={info === scenario}
              onChange={() => setScenario(info)}
            />
            <strong>{info.title}</strong>
            <small>
              {info.units} units a side · {info.turn_limit} turns
            </small>
            {info === scenario && <span>{info.text}</span>}
          </label>
        ))}
      </fieldset>
      <div class="fields">
        <NameField name={name} onChange={setName} />
        <label class="field">
          Time to give orders
          <select
            value={seconds}
            onChange={(event) => setSeconds(Number(event.currentTarget.value))}
          >
            {CLOCKS.map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
        {bots.length > 1 && (
          <label class="field">
            Bot
            <select value={bot} onChange={(event) => setBot(event.currentTarget.value)}>
              {bots.map((each) => (
                <option key={each}>{each}</option>
              ))}
            </select>
          </label>
        )}
      </div>
      <Problem text={task.error} />
      <div class="buttons">
        {bot && (
          <button type="submit" id="bot" class="primary" disabled={task.busy}>
            Fight the bot
          </button>
        )}
        <button type="submit" disabled={task.busy}>
          Invite a friend
        </button>
      </div>
    </form>
  );
}
