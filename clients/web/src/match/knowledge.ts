/** What the side knows: a snapshot, kept current by frames. */

import type {
  Contact,
  Frame,
  Scar,
  Shot,
  Snapshot,
  Standing,
  Step,
  Track,
  Unit,
} from "../protocol.gen";

export class Knowledge {
  turn: number;
  score: number;
  defeated: boolean;
  scars: Scar[];
  flying: (Shot | Track)[];
  readonly units: Map<number, Unit>;
  readonly contacts: Map<number, Contact>;

  constructor(snapshot: Snapshot) {
    this.turn = snapshot.turn;
    this.score = snapshot.score;
    this.defeated = snapshot.defeated;
    this.scars = snapshot.scars;
    this.flying = snapshot.flying;
    this.units = new Map(snapshot.units.map((unit) => [unit.id, unit]));
    this.contacts = new Map(snapshot.contacts.map((contact) => [contact.id, contact]));
  }

  apply(frame: Frame): void {
    const { turn } = frame;
    this.turn = turn;
    this.score = frame.score ?? this.score;
    this.defeated = frame.defeated ?? this.defeated;
    update(this.units, frame.units, frame.moves, frame.lost);
    update(this.contacts, frame.contacts, frame.shifts, frame.forgotten);
    const scars = [...this.scars, ...(frame.scars ?? [])];
    this.scars = scars.filter(([, , , until]) => until === null || until > turn);
    const shells = (frame.events ?? []).filter((e) => e[0] === "shot" || e[0] === "track");
    this.flying = [...this.flying, ...shells].filter((shell) => impactTurn(shell) > turn);
  }

  /** Shows the effect of acknowledged orders without waiting for the next frame. */
  stand(standings: Standing[]): void {
    for (const standing of standings) {
      const unit = this.units.get(standing.id);
      if (unit) Object.assign(unit, standing);
    }
  }

  /** Turns since the contact was last sensed; 0 while sensors hold it. */
  age(contact: Contact): number {
    return this.turn - (contact.last_turn ?? this.turn);
  }
}

export function inSight({ last_turn, quality }: Contact): boolean {
  return last_turn === null && ["seen", "identified"].includes(quality);
}

export function impactTurn(shell: Shot | Track): number {
  return shell[0] === "shot" ? shell[4] : shell[5];
}

function update<T extends Unit | Contact>(
  known: Map<number, T>,
  changes: Record<string, unknown>[] = [],
  steps: Step[] = [],
  gone: number[] = [],
): void {
  for (const change of changes) {
    const id = change.id as number;
    known.set(id, { ...known.get(id), ...change } as T);
  }
  for (const [id, x, y, z] of steps) {
    const mover = known.get(id);
    if (mover) Object.assign(mover, { x, y, z });
  }
  for (const id of gone) known.delete(id);
}
