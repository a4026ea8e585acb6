/** What the server says about whatever is chosen: when plans end, and which guns reach a contact. */

import type { Match } from "../match/match";
import type { Contact, Unit } from "../protocol.gen";
import type { Signal } from "../signal";
import { MOST_ASKED } from "./batches";
import { Enquiry } from "./enquiry";
import { type Candidate, shortlist } from "./shortlist";

const WEIGHT = 3;

type Plans = Pick<Unit, "id" | "plan" | "stance">[];

export class Advice {
  private contact: Contact | undefined;
  private readonly times: Enquiry<{ plans: Plans; turn: number }, [Plans, number[][]]>;
  private readonly guns: Enquiry<{ contact: Contact; revision: number }, [number, Candidate[]]>;

  constructor(
    private readonly match: Match,
    changed: Signal,
  ) {
    this.times = new Enquiry(
      async ({ plans }) => {
        const units = plans.map(({ id }) => id);
        return [plans, (await match.connection.ask({ type: "timetable", units })).ends];
      },
      changed,
      () => WEIGHT,
    );
    this.guns = new Enquiry(
      async ({ contact }) => [contact.id, await shortlist(match, contact)],
      changed,
      () => WEIGHT,
    );
  }

  /** Undefined until the server has answered for this contact. */
  get candidates(): Candidate[] | undefined {
    const [contact, candidates] = this.guns.answer ?? [];
    return contact === this.contact?.id ? candidates : undefined;
  }

  /** The turn on which each step of the unit's plan ends, as far as is known. */
  endsOf({ id, plan }: Unit): number[] {
    const [plans = [], ends = []] = this.times.answer ?? [];
    const index = plans.findIndex((asked) => asked.id === id);
    return JSON.stringify(plans[index]?.plan) === JSON.stringify(plan) ? (ends[index] ?? []) : [];
  }

  follow(units: Unit[], contact: Contact | undefined, revision: number): void {
    const busy = units.filter(({ plan }) => plan.length).slice(0, MOST_ASKED);
    const plans = busy.map(({ id, plan, stance }) => ({ id, plan, stance }));
    this.times.want(plans.length ? { plans, turn: this.match.knowledge.turn } : null);
    this.contact = contact;
    this.guns.want(contact ? { contact, revision } : null);
  }
}
