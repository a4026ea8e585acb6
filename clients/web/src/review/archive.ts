/** A finished match: each side's frames, joined with the facts that none of them knew. */

import type { TrueShell, Truth } from "../map/scene";
import { learnTypes } from "../match/knowledge";
import type { Briefing, Finding, PastWindow, Scar } from "../protocol.gen";
import type { Fact, Point } from "../wire";
import { SideRecord } from "./side-record";

export interface Round extends TrueShell {
  unit: number;
  aim: Point;
  contact: number | null;
}

export interface Casualty {
  side: number;
  unit: number;
  name: string;
  turn: number;
  place: Point;
  /** An older record has neither. */
  cause?: string;
  round?: Round | undefined;
}

export class Archive {
  readonly sides: SideRecord[];
  /** These are all in the order in which they happened. */
  readonly rounds: Round[] = [];
  readonly casualties: Casualty[] = [];
  readonly findings: Finding[] = [];
  readonly scars: { turn: number; scar: Scar }[] = [];

  constructor(readonly briefing: Briefing) {
    this.sides = briefing.sides.map(() => new SideRecord());
  }

  get lastTurn(): number {
    return this.side(0).latest.turn;
  }

  side(side: number): SideRecord {
    return this.sides[side] as SideRecord;
  }

  sideName(side: number): string {
    return this.briefing.sides[side]?.name ?? "Another side";
  }

  /** The first turn of that turn's window. */
  windowStart(turn: number): number {
    return turn && turn - ((turn - 1) % this.briefing.window_turns);
  }

  add({ frames, facts }: PastWindow): void {
    for (const [side, own] of frames.entries()) {
      for (const frame of own) {
        learnTypes(this.briefing, frame);
        this.side(side).add(frame);
        for (const event of frame.events ?? []) {
          if (event[0] !== "lost") continue;
          const [, unit, name, x, y] = event;
          this.casualties.push({ side, unit, name, turn: frame.turn, place: { x, y } });
        }
      }
    }
    this.casualties.sort((a, b) => a.turn - b.turn);
    for (const fact of facts) this.learn(fact);
  }

  /** All that `side` would have seen with the fog lifted. */
  truthAt(turn: number, side: number): Truth {
    const start = this.windowStart(turn);
    return {
      forces: this.sides.flatMap((record, other) =>
        other === side ? [] : { side: other, units: [...record.at(turn).units.values()] },
      ),
      shells: this.rounds.filter((round) => round.turn <= turn && round.impactTurn >= start),
    };
  }

  scarsAt(turn: number): Scar[] {
    return this.scars
      .filter((mark) => mark.turn <= turn && (mark.scar[3] ?? Number.POSITIVE_INFINITY) > turn)
      .map(({ scar }) => scar);
  }

  private learn(fact: Fact): void {
    switch (fact[0]) {
      case "shell": {
        const [, turn, side, unit, x, y, impactTurn, contact] = fact;
        const [record, to] = [this.side(side), { x, y }];
        const gun = record.unitAt(unit, turn) ?? to;
        const shots = record.events(turn).filter((event) => event[0] === "shot");
        const shot = shots.find((each) => each[1] === unit);
        const [from, aim] = [{ x: gun.x, y: gun.y }, shot ? { x: shot[2], y: shot[3] } : to];
        this.rounds.push({ side, unit, turn, impactTurn, from, aim, to, contact, downed: false });
        break;
      }
      case "downed": {
        const [, turn, x, y] = fact;
        const round = this.landing(turn, x, y, () => true);
        if (round) round.downed = true;
        break;
      }
      case "marked": {
        const [, turn, ...scar] = fact;
        this.scars.push({ turn, scar });
        break;
      }
      case "finding":
        this.findings.push(fact);
        break;
      case "loss": {
        const [, turn, side, unit, cause, blame] = fact;
        const [gunSide, gun, x, y] = blame ?? [];
        const round = this.landing(
          turn,
          x,
          y,
          (each) => each.side === gunSide && each.unit === gun,
        );
        const lost = this.casualties.findLast((each) => each.side === side && each.unit === unit);
        if (lost) Object.assign(lost, { cause, round });
      }
    }
  }

  private landing(turn: number, x = -1, y = -1, fits: (round: Round) => boolean) {
    return this.rounds.findLast(
      (round) =>
        round.impactTurn === turn &&
        round.to.x === x &&
        round.to.y === y &&
        !round.downed &&
        fits(round),
    );
  }
}
