/** The next single click towards an order, from whatever the player has in hand. */

import { contactLabel, count } from "../match/words";
import type { Desk } from "../orders/desk";
import type { Contact, Place, Unit } from "../protocol.gen";

/** It points at a `control`, by selector, or at a `place` on the map. */
export interface Move {
  text: string;
  control?: string;
  place?: Place;
}

export function ready(purpose: string): Move {
  return { text: `Press Ready ${purpose}.`, control: "#ready" };
}

function pick(desk: Desk, unit: Unit): Move | undefined {
  if (desk.selection.several) {
    return { text: "Stop picking several units.", control: ".forces header [aria-pressed=true]" };
  }
  if (desk.unit === unit && desk.selection.units.length === 1) return undefined;
  return { text: `Pick ${unit.name} in Forces.`, control: `.pane [data-unit="${unit.id}"]` };
}

/** With `then`, the move must follow the unit's present plan. */
export function send(desk: Desk, unit: Unit, place: Place, then = false): Move {
  const picking = pick(desk, unit);
  if (picking) return picking;
  if (desk.draft?.firing)
    return { text: "Press Cancel, to put the fire order down.", control: "[data-order=fire]" };
  if (desk.tool !== "move") return { text: "Press Move.", control: "[data-order=move]" };
  if (desk.then !== then && unit.plan.length) return queueing(then);
  return { text: `Click ${place.name} on the map.`, place };
}

export function shoot(desk: Desk, gun: Unit, target: Contact, scoot: boolean): Move {
  const { draft } = desk;
  const picking = pick(desk, gun);
  if (picking) return picking;
  if (!draft?.firing || desk.contact?.id !== target.id) {
    return {
      text: `Pick ${contactLabel(target.id)} in Contacts, to aim at it.`,
      control: `[data-contact="${target.id}"]`,
    };
  }
  if (desk.then && gun.plan.length) return queueing(false);
  if (draft.mission.method !== "indirect") {
    return { text: "Choose “In turn”.", control: '.orders [title^="Indirect fire"]' };
  }
  const rounds = scoot ? 1 : 2;
  if ((draft.mission.rounds ?? 1) !== rounds) {
    const label = count(rounds, "round");
    return { text: `Choose ${label}.`, control: `.orders [aria-label="${label}"]` };
  }
  const control = scoot ? "[data-order=commit] + button" : "[data-order=commit]";
  if (draft.dangerClose) return { text: "Your own unit is near. Confirm the risk.", control };
  return {
    text: scoot ? "Press “Fire, then move”." : "Check the chance, then press “Fire and stay”.",
    control,
  };
}

function queueing(on: boolean): Move {
  return {
    text: `${on ? "Tick" : "Untick"} “After its current orders”.`,
    control: ".order-sheet > .check:last-of-type",
  };
}
