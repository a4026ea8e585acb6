/** A roll of the dice, explained. */

import { phrase, signed } from "../match/words";
import type { Roll } from "../protocol.gen";

const OUTCOMES: Record<string, [failure: string, success: string]> = {
  shot: ["Missed the aim point", "On the aim point"],
  intercept: ["Shell got through", "Shell shot down"],
  control: ["Lost control", "Kept control"],
};

export function RollCard({ name, roll }: { name: string; roll: Roll }) {
  const [, , purpose, turn, dice, chance, success, modifiers] = roll;
  const [failed, succeeded] = OUTCOMES[purpose] ?? ["Failure", "Success"];
  const rolled = dice.reduce((sum, die) => sum + die, 0);
  const sum = modifiers.reduce((total, [, value]) => total + value, 0);
  return (
    <div class="roll-card">
      <p>
        <b>
          <bdi>{name}</bdi>, {purpose} on turn {turn}
        </b>
      </p>
      <dl>
        {modifiers.map(([modifier, value]) => (
          <Figure key={modifier} label={phrase(modifier)} value={signed(value)} />
        ))}
        {modifiers.length > 0 && sum !== chance && (
          <Figure label="Limit on any chance" value={signed(chance - sum)} />
        )}
      </dl>
      <dl>
        <Figure label="Needed" value={`${chance} or less`} />
        <Figure
          label="Rolled"
          value={dice.length > 1 ? `${dice.join(" + ")} = ${rolled}` : `${rolled}`}
        />
      </dl>
      <p class={success ? "tone-good" : "tone-enemy"}>{success ? succeeded : failed}</p>
    </div>
  );
}

function Figure({ label, value }: { label: string; value: string }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{value}</dd>
    </div>
  );
}
