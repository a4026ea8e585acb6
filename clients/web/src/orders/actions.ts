/** What each order button says and does. */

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
  act(): void;
}

export function actionsFor(desk: Desk): Action[] {
  const forms = desk.offers
    .filter(({ form }) => !soleSetting(form, "reactions"))
    .map((offer) => formAction(desk, offer));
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

function formAction(desk: Desk, offer: Offer): Action {
  const { id, form, units } = offer;
  const { kind, title, text, key } = form;
  const action = { id, kind, label: title, text, key };
  const atOnce = (label: string, fill?: Parameters<Desk["give"]>[2]) => () => {
    desk.give(offer, label, fill);
    if (!desk.draft?.form.deployment) desk.putDown();
  };
  const toggle = soleSetting(form, "switch");
  if (toggle) {
    const on = !units.every((unit) => shown(unit, toggle));
    const label = `${title} ${on ? "on" : "off"}`;
    return { ...action, label, act: atOnce(label, () => ({ [toggle.name]: on })) };
  }
  if (form.blanks.length === 0) return { ...action, act: atOnce(title) };
  const held = desk.draft?.offer.id === id;
  return { ...action, held, act: () => (held ? desk.putDown() : desk.take(offer)) };
}
