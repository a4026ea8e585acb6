/** Choose a scenario, a side, an opponent, a pace and whether forces are bought. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Choice } from "../lobby/choice";
import { againstBot, type Draft, ownSeat, seatsOf } from "../lobby/draft";
import { Options } from "../lobby/options";
import { clockText, PACES, type Pace, USUAL_PACE } from "../lobby/pace";
import { phrase } from "../match/words";
import { browserMemory } from "../net/memory";
import type { ScenarioInfo } from "../protocol.gen";
import { DESIGNER_LINK } from "../route";
import { Check } from "./check";
import { NameField, Problem } from "./sheet";

const BENCHMARK = "reference";
// The first of these that the server has is a newcomer's opponent.
const OPPONENTS = new Map([
  ["recruit", "Recruit: easy"],
  ["veteran", "Veteran: plays to win"],
  ["random", "Random: no plan at all"],
]);

interface Props {
  scenarios: ScenarioInfo[];
  bots: string[];
  name: string;
  busy: boolean;
  error: string | undefined;
  /** Someone who has finished a battle is pointed here, rather than at the guided one. */
  seasoned: boolean;
  onName(name: string): void;
  start(draft: Draft): void;
  /** Another way to play the chosen scenario and pace. */
  children?(draft: Draft): ComponentChildren;
}

function rank({ name }: ScenarioInfo): number {
  return name === "duel" ? -1 : Number(name === BENCHMARK);
}

export function NewBattle(props: Props) {
  const { scenarios, bots, name, busy, error, seasoned, onName, start, children } = props;
  const listed = scenarios.toSorted((a, b) => rank(a) - rank(b));
  const [chosen, setChosen] = useState<Partial<Draft>>({});
  const [bot, setBot] = useState(() => usualOpponent(bots));
  const [buying, setBuying] = useState(false);
  const [average, setAverage] = useState(false);
  // Until a figure is typed, the budget follows the scenario.
  const [typed, setTyped] = useState<string | null>(null);
  const scenario = chosen.scenario ?? listed[0];
  if (!scenario) return null;
  const credits = typed ?? String(scenario.budget);
  const draft: Draft = {
    scenario,
    pace: USUAL_PACE,
    ...chosen,
    budget: buying ? Number(credits) : undefined,
    average_damage: scenario.ships && average,
  };
  const amend = (changes: Partial<Draft>) => setChosen({ ...chosen, ...changes });
  const [seats, seat] = [seatsOf(draft), ownSeat(draft)];
  const opponents = bots.map((each): [string, string] => [
    each,
    OPPONENTS.get(each) ?? phrase(each),
  ]);
  const opponent = draft.open || draft.rated || draft.referee ? null : bot;

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (!opponent || event.submitter?.id !== "bot") return start(draft);
    browserMemory.save("opponent", opponent);
    start(againstBot(draft, opponent));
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
              onChange={() =>
                amend({ scenario: info, sides: undefined, team: undefined, bots: {} })
              }
            />
            <strong>{info.title}</strong>
            <small>{info.name === BENCHMARK ? "a benchmark" : sizeText(info)}</small>
            {info === scenario && <span class="about">{info.text}</span>}
          </label>
        ))}
      </fieldset>
      <div class="fields">
        <NameField name={name} onChange={onName} />
        <PaceField pace={draft.pace} set={(pace) => amend({ pace })} />
      </div>
      {seat !== null && (
        <div class="fields">
          <Choice
            label="Your side"
            value={seats[seat]}
            options={[...new Set(seats)].map((side) => [side, side])}
            set={(side) => amend({ side })}
          />
          {opponent && (
            <Choice label="Bot to fight" value={opponent} options={opponents} set={setBot} />
          )}
        </div>
      )}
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
      <Options draft={draft} bots={opponents} amend={amend} />
      <Problem text={error} />
      <div class="buttons">
        {opponent && (
          <button type="submit" id="bot" class={seasoned ? "primary" : undefined} disabled={busy}>
            Fight the bot
          </button>
        )}
        <button type="submit" disabled={busy}>
          {draft.referee
            ? "Referee the battle"
            : draft.open
              ? "Open the battle"
              : "Invite a friend"}
        </button>
      </div>
      {children?.(draft)}
    </form>
  );
}

function PaceField({ pace, set }: { pace: Pace; set(pace: Pace): void }) {
  const all = Object.values(PACES).flat();
  return (
    <label class="field">
      Time to give orders
      <select
        value={clockText(pace)}
        onChange={({ currentTarget }) => set(all[currentTarget.selectedIndex] ?? pace)}
      >
        {Object.entries(PACES).map(([kind, paces]) => (
          <optgroup key={kind} label={kind}>
            {paces.map(clockText).map((text) => (
              <option key={text}>{text}</option>
            ))}
          </optgroup>
        ))}
      </select>
    </label>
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
