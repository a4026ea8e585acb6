/** What each order button says and does. */

import type { Match } from "../match/match";
import type { Desk } from "./desk";
import { type Offer, shown, soleSetting } from "./forms";

export interface Action {
  id: string;
  kind: string;
  label: string;
  text: string;
  key: string;
  /** Whether it is in hand. Undefined if it acts at once. */
  held?: boolean;
  /** The row that it stands in, unless it is among the chief orders. */
  group?: string | undefined;
  /** For a switch in such a row: whether it is on. */
  on?: boolean | "mixed";
  act(): void;
}

// A designed vehicle has too many forms for one heap of buttons.
const GROUPS: Record<string, string> = {
  drop: "Lay",
  screen: "Screen",
  project: "Screen",
};

export function actionsFor(match: Match, desk: Desk): Action[] {
  const vehicle = desk.selection.units.some((unit) => match.typeOf(unit)?.looks_like);
  const forms = desk.offers
    .filter(({ form }) => !soleSetting(form, "reactions"))
    .map((offer) => formAction(desk, offer, vehicle ? groupOf(offer) : undefined));
  const look = {
    id: "look",
    kind: "look",
    label: "Look",
    text: "Show what can be seen from any place. It gives no order.",
    key: forms.some(({ key }) => key === "l") ? "" : "l",
    held: desk.lookout !== null,
    act: () => desk.toggleLook(),
  };
  return [...forms, look];
}

function groupOf({ form }: Offer): string | undefined {
  return soleSetting(form, "switch") ? "Switch" : GROUPS[form.kind];
}

function formAction(desk: Desk, offer: Offer, group: string | undefined): Action {
  const { id, form, units } = offer;
  const { kind, title, text, key } = form;
  const action = { id, kind, label: title, text, key, group };
  const atOnce = (label: string, fill?: Parameters<Desk["give"]>[2]) => () => {
    desk.give(offer, label, fill);
    if (!desk.draft?.form.deployment) desk.putDown();
  };
  const toggle = soleSetting(form, "switch");
  if (toggle) {
    const on = !units.every((unit) => shown(unit, toggle));
    const label = `${title} ${on ? "on" : "off"}`;
    const act = atOnce(label, () => ({ [toggle.name]: on }));
    if (!group) return { ...action, label, act };
    return { ...action, act, on: !on || (units.some((unit) => shown(unit, toggle)) && "mixed") };
  }
  if (form.blanks.length === 0) return { ...action, act: atOnce(title) };
  const held = desk.draft?.offer.id === id;
  return { ...action, held, act: () => (held ? desk.putDown() : desk.take(offer)) };
}
