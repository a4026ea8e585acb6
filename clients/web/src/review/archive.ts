/** A match's past: each side's frames, joined with the facts that none of them knew. */

import type { TrueShell, Truth } from "../map/scene";
import { type Knowledge, learnTypes } from "../match/knowledge";
import type {
  Briefing,
  Finding,
  Flown,
  Frame,
  PastCommand,
  PastWindow,
  Planted,
  Scar,
  TypeBrief,
  Unit,
  WeaponBrief,
} from "../protocol.gen";
import type { Fact, Point } from "../wire";
import { originOf } from "./origins";
import { SideRecord } from "./side-record";

export interface Round extends TrueShell {
  unit: number;
  aim: Point;
  contact: number | null;
  /** When a missile was launched or a mine was laid. For the rest it is `turn`. */
  sent: number;
  weapon: WeaponBrief | undefined;
  /** The missiles that flew as one. */
  count: number;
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
  /** If its side did not know at once: when and `how` it found out, if it ever did. */
  unnoticed?: { until?: number; how?: string };
}

/** A window while it was open for orders, which the sides gave on what they knew after `turn`. */
export interface Sitting {
  window: number;
  turn: number;
  commands: PastCommand[];
  cut: boolean;
}

export class Archive {
  readonly sides: SideRecord[];
  readonly sittings: Sitting[] = [];
  /** These are all in the order in which they happened. */
  readonly rounds: Round[] = [];
  readonly casualties: Casualty[] = [];
  readonly findings: Finding[] = [];
  readonly planted: Planted[] = [];
  readonly scars: { turn: number; scar: Scar; cleared?: number }[] = [];
  /** Rises with every change. */
  revision = 0;
  private readonly flights: Flown[] = [];

  constructor(readonly briefing: Briefing) {
    this.sides = briefing.sides.map(() => new SideRecord());
  }

  get lastTurn(): number {
    return this.side(0).latest.turn;
  }

  side(side: number): SideRecord {
    return this.sides[side] as SideRecord;
  }

  typeOf(side: number, unit: number): TypeBrief | undefined {
    return this.briefing.types[this.side(side).roster.get(unit)?.type ?? ""];
  }

  sideName(side: number): string {
    return this.briefing.sides[side]?.name ?? "Another side";
  }

  whose(side: number): string {
    const name = this.sideName(side);
    return name.endsWith("s") ? `${name}'` : `${name}'s`;
  }

  /** The first turn of that turn's window. */
  windowStart(turn: number): number {
    return turn && turn - ((turn - 1) % this.briefing.window_turns);
  }

  /** The latest to have opened by then. Turn 0 has two, since deployment takes no time. */
  sittingsAt(turn: number): Sitting[] {
    const opened = this.sittings.filter((sitting) => sitting.turn <= turn);
    return turn === 0 ? opened : opened.slice(-1);
  }

  add({ frames, facts, commands, cut = false }: PastWindow): void {
    this.revision++;
    this.sittings.push({ window: this.sittings.length, turn: this.lastTurn, commands, cut });
    for (const [side, own] of frames.entries()) {
      for (const frame of own) {
        learnTypes(this.briefing, frame);
        this.side(side).add(frame);
      }
    }
    for (const fact of facts) this.learn(fact);
    for (const [side, own] of frames.entries()) {
      for (const frame of own) this.mourn(side, frame);
      this.clear(own);
    }
    this.casualties.sort((a, b) => a.turn - b.turn || a.side - b.side);
  }

  /** Shows the last turn as things stand now, until the next window is added. */
  amend(present: Knowledge[]): void {
    this.revision++;
    for (const [side, knowledge] of present.entries()) this.side(side).amend(knowledge);
  }

  /** A unit that was killed unawares walks on in its side's frames, but not here. */
  living(side: number, turn: number): Unit[] {
    const dead = new Set(
      this.casualties.filter((c) => c.side === side && c.turn <= turn).map(({ unit }) => unit),
    );
    return [...this.side(side).at(turn).units.values()].filter(({ id }) => !dead.has(id));
  }

  /** All that `side` would have seen with the fog lifted. */
  truthAt(turn: number, side: number): Truth {
    const start = this.windowStart(turn);
    return {
      forces: this.sides.flatMap((_, other) =>
        other === side ? [] : { side: other, units: this.living(other, turn) },
      ),
      shells: this.rounds.filter((round) => round.turn <= turn && round.impactTurn >= start),
      missiles: this.flights
        .filter((flight) => flight[1] === turn)
        .map((flight) => this.leg(flight)),
    };
  }

  /** Whether what was found was a referee's false contact. */
  isFalse([, , side, , , , , unit]: Finding): boolean {
    return this.planted.some((planted) => planted[2] === side && planted[4] === unit);
  }

  scarsAt(turn: number): Scar[] {
    return this.scars
      .filter((mark) => mark.turn <= turn && (mark.scar[3] ?? Number.POSITIVE_INFINITY) > turn)
      .filter(({ cleared = Number.POSITIVE_INFINITY }) => cleared > turn)
      .map(({ scar }) => scar);
  }

  private leg([, turn, side, number, x, y, , heading]: Flown): Truth["missiles"][number] {
    const last = this.flights.find((f) => f[1] === turn - 1 && f[2] === side && f[3] === number);
    const launch = this.side(side).launches.get(number);
    const launcher = this.side(side).unitAt(launch?.unit ?? -1, turn);
    const from = last ? { x: last[4], y: last[5] } : (launcher ?? { x, y });
    return { side, from, to: { x, y }, heading, rounds: launch?.rounds ?? 1 };
  }

  /** A side's own word of its losses, which is all that an older record has. */
  private mourn(side: number, { turn, events = [] }: Frame): void {
    for (const event of events.filter((each) => each[0] === "lost")) {
      const [, unit, name, x, y] = event;
      const known = this.casualties.findLast((each) => each.side === side && each.unit === unit);
      const how = events.filter((e) => e[0] === "silent").find((e) => e[1] === unit)?.[2];
      if (!known) this.casualties.push({ side, unit, name, turn, place: { x, y } });
      else if (known.turn < turn) known.unnoticed = { until: turn, how };
      else Object.assign(known, { name, place: { x, y }, unnoticed: undefined });
    }
  }

  /** Only a side that saw a barrage fall knows its shape. */
  private areaOf(turn: number, { x, y }: Point): number[] | undefined {
    const events = this.sides.flatMap((record) => record.events(turn));
    const seen = events.filter((e) => e[0] === "barrage").find((e) => e[1] === x && e[2] === y);
    return seen && [seen[3], seen[4], seen[5]];
  }

  /** Only the sides' own events say that a mine has gone, and several sides may see it go. */
  private clear(frames: Frame[]): void {
    for (const { turn, events = [] } of frames) {
      const taken = new Set<unknown>();
      for (const [, ...scar] of events.filter((event) => event[0] === "cleared")) {
        const mark = this.scars.find(
          (each) =>
            `${each.scar}` === `${scar}` && (each.cleared ?? turn) === turn && !taken.has(each),
        );
        if (mark) taken.add(Object.assign(mark, { cleared: turn }));
      }
    }
  }

  private learn(fact: Fact): void {
    switch (fact[0]) {
      case "shell": {
        const [, turn, side, unit, x, y, impactTurn, contact, delivery] = fact;
        const known = { side, unit, turn, impactTurn, to: { x, y }, contact, downed: false };
        const origin = originOf(this, known, delivery);
        const wide = origin.what === "mine" || origin.weapon?.volley === "barrage";
        this.rounds.push({
          ...known,
          ...origin,
          area: wide ? this.areaOf(turn, known.to) : undefined,
        });
        break;
      }
      case "flown":
        this.flights.push(fact);
        break;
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
      case "planted":
        this.planted.push(fact);
        break;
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
        const record = this.side(side);
        const fell = record.unitAt(unit, turn) ?? { x: 0, y: 0 };
        const place = { x: fell.x, y: fell.y };
        const name = record.name(unit);
        this.casualties.push({ side, unit, name, turn, place, cause, round, unnoticed: {} });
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
