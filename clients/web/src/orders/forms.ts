/** The server's forms, as the chosen units offer them. */

import type { Match } from "../match/match";
import type { Blank, Form, Unit } from "../protocol.gen";
import type { Order } from "../wire";

/** A form, and those of the chosen units that take it. */
export interface Offer {
  id: string;
  form: Form;
  units: Unit[];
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
    for (const form of formsFor(match, unit)) {
      const id = JSON.stringify([form.kind, form.fixed]);
      const known = offers.get(id);
      if (known) known.units.push(unit);
      else {
        const taken = [...offers.values()].some((other) => other.form.key === form.key);
        offers.set(id, { id, form: taken ? { ...form, key: "" } : form, units: [unit] });
      }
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

export function shown(unit: Unit, { shows = "" }: Blank): unknown {
  return (unit as unknown as Fields)[shows];
}

/** The server judges what comes of this, so a kind that the page has never met needs no type. */
export function orderFrom(form: Form, unit: Unit, fields: Fields, then = false): Order {
  const queued = form.queues && then ? { then } : {};
  return { kind: form.kind, unit: unit.id, ...fields, ...queued, ...form.fixed } as Order;
}

export function ownUnits(match: Match): Unit[] {
  return [...match.knowledge.units.values()].filter((unit) => commands(match, unit));
}

export function firesMissions(match: Match, unit: Unit): boolean {
  return formsFor(match, unit).some((form) => takes(form, "mission"));
}

/** It could have a plan, and has none. */
export function isIdle(match: Match, unit: Unit): boolean {
  const free = unit.plan.length === 0 && unit.towed_by === null;
  return free && formsFor(match, unit).some(({ queues }) => queues);
}
