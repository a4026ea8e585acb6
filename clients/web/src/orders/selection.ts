/** The units that the player has chosen, in the order of choosing. */

import type { Match } from "../match/match";
import type { Unit } from "../protocol.gen";
import { commands, ownUnits } from "./forms";

export class Selection {
  /** For a finger, which has no Shift: each unit picked joins the rest, or leaves them. */
  several = false;
  private ids = new Set<number>();

  constructor(
    private readonly match: Match,
    private readonly onChange: () => void,
  ) {}

  get units(): Unit[] {
    return [...this.ids].flatMap((id) => this.match.knowledge.units.get(id) ?? []);
  }

  has({ id }: Unit): boolean {
    return this.ids.has(id);
  }

  /** A team-mate's unit can be looked at alone, but joins no group. */
  set(units: Unit[]): void {
    const kept = units.length > 1 ? units.filter((unit) => commands(this.match, unit)) : units;
    this.ids = new Set(kept.map(({ id }) => id));
    this.onChange();
  }

  pick(unit: Unit, adding: boolean): void {
    if (!adding && !this.several) this.set([unit]);
    else if (this.has(unit)) this.set(this.units.filter(({ id }) => id !== unit.id));
    else this.set([...this.units, unit]);
  }

  /** Adds every unit from the last one chosen to this one, as they stand in the list. */
  extendTo(unit: Unit): void {
    const all = this.match.forces;
    const ends = [all.indexOf(this.units.at(-1) ?? unit), all.indexOf(unit)];
    this.set([...this.units, ...all.slice(Math.min(...ends), Math.max(...ends) + 1)]);
  }

  /** Every own unit of a type that is among the chosen. */
  get kin(): Unit[] {
    const types = new Set(this.units.map(({ type }) => type));
    return ownUnits(this.match).filter(({ type }) => types.has(type));
  }

  takeKin(): void {
    this.set([...this.units, ...this.kin]);
  }

  /** The next own unit down the list, or up it, that passes a test. The list wraps round. */
  neighbour(way: 1 | -1, wanted: (unit: Unit) => boolean = () => true): Unit | undefined {
    const all = way > 0 ? ownUnits(this.match) : ownUnits(this.match).reverse();
    const after = all.indexOf(this.units.at(-1) as Unit) + 1;
    return [...all.slice(after), ...all.slice(0, after)].find(wanted);
  }

  setSeveral(on: boolean): void {
    this.several = on;
    this.onChange();
  }
}
