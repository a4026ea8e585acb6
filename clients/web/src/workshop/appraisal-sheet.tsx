/** The paper beside the parts: the drawing, what the enemy sees, and the bill. */

import { count } from "../match/words";
import type { Appraisal } from "../protocol.gen";
import type { Bench } from "./bench";
import { Gauge } from "./controls";
import { credits, kilograms, tons } from "./words";

const PARTS = [
  ["chassis", "Chassis"],
  ["fit", "Fitting out"],
  ["ammunition", "Ammunition and power"],
] as const;

/** The figures that stay in view while parts are picked. */
export function Totals({
  bench: { appraisal, chassis },
  trouble,
}: {
  bench: Bench;
  trouble: string | undefined;
}) {
  if (trouble || !appraisal) {
    return (
      <p class="totals paper" role={trouble ? "alert" : "status"}>
        <span class={trouble && "problem"}>{trouble ? `Not priced. ${trouble}` : "Pricing…"}</span>
      </p>
    );
  }
  const { price, spaces_used, spaces_free, cargo_used, cargo_free, breaches } = appraisal;
  const [per, unit] = chassis?.hull ? [1000, "t"] : [1, "kg"];
  return (
    <section class="totals paper" aria-label="Totals">
      <p class="sum" role="status">
        <span>
          <strong>{credits(price)}</strong> <small>credits</small>
        </span>
        {breaches.length ? (
          <button
            type="button"
            class="unsound"
            onClick={() => document.querySelector<HTMLElement>(".breach")?.focus()}
          >
            Breaks {count(breaches.length, "rule")}: show
          </button>
        ) : (
          <span class="sound">Fit to field</span>
        )}
      </p>
      {!chassis?.on_foot && (
        <Gauge title="Spaces" used={spaces_used} of={spaces_used + spaces_free} />
      )}
      <Gauge
        title={chassis?.on_foot ? "Load" : "Cargo"}
        used={cargo_used / per}
        of={Math.round(cargo_used + cargo_free) / per}
        unit={`\u00a0${unit}`}
      />
    </section>
  );
}

export function EnemyView({ bench: { chassis, appraisal } }: { bench: Bench }) {
  if (!chassis || !appraisal) return null;
  const { signs } = appraisal;
  const alike = chassis.on_foot || chassis.hull;
  const plain = alike ? ", like any other." : ", with no sign of arms or armour.";
  return (
    <section class="enemy-view" aria-label="What the enemy sees">
      <p>
        <span class="caption">What the enemy sees</span>
        {chassis.title}
        {signs.length ? `, showing ${new Intl.ListFormat("en-GB").format(signs)}.` : plain}
      </p>
      {!alike && (
        <strong class={signs.length ? "stamp hostile" : "stamp"}>
          {signs.length ? "Military" : "Civilian"}
        </strong>
      )}
    </section>
  );
}

export function Bill({ appraisal, ship }: { appraisal: Appraisal; ship: boolean }) {
  return (
    <table class="bill">
      <caption class="caption">
        Bill
        {appraisal.structure > 0 &&
          ` · ${ship ? "hit points" : "structure"} ${appraisal.structure} · crew ${appraisal.crew}`}
      </caption>
      {PARTS.map(([part, heading]) => {
        const lines = appraisal.bill.filter((line) => line.part === part);
        if (!lines.length) return null;
        return (
          <tbody key={part}>
            <tr>
              <th colSpan={2} scope="rowgroup">
                {heading}
              </th>
              <th>{credits(lines.reduce((sum, { price }) => sum + price, 0))}</th>
            </tr>
            {lines.map(({ place, title, count, mass, price, dc }) => (
              <tr key={place + title}>
                <td>
                  {title}
                  {count > 1 && ` × ${count}`}
                  {dc !== undefined && <small>{` · DC\u00a0${dc}`}</small>}
                </td>
                <td>{mass > 0 && <small>{ship ? tons(mass) : kilograms(mass)}</small>}</td>
                <td>{credits(price)}</td>
              </tr>
            ))}
          </tbody>
        );
      })}
    </table>
  );
}
