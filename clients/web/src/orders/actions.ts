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
  /** For one of a row's alternatives: whether it is the one that stands. */
  picked?: boolean;
  act(): void;
}

// A designed vehicle or a soldier has too many forms for one heap of buttons.
const GROUPS: Record<string, string> = {
  drop: "Lay",
  screen: "Screen",
  project: "Screen",
  refit: "Weapon",
};
const HANDLING = ["sights", "one-handed", "low-gas", "repeater"];

export function actionsFor(match: Match, desk: Desk): Action[] {
  const types = desk.selection.units.map((unit) => match.typeOf(unit));
  const many = types.some((type) => type?.looks_like || type?.soldier || type?.ship);
  const forms = desk.offers
    .filter(({ form }) => !soleSetting(form, "reactions"))
    .flatMap((offer) =>
      offer.form.kind === "posture"
        ? alternatives(desk, offer)
        : formAction(desk, offer, many ? groupOf(offer) : undefined),
    );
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
  if (HANDLING.includes(String(form.fixed.device))) return "Weapon";
  return soleSetting(form, "switch") ? "Switch" : GROUPS[form.kind];
}

/** A button for each choice of the form's one blank. The form's key steps through them. */
function alternatives(desk: Desk, offer: Offer): Action[] {
  const { id, form, units } = offer;
  const blank = soleSetting(form, "choice");
  if (!blank?.choices) return [];
  const { choices, name } = blank;
  const now = choices.findIndex(({ value }) => units.every((unit) => shown(unit, blank) === value));
  return choices.map(({ value, title }, index) => ({
    id: `${id} ${value}`,
    kind: form.kind,
    label: title,
    text: form.text,
    key: index === (now + 1) % choices.length ? form.key : "",
    group: form.title,
    picked: index === now,
    act: () => desk.give(offer, title, () => ({ [name]: value })),
  }));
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
