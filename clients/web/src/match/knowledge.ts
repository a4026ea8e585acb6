/** What the side knows: a snapshot, with the frames since. */

import type {
  Briefing,
  Contact,
  Frame,
  Launched,
  Scar,
  Shot,
  Snapshot,
  Standing,
  Step,
  Track,
  Unit,
} from "../protocol.gen";
import type { BattleEvent } from "../wire";

const NOTHING: Snapshot = {
  turn: 0,
  units: [],
  contacts: [],
  scars: [],
  flying: [],
  score: 0,
  defeated: false,
};

/** It never changes. A later turn's shares with it whatever that turn left alone. */
export class Knowledge {
  readonly turn: number;
  readonly score: number;
  readonly defeated: boolean;
  readonly scars: Scar[];
  readonly flying: (Shot | Track)[];
  readonly units: Map<number, Unit>;
  readonly contacts: Map<number, Contact>;
  /** This turn's, which alone say where missiles are. A snapshot has none. */
  readonly events: BattleEvent[] = [];
  /** Of the own missiles that were in the air during this turn. A snapshot has none. */
  readonly launches: Launched[] = [];

  constructor(snapshot = NOTHING) {
    this.turn = snapshot.turn;
    this.score = snapshot.score;
    this.defeated = snapshot.defeated;
    this.scars = snapshot.scars;
    this.flying = snapshot.flying;
    this.units = new Map(snapshot.units.map((unit) => [unit.id, unit]));
    this.contacts = new Map(snapshot.contacts.map((contact) => [contact.id, contact]));
  }

  after(frame: Frame): Knowledge {
    const { turn, events = [] } = frame;
    const scars = uncleared([...this.scars, ...(frame.scars ?? [])], events);
    const shells = events.filter((e) => e[0] === "shot" || e[0] === "track");
    const flies = ([, , , missile]: Launched) =>
      !this.events.some((e) => e[0] === "spent" && e[1] === missile);
    return this.with({
      turn,
      events,
      launches: [...this.launches.filter(flies), ...events.filter((e) => e[0] === "launched")],
      score: frame.score ?? this.score,
      defeated: frame.defeated ?? this.defeated,
      units: updated(this.units, frame.units, frame.moves, frame.lost),
      contacts: updated(this.contacts, frame.contacts, frame.shifts, frame.forgotten),
      scars: scars.filter(([, , , until]) => until === null || until > turn),
      flying: [...this.flying, ...shells].filter((shell) => impactTurn(shell) > turn),
    });
  }

  /** Shows the effect of acknowledged orders without waiting for the next frame. */
  standing(standings: Standing[]): Knowledge {
    const changes = standings.filter(({ id }) => this.units.has(id)).map((each) => ({ ...each }));
    return this.with({ units: updated(this.units, changes) });
  }

  /** Gives a snapshot back its turn's events, so that a reload loses no missile in the air. */
  witnessing(events: BattleEvent[]): Knowledge {
    return this.with({ events });
  }

  /** Turns since the contact was last sensed; 0 while sensors hold it. */
  age(contact: Contact): number {
    return this.turn - (contact.last_turn ?? this.turn);
  }

  private with(changes: Partial<Knowledge>): Knowledge {
    return Object.assign(new Knowledge(), this, changes);
  }
}

/** A side's own designs are secret, so they come with its knowledge and not with the briefing. */
export function learnTypes(briefing: Briefing, { types }: Snapshot | Frame): void {
  Object.assign(briefing.types, types);
}

/** Several mines can lie in one place, and each `cleared` event takes only one. */
export function uncleared(scars: Scar[], events: BattleEvent[]): Scar[] {
  return events.reduce((left, [kind, ...scar]) => {
    const index = kind === "cleared" ? left.findIndex((each) => `${each}` === `${scar}`) : -1;
    return index < 0 ? left : left.toSpliced(index, 1);
  }, scars);
}

export function inSight({ last_turn, quality }: Contact): boolean {
  return last_turn === null && ["seen", "identified"].includes(quality);
}

export function impactTurn(shell: Shot | Track): number {
  return shell[0] === "shot" ? shell[4] : shell[5];
}

function updated<T extends Unit | Contact>(
  before: Map<number, T>,
  changes: Record<string, unknown>[] = [],
  steps: Step[] = [],
  gone: number[] = [],
): Map<number, T> {
  if (changes.length + steps.length + gone.length === 0) return before;
  const known = new Map(before);
  for (const change of changes) {
    const id = change.id as number;
    known.set(id, { ...known.get(id), ...change } as T);
  }
  for (const [id, dx, dy] of steps) {
    const mover = known.get(id);
    if (mover) known.set(id, { ...mover, x: mover.x + dx, y: mover.y + dy });
  }
  for (const id of gone) known.delete(id);
  return known;
}
