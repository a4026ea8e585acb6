/** Choose a scenario, a side, an opponent, a clock and whether forces are bought. */

import { useState } from "preact/hooks";
import { phrase } from "../match/words";
import { browserMemory } from "../net/memory";
import type { ScenarioInfo } from "../protocol.gen";
import { DESIGNER_LINK } from "../route";
import { Check } from "./check";
import { NameField, Problem } from "./sheet";

export const DAY_SECONDS = 86_400;
const BENCHMARK = "reference";
const CLOCKS: [seconds: number, label: string][] = [
  [30, "30 seconds"],
  [60, "1 minute"],
  [180, "3 minutes"],
  [600, "10 minutes"],
  [DAY_SECONDS, "1 day"],
];
// The first of these that the server has is a newcomer's opponent.
const OPPONENTS = new Map([
  ["recruit", "Recruit: easy"],
  ["veteran", "Veteran: plays to win"],
  ["random", "Random: no plan at all"],
]);

/** With no `bot`, the other seats are left for people. */
export interface Terms {
  scenario: ScenarioInfo;
  seat: number;
  bot: string | null;
  seconds: number;
  budget?: number;
  average_damage?: boolean;
}

interface Props {
  scenarios: ScenarioInfo[];
  bots: string[];
  name: string;
  busy: boolean;
  error: string | undefined;
  /** Someone who has finished a battle is pointed here, rather than at the guided one. */
  seasoned: boolean;
  onName(name: string): void;
  start(terms: Terms): void;
}

function rank({ name }: ScenarioInfo): number {
  return name === "duel" ? -1 : Number(name === BENCHMARK);
}

export function NewBattle({ scenarios, bots, name, busy, error, seasoned, onName, start }: Props) {
  const listed = scenarios.toSorted((a, b) => rank(a) - rank(b));
  const [scenario, setScenario] = useState(listed[0]);
  const [seconds, setSeconds] = useState(180);
  const [side, setSide] = useState("");
  const [bot, setBot] = useState(() => usualOpponent(bots));
  const [buying, setBuying] = useState(false);
  const [average, setAverage] = useState(false);
  // Until a figure is typed, the budget follows the scenario.
  const [typed, setTyped] = useState<string | null>(null);
  if (!scenario) return null;
  const credits = typed ?? String(scenario.budget);
  const seat = Math.max(0, scenario.seats.indexOf(side));

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const budget = buying ? Number(credits) : undefined;
    const opponent = event.submitter?.id === "bot" ? bot : null;
    if (opponent) browserMemory.save("opponent", opponent);
    const average_damage = scenario.ships && average;
    start({ scenario, seat, seconds, budget, average_damage, bot: opponent });
  };

  return (
    <form onSubmit={submit} aria-label="New battle">
      <fieldset class="scenarios">
        <legend class="caption">Or choose a battle</legend>
        {listed.map((info) => (
          <label key={info.name} class={info.name === BENCHMARK ? "benchmark" : undefined}>
            <input
              type="radio"
              name="scenario"
              checked={info === scenario}
              onChange={() => setScenario(info)}
            />
            <strong>{info.title}</strong>
            <small>{info.name === BENCHMARK ? "a benchmark" : sizeText(info)}</small>
            {info === scenario && <span class="about">{info.text}</span>}
          </label>
        ))}
      </fieldset>
      <div class="fields">
        <NameField name={name} onChange={onName} />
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
      </div>
      <div class="fields">
        <label class="field">
          Your side
          <select
            value={scenario.seats[seat]}
            onChange={(event) => setSide(event.currentTarget.value)}
          >
            {[...new Set(scenario.seats)].map((each) => (
              <option key={each} value={each}>
                {each}
              </option>
            ))}
          </select>
        </label>
        {bot && (
          <label class="field">
            Bot to fight
            <select value={bot} onChange={(event) => setBot(event.currentTarget.value)}>
              {bots.map((each) => (
                <option key={each} value={each}>
                  {OPPONENTS.get(each) ?? phrase(each)}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      {scenario.ships && (
        <div class="buttons buying">
          <Check label="Ships do average damage, with no roll" on={average} set={setAverage} />
        </div>
      )}
      <div class="buttons buying">
        <Check label="Each side buys its own force" on={buying} set={setBuying} />
        <a href={DESIGNER_LINK}>Design a unit</a>
      </div>
      {buying && (
        <div class="fields budget">
          <label class="field">
            Credits for each side
            <input
              type="number"
              required
              min={1}
              value={credits}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </label>
          <small>
            {scenario.budget.toLocaleString("en-GB")} buys this battle's usual force. You have at
            least 15 minutes to buy and deploy.
          </small>
        </div>
      )}
      <Problem text={error} />
      <div class="buttons">
        {bot && (
          <button type="submit" id="bot" class={seasoned ? "primary" : undefined} disabled={busy}>
            Fight the bot
          </button>
        )}
        <button type="submit" disabled={busy}>
          Invite a friend
        </button>
      </div>
    </form>
  );
}

/** The one that this browser last fought. */
function usualOpponent(bots: string[]): string | null {
  const wanted = [browserMemory.load<string>("opponent") ?? "", ...OPPONENTS.keys(), ...bots];
  return wanted.find((bot) => bots.includes(bot)) ?? null;
}

function sizeText({ seats, units, turn_limit }: ScenarioInfo): string {
  const players = seats.length > 2 ? `${seats.length} players · ` : "";
  return `${players}${units} units a side · ${turn_limit} turns`;
}
