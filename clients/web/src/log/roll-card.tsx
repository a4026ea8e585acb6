/** A roll of the dice, explained. */

import type { ComponentChildren } from "preact";
import { modifierText, phrase, signed } from "../match/words";
import type { Roll } from "../protocol.gen";

const OUTCOMES: Record<string, [failure: string, success: string]> = {
  shot: ["Missed the aim point", "On the aim point"],
  pool: ["Missed", "Hit"],
  wild: ["Off target", "On target, unless it is dodged"],
  d20: ["Missed", "On target"],
  pilot: ["Took the mine's whole burst", "Halved the mine's damage"],
  intercept: ["Shell got through", "Shell shot down"],
  control: ["Lost control", "Kept control"],
};

export function RollCard({ name, roll }: { name: string; roll: Roll }) {
  const [, , purpose, turn, dice, chance, success, modifiers, family = "percentile", test] = roll;
  const [failed, succeeded] = OUTCOMES[purpose === "shot" ? family : purpose] ??
    OUTCOMES[purpose] ?? ["Failure", "Success"];
  const sum = modifiers.reduce((total, [, value]) => total + value, 0);
  return (
    <div class="roll-card">
      <p>
        <b>
          <bdi>{name}</bdi>, {purpose === "pilot" ? "pilot check" : purpose} on turn {turn}
        </b>
      </p>
      <dl>
        {modifiers.map(([modifier, value]) => (
          <Figure key={modifier} label={phrase(modifier)} value={modifierText(value, family)} />
        ))}
        {!test && modifiers.length > 0 && sum !== chance && (
          <Figure label="Limit on any chance" value={signed(chance - sum)} />
        )}
      </dl>
      <dl>
        <Figure label="Needed" value={test ? `${test} (${chance}%)` : `${chance} or less`} />
        <Figure label="Rolled" value={<Dice roll={roll} sum={sum} />} />
        {family === "d20" && dice[1] !== undefined && (
          <Figure label="A threat. To confirm it" value={<Twenty die={dice[1]} sum={sum} />} />
        )}
      </dl>
      <p class={success ? "tone-good" : "tone-enemy"}>{success ? succeeded : failed}</p>
    </div>
  );
}

function Twenty({ die, sum }: { die: number; sum: number }) {
  return (
    <span class="dice">
      <i class={die === 20 ? "marked" : undefined}>{die} </i>
      {signed(sum)} = {die + sum}
    </span>
  );
}

/** `sum` is that of the modifiers. */
function Dice({ roll, sum }: { roll: Roll; sum: number }) {
  const [, , , , dice, , , , family, test = ""] = roll;
  if (family === "d20") return <Twenty die={dice[0] ?? 0} sum={sum} />;
  const pips = Math.max(0, sum) % 3;
  const rolled = dice.reduce((total, die) => total + die, 0);
  if (family !== "pool" && family !== "wild") {
    return dice.length > 1 ? `${dice.join(" + ")} = ${rolled}` : rolled;
  }
  const target = Number(/\d+$/.exec(test));
  const marked = (die: number, index: number) => (family === "pool" ? die >= target : index === 0);
  return (
    <span class="dice">
      {dice.map((die, index) => (
        <i key={index} class={marked(die, index) ? "marked" : undefined}>
          {family === "wild" && index === 0 && "wild "}
          {die}{" "}
        </i>
      ))}
      {family === "pool"
        ? `${dice.filter(marked).length} of ${dice.length}`
        : `${pips ? `+ ${pips} ` : ""}= ${rolled + pips}`}
    </span>
  );
}

function Figure({ label, value }: { label: string; value: ComponentChildren }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{value}</dd>
    </div>
  );
}
