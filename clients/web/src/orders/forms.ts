/** The server's forms, as the chosen units offer them. */

import type { Match } from "../match/match";
import { mountTasks } from "../match/words";
import type { Blank, Form, Unit } from "../protocol.gen";
import type { Order } from "../wire";

/** A form, and those of the chosen units that take it. */
export interface Offer {
  id: string;
  form: Form;
  units: Unit[];
  /** Each unit's own, by its id: two designs lay mines from different mounts. */
  forms: Map<number, Form>;
}

export type Fields = Record<string, unknown>;

const INPUTS: Blank["input"][] = [
  "place",
  "switch",
  "length",
  "count",
  "choice",
  "unit",
  "mission",
  "reactions",
];

export function commands(match: Match, unit: Unit): boolean {
  return match.commanding && unit.seat === match.seat;
}

/** The forms that this seat can fill in for the unit now. */
export function formsFor(match: Match, unit: Unit): Form[] {
  if (!commands(match, unit)) return [];
  return (match.typeOf(unit)?.forms ?? []).filter(
    ({ deployment, blanks }) =>
      (match.deploying || !deployment) &&
      blanks.every(({ input, optional }) => optional || INPUTS.includes(input)),
  );
}

/** Every form that any of the units has. Where two want one key, the first keeps it. */
export function offersFor(match: Match, units: Unit[]): Offer[] {
  const offers = new Map<string, Offer>();
  for (const unit of units) {
    const forms = formsFor(match, unit);
    for (const form of forms) {
      const twin = forms.filter(({ title }) => title === form.title).indexOf(form);
      const title = twin ? `${form.title} ${twin + 1}` : form.title;
      const id = `${form.kind} ${title}`;
      const key = [...offers.values()].some((other) => other.form.key === form.key) ? "" : form.key;
      const offer: Offer = offers.get(id) ?? {
        id,
        form: { ...form, title, key },
        units: [],
        forms: new Map(),
      };
      offer.units.push(unit);
      offer.forms.set(unit.id, form);
      offers.set(id, offer);
    }
  }
  return [...offers.values()];
}

export function takes({ blanks }: Form, input: Blank["input"]): boolean {
  return blanks.some((blank) => blank.input === input);
}

/** Whether the form is finished on the map. */
export function isAimed(form: Form): boolean {
  return takes(form, "place") || takes(form, "mission");
}

/** The form's only blank, if it is of this input and the unit shows its value. */
export function soleSetting({ blanks }: Form, input: Blank["input"]): Blank | undefined {
  const [blank] = blanks;
  return blanks.length === 1 && blank?.input === input && blank.shows ? blank : undefined;
}

export function shown(unit: Unit, { shows = "", matches }: Blank): unknown {
  const value = (unit as unknown as Fields)[shows];
  return matches === undefined ? value : [value].flat().includes(matches);
}

/** The server judges what comes of this, so a kind that the page has never met needs no type. */
export function orderFrom(form: Form, unit: Unit, fields: Fields, then = false): Order {
  const queued = form.queues && then ? { then } : {};
  return { kind: form.kind, unit: unit.id, ...fields, ...queued, ...form.fixed } as Order;
}

export function formOf({ form, forms }: Offer, unit: Unit): Form {
  return forms.get(unit.id) ?? form;
}

export function ownUnits(match: Match): Unit[] {
  return [...match.knowledge.units.values()].filter((unit) => commands(match, unit));
}

export function firesMissions(match: Match, unit: Unit): boolean {
  return formsFor(match, unit).some((form) => takes(form, "mission"));
}

/** It could have a plan, and has none. */
export function isIdle(match: Match, unit: Unit): boolean {
  const free = unit.plan.length + mountTasks(unit).length === 0 && unit.towed_by === null;
  return free && formsFor(match, unit).some(({ queues }) => queues);
}
