/** The server's forecast of a fire mission. */

import { count, distance, phrase, signed } from "../match/words";
import type { FireForecast, Forecast } from "../protocol.gen";
import { sharedTurn } from "./mission";

interface Props {
  fire: FireForecast;
  target: string;
  /** Every gun's forecast, the one on show included. */
  battery: Forecast[];
}

export function Odds({ fire, target, battery }: Props) {
  const last =
    fire.last_fire_turn > fire.fire_turn ? `; the last fires on ${fire.last_fire_turn}` : "";
  return (
    <div class="odds" data-testid="odds">
      <p>
        <strong>{fire.chance}%</strong> on {target}
      </p>
      <ul>
        {fire.modifiers.map(([name, value]) => (
          <li key={name}>
            {phrase(name)} <b>{signed(value)}</b>
          </li>
        ))}
      </ul>
      <small>
        {fire.direct && "Direct fire at "}
        {distance(fire.range)}, {fire.band} range.{" "}
        {battery.length > 1
          ? `The rounds of ${count(battery.length, "gun")} land on turn ${sharedTurn(battery)}.`
          : `Fires on turn ${fire.fire_turn}, lands on ${fire.impact_turn}${last}.`}{" "}
        {fire.blast > 0 && `Blast ${distance(fire.blast)}. `}A miss falls within{" "}
        {distance(fire.scatter)}.
      </small>
    </div>
  );
}
