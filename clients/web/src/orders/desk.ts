/** Where orders are written: the chosen units, the forms that they offer, and the tool in hand. */

import type { Match } from "../match/match";
import type { Contact, Unit } from "../protocol.gen";
import { Signal } from "../signal";
import { Advice } from "./advice";
import { Courier } from "./courier";
import { Draft } from "./draft";
import { type Fields, formOf, type Offer, offersFor, orderFrom, takes } from "./forms";
import { Lookout } from "./lookout";
import type { Aim } from "./places";
import { Selection } from "./selection";

export class Desk {
  readonly changed = new Signal();
  readonly selection: Selection;
  readonly courier: Courier;
  readonly advice: Advice;
  offers: Offer[] = [];
  draft: Draft | null = null;
  lookout: Lookout | null = null;
  /** Whether orders join the end of the chosen units' plans. */
  then = false;
  /** Rises whenever the match changes, so that the lists know when to read it again. */
  revision = 0;
  /** A contact that was picked with no gun in hand. */
  private contactId: number | null = null;
  private window: number;

  constructor(private readonly match: Match) {
    this.window = match.window;
    this.selection = new Selection(match, () => this.chosen());
    this.courier = new Courier(match, this.changed);
    this.advice = new Advice(match, this.changed);
    match.changed.listen(() => this.follow());
  }

  /** The first of the chosen units. */
  get unit(): Unit | undefined {
    return this.selection.units[0];
  }

  /** The contact being aimed at, or being found a gun for. */
  get contact(): Contact | undefined {
    const aimed = this.draft?.pinned ? this.draft.aim?.contact : undefined;
    return this.match.knowledge.contacts.get(aimed ?? this.contactId ?? -1);
  }

  /** The kind of order in hand, or `look`. */
  get tool(): string | null {
    return this.lookout ? "look" : (this.draft?.form.kind ?? null);
  }

  /** Whether a target has been picked. */
  get pinned(): boolean {
    return this.draft?.pinned ?? this.contactId !== null;
  }

  get fireOffer(): Offer | undefined {
    return this.offers.find(({ form }) => takes(form, "mission"));
  }

  get moveOffer(): Offer | undefined {
    return this.offers.find(({ form }) => form.kind === "move");
  }

  select(unit: Unit | null): void {
    this.selection.set(unit ? [unit] : []);
  }

  take(offer?: Offer, then = this.then): void {
    this.draft = offer ? new Draft(this.match, this.changed, offer, then) : null;
    if (offer && !offer.form.deployment) this.selection.several = false;
    this.lookout = null;
    this.contactId = null;
    this.then = then;
    this.refresh();
  }

  putDown(): void {
    this.take(undefined, false);
  }

  queue(then: boolean): void {
    this.then = then;
    this.draft?.queue(then);
    this.changed.emit();
  }

  toggleLook(): void {
    const looking = this.lookout;
    this.putDown();
    if (!looking) this.lookout = new Lookout(this.match, this.changed, this.unit);
    this.changed.emit();
  }

  /** Uses the tool at a place. `more` keeps a form that queues in hand for another waypoint. */
  point(aim: Aim, more = false): void {
    const { draft } = this;
    this.lookout?.lookFrom(aim);
    if (draft?.firing) draft.pin(aim);
    else if (draft) {
      draft.aimAt(aim);
      const waypoint = more && draft.form.queues;
      void this.commit(waypoint || draft.form.deployment ? null : () => this.putDown());
      // Set before the answer comes, so that a quick second click is a waypoint too.
      if (waypoint) this.queue(true);
      draft.aimAt(null);
    }
  }

  /** Aims the chosen guns at a contact. If none is chosen, asks which could hit it. */
  target({ id, x, y }: Contact): void {
    if (this.fireOffer) {
      if (!this.draft?.firing) this.take(this.fireOffer);
      this.point({ x, y, contact: id });
    } else if (this.match.commanding) {
      this.select(null);
      this.contactId = id;
      this.refresh();
    }
  }

  /** Gives the form in hand. `after` follows if an order stands and the player has not moved on. */
  async commit(after: (() => void) | null = () => this.putDown()): Promise<void> {
    const { draft } = this;
    if (!draft) return;
    const given = await this.courier.give(draft.form.title, draft.finished());
    if (given && this.draft === draft) after?.();
  }

  /** Gives a form that needs no filling in, or whose blanks follow from each unit. */
  give(offer: Offer, title: string, fill: (unit: Unit) => Fields = () => ({})): void {
    const orders = offer.units.map((unit) =>
      orderFrom(formOf(offer, unit), unit, fill(unit), this.then),
    );
    void this.courier.give(title, orders);
  }

  /** Puts the tool down too, so that the next window does not open on a stray order. */
  toggleReady(): void {
    const { match, courier } = this;
    const { window, ready } = match;
    this.putDown();
    void courier.done.then(() => {
      courier.notice = "";
      if (window === match.window) void match.setReady(!ready);
    });
  }

  /** A target stays while the player tries other guns on it. A unit starts with deploying. */
  private chosen(): void {
    const { draft, contact } = this;
    const joined = draft?.units.some((gun) => this.selection.has(gun));
    this.offers = offersFor(this.match, this.selection.units);
    if (
      draft?.firing &&
      (draft.pinned || joined) &&
      this.offers.some(({ id }) => id === draft.offer.id)
    ) {
      if (!joined)
        Object.assign(draft.mission, { munition: null, method: "indirect", spread: null });
      this.refresh();
    } else if (contact && this.fireOffer) {
      this.take(this.fireOffer);
      this.target(contact);
    } else {
      const deploy = this.offers.find(({ form }) => form.deployment && takes(form, "place"));
      this.take(deploy, false);
    }
  }

  private follow(): void {
    this.revision++;
    if (this.window !== this.match.window) {
      this.window = this.match.window;
      this.courier.openWindow();
      const { unit } = this.lookout ?? {};
      if (unit && !this.match.knowledge.units.has(unit.id)) this.lookout = null;
      this.lookout?.lookFrom();
    }
    this.refresh();
  }

  /** The units can be lost, and a form can stop being offered. */
  private refresh(): void {
    const { units } = this.selection;
    this.offers = offersFor(this.match, units);
    const offer = this.offers.find(({ id }) => id === this.draft?.offer.id);
    if (offer) this.draft?.follow(offer);
    else this.draft = null;
    if (!this.contact) this.contactId = null;
    this.advice.follow(units, this.draft ? undefined : this.contact, this.revision);
    this.changed.emit();
  }
}
