/** The orders that the chosen unit accepts, and the form for the one in hand. */

import type { Match } from "../match/match";
import { gridReference, KILOMETRE } from "../match/words";
import type { TypeBrief, Unit } from "../protocol.gen";
import { Check } from "../ui/check";
import { useKeys } from "../ui/hooks";
import { Problem } from "../ui/sheet";
import type { Desk, Tool, View } from "./desk";
import { FireForm } from "./fire-form";
import { StandingOrders } from "./standing-orders";
import "./orders.css";

interface Action {
  kind: string;
  label: string;
  act(): void;
}

/** An action's shortcut is the first letter of its kind. */
function actionsFor(desk: Desk, { id: unit, radar, screen }: Unit): Action[] {
  const { then } = desk.options;
  const toggle = (tool: Tool) => () => desk.take(desk.tool === tool ? null : tool, then);
  const actions: Action[] = [
    { kind: "deploy", label: "Deploy", act: toggle("deploy") },
    { kind: "move", label: "Move", act: toggle("move") },
    { kind: "fire", label: "Fire", act: toggle("fire") },
    { kind: "emplace", label: "Emplace", act: () => desk.order({ kind: "emplace", unit, then }) },
    { kind: "hold", label: "Hold", act: () => desk.order({ kind: "hold", unit }) },
    {
      kind: "radar",
      label: radar ? "Radar off" : "Radar on",
      act: () => desk.order({ kind: "radar", unit, on: !radar }),
    },
    {
      kind: "screen",
      label: screen ? "Screen off" : "Screen on",
      act: () => desk.order({ kind: "screen", unit, on: !screen }),
    },
    { kind: "cover", label: "Cover", act: () => desk.order({ kind: "cover", unit }) },
    { kind: "look", label: "Look", act: toggle("look") },
  ];
  return actions.filter(({ kind }) => desk.offers(kind));
}

export function OrderPanel({ match, desk }: { match: Match; desk: Desk }) {
  const { unit, tool, options } = desk;
  const actions = unit ? actionsFor(desk, unit) : [];
  useKeys({
    ...Object.fromEntries(actions.map(({ kind, act }) => [kind.charAt(0), act])),
    escape: () => (tool ? desk.take(null) : desk.select(null)),
  });
  const type = unit && match.typeOf(unit);
  if (!unit || !type) {
    return (
      <section class="orders" aria-label="Orders">
        <p class="empty">Pick a unit, in the list or on the map, to give it orders.</p>
      </section>
    );
  }
  // Deploying is the tool that a unit starts with, so it does not hide the rest.
  const resting = !tool || tool === "deploy";
  return (
    <section class={tool === "fire" ? "orders firing" : "orders"} aria-label="Orders">
      <h3>
        {unit.name}{" "}
        <small>
          {type.title} at {gridReference(unit)}
        </small>
      </h3>
      {resting && <small>{condition(unit, type)}</small>}
      <div class="buttons tools">
        {actions.map(({ kind, label, act }) => (
          <button
            type="button"
            key={kind}
            aria-pressed={kind === tool}
            title={`Key: ${kind.charAt(0).toUpperCase()}`}
            onClick={act}
          >
            {label}
          </button>
        ))}
      </div>
      {tool !== "deploy" && tool !== "look" && unit.plan.length > 0 && (
        <Check
          label="After its current orders"
          on={options.then}
          set={(then) => desk.set({ then })}
        />
      )}
      {tool === "move" && (
        <Check
          label="Patrol there and back"
          on={options.patrol}
          set={(patrol) => desk.set({ patrol })}
        />
      )}
      {desk.forecast.move && <p>Arrives on turn {desk.forecast.move.arrival_turn}.</p>}
      {desk.view && <p>{viewText(desk.view)}</p>}
      {resting && <StandingOrders match={match} desk={desk} unit={unit} />}
      {tool === "fire" ? (
        <FireForm match={match} desk={desk} unit={unit} />
      ) : (
        <Problem text={desk.problem} />
      )}
    </section>
  );
}

function condition(unit: Unit, type: TypeBrief): string {
  return [
    type.structure && `Structure ${unit.structure}/${type.structure}`,
    type.stamina && `Crew ${unit.stamina}/${type.stamina}`,
    (type.radar_range || unit.power || type.orders.includes("screen")) && `Power ${unit.power}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function viewText({ from, step, visible }: View): string {
  const area = visible.filter(Boolean).length * (step / KILOMETRE) ** 2;
  return `From ${gridReference(from)} it would see ${area.toFixed(1)} km².`;
}
