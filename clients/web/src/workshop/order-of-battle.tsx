/** The force as picked so far, and the button that buys it. */

import { useRef } from "preact/hooks";
import type { Match } from "../match/match";
import { count } from "../match/words";
import type { Purse } from "../protocol.gen";
import { useTask } from "../ui/hooks";
import { Problem } from "../ui/sheet";
import { type Basket, labelOf } from "./basket";
import { Choice, Gauge, Stepper } from "./controls";
import { Labelled } from "./goods";
import type { Shop } from "./shop";
import { credits } from "./words";

interface Props {
  match: Match;
  purse: Purse;
  shop: Shop;
  basket: Basket;
}

export function OrderOfBattle({ match, purse, shop, basket }: Props) {
  const { sides, types } = match.briefing;
  const section = useRef<HTMLElement>(null);
  const zoneName = (zone: number) => sides[match.side]?.zones[zone]?.name ?? `Zone ${zone + 1}`;
  const { lines } = basket;
  const remove = (index: number) => {
    basket.remove(index);
    section.current?.focus({ preventScroll: true });
  };
  return (
    <section class="order-of-battle paper" aria-label="Your force" ref={section} tabIndex={-1}>
      <header>
        <h3>Your force</h3>
        <button
          type="button"
          onClick={() => {
            basket.lines = [];
          }}
        >
          Clear
        </button>
        <button
          type="button"
          onClick={() => {
            basket.lines = purse.bought;
          }}
        >
          Undo changes
        </button>
      </header>
      {!lines.length && <p>Nothing yet. Add units from those for sale.</p>}
      <ul>
        {lines.map((line, index) => {
          const label = labelOf(line, shop);
          return (
            <li key={index} aria-label={label.title}>
              <Labelled label={label} />
              <span class="price">
                {label.price === undefined ? "…" : credits(label.price * line.count)}
              </span>
              <div class="line-controls">
                {purse.zones.length > 1 && (
                  <Choice
                    label="Starts in"
                    value={line.zone}
                    options={purse.zones.map((zone) => [zone, zoneName(zone)])}
                    set={(zone) => basket.change(index, { zone })}
                  />
                )}
                <Stepper
                  label={`Number of ${label.title}`}
                  value={line.count}
                  least={1}
                  most={purse.max_units}
                  set={(count) => basket.change(index, { count })}
                />
                <button
                  type="button"
                  aria-label={`Remove ${label.title}`}
                  onClick={() => remove(index)}
                >
                  Remove
                </button>
              </div>
            </li>
          );
        })}
      </ul>
      {purse.kept.length > 0 && (
        <>
          <h4 class="caption">Yours whatever you buy</h4>
          <ul aria-label="Kept for you">
            {purse.kept.map(({ type, count }) => (
              <li key={type}>
                <Labelled
                  label={{
                    title: `${types[type]?.title ?? type} × ${count}`,
                    role: types[type]?.role ?? "",
                    text: "",
                  }}
                />
                <span class="price">free</span>
              </li>
            ))}
          </ul>
        </>
      )}
      <small>
        The enemy is not told what you buy. If the clock runs out first, you keep the force that is
        on the map.
      </small>
    </section>
  );
}

/** The sum is only a guide. It is the server that allows a force, or says why not. */
export function Till({ match, purse, shop, basket, onBought }: Props & { onBought(): void }) {
  const task = useTask();
  const { force } = basket;
  const tried = useRef("");
  const cost = force.reduce((sum, line) => sum + line.count * (labelOf(line, shop).price ?? 0), 0);
  const left = purse.budget - cost;
  const buy = async () => {
    tried.current = JSON.stringify(force);
    await match.connection.command({ type: "muster", window: match.window, force });
    onBought();
  };
  return (
    <section class="till paper" aria-label="Budget">
      <Problem text={tried.current === JSON.stringify(force) ? task.error : undefined} />
      <p class="sum" role="status">
        <span>
          <strong>{credits(Math.abs(left))}</strong>{" "}
          <small>{left < 0 ? "credits too much" : "credits left"}</small>
        </span>
        <small>
          {count(basket.countOf(), "unit")}, of {purse.max_units} at most
        </small>
      </p>
      <Gauge title="Spent" used={cost} of={purse.budget} />
      <button type="button" class="primary" disabled={task.busy} onClick={() => task.run(buy)}>
        Buy and deploy
      </button>
    </section>
  );
}
