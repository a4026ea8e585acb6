/** The last turns of a live match, kept so that they can be played again. */

import type { Knowledge } from "../match/knowledge";
import type { Coverage, Frame } from "../protocol.gen";
import type { BattleEvent } from "../wire";

export interface Moment {
  knowledge: Knowledge;
  /** This turn's events. */
  events: BattleEvent[];
  /** Its window's, up to and including this turn. */
  recent: BattleEvent[];
  coverage?: Coverage | undefined;
}

const KEPT_TURNS = 60;

export class History {
  /** One for each turn, oldest first. */
  private moments: Moment[];

  constructor(knowledge: Knowledge) {
    this.moments = [{ knowledge, events: [], recent: [] }];
  }

  get present(): Moment {
    return this.moments.at(-1) as Moment;
  }

  get first(): number {
    return this.last - this.moments.length + 1;
  }

  get last(): number {
    return this.present.knowledge.turn;
  }

  at(turn: number): Moment {
    return this.moments[Math.max(0, turn - this.first)] ?? this.present;
  }

  /** Adds a window. */
  extend(frames: Frame[]): void {
    let recent: BattleEvent[] = [];
    for (const frame of frames) {
      const { knowledge, coverage } = this.present;
      const { events = [] } = frame;
      recent = [...recent, ...events];
      // Deployment takes no time.
      if (frame.turn === knowledge.turn) this.moments.pop();
      this.moments.push({ knowledge: knowledge.after(frame), events, recent, coverage });
    }
    this.moments = this.moments.slice(-KEPT_TURNS - 1);
  }

  /** Missed windows can be played only if they follow on from the turns that are kept. */
  resume(knowledge: Knowledge, missed: Frame[][], followsOn: boolean): void {
    if (followsOn) {
      for (const frames of missed) this.extend(frames);
      this.present.knowledge = knowledge.witnessing(this.present.events);
    } else {
      const recent = (missed.at(-1) ?? []).flatMap(({ events = [] }) => events);
      const last = missed.at(-1)?.at(-1)?.events ?? [];
      this.moments = [{ knowledge: knowledge.witnessing(last), events: [], recent }];
    }
  }

  /** It stands for later turns too, until theirs comes. */
  cover(coverage: Coverage): void {
    for (const moment of this.moments) {
      if (moment.knowledge.turn >= coverage.turn) moment.coverage = coverage;
    }
  }
}
