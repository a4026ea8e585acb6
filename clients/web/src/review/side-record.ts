/** What one side knew on every turn of a match. */

import { Knowledge } from "../match/knowledge";
import type { Frame, Unit } from "../protocol.gen";
import type { BattleEvent } from "../wire";

// Keeping every turn of a large battle would take gigabytes, so most are worked out when wanted.
const KEYFRAME_TURNS = 16;
const KEPT_TURNS = 48;

export interface Launch {
  turn: number;
  unit: number;
  mount: number;
  rounds: number;
}

export class SideRecord {
  /** By turn. */
  readonly frames: Frame[] = [];
  /** Every unit that the side ever had, as it first stood. */
  readonly roster = new Map<number, Unit>();
  /** By missile. */
  readonly launches = new Map<number, Launch>();
  latest = new Knowledge();
  /** The latest turn with what has been done since, which only the referee is told. */
  private amended: Knowledge | null = null;
  private readonly keyframes: Knowledge[] = [];
  private readonly lately = new Map<number, Knowledge>();

  add(frame: Frame): void {
    if (frame.turn !== this.frames.length) throw new Error("A turn is missing.");
    this.frames.push(frame);
    this.amended = null;
    this.latest = this.latest.after(frame);
    if (frame.turn % KEYFRAME_TURNS === 0) this.keyframes.push(this.latest);
    for (const event of frame.events ?? []) {
      if (event[0] !== "launched") continue;
      const [, unit, mount, missile, , , rounds = 1] = event;
      this.launches.set(missile, { turn: frame.turn, unit, mount, rounds });
    }
    for (const { id } of frame.units ?? []) {
      const unit = this.latest.units.get(id as number);
      if (unit && !this.roster.has(unit.id)) this.roster.set(unit.id, unit);
    }
  }

  amend(present: Knowledge): void {
    const { events, launches } = this.latest;
    this.amended = Object.assign(present, { events, launches });
  }

  /** The knowledge after that turn. */
  at(wanted: number): Knowledge {
    const turn = Math.max(0, wanted);
    if (this.amended && turn >= this.latest.turn) return this.amended;
    const frame = this.frames[turn];
    if (!frame) return this.latest;
    const ready = this.keyframes[turn / KEYFRAME_TURNS] ?? this.lately.get(turn);
    if (ready) return ready;
    const knowledge = this.at(turn - 1).after(frame);
    this.lately.set(turn, knowledge);
    if (this.lately.size > KEPT_TURNS) this.lately.delete(this.lately.keys().next().value ?? turn);
    return knowledge;
  }

  /** The unit on that turn, even if it was lost in it. */
  unitAt(id: number, turn: number): Unit | undefined {
    return this.at(turn).units.get(id) ?? this.at(turn - 1).units.get(id);
  }

  events(from: number, to = from): BattleEvent[] {
    return this.frames.slice(from, to + 1).flatMap(({ events = [] }) => events);
  }

  name(unit: number): string {
    return this.roster.get(unit)?.name ?? "A unit";
  }
}
