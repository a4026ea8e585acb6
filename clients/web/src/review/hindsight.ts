/** The replay's own marks on the map: what a side missed or ordered, and the moment of a story. */

import { INK, type Pen } from "../map/pen";
import type { Hand, Pointed } from "../map/scene";
import { unitGlyph } from "../map/symbols";
import { isAboard } from "../match/states";
import type { Contact, Unit } from "../protocol.gen";
import type { Signal } from "../signal";
import type { Archive, Casualty } from "./archive";
import { drawFigment } from "./deeds";
import { apart } from "./discovery";
import { givenBy } from "./given";
import type { Projector } from "./projector";

export interface Missed {
  side: number;
  unit: Unit;
  /** Where it was last thought to be. */
  ghost: Contact | undefined;
}

const REACH_PX = 20;
const NAMED_MISSES = 30;

/** The enemies that the side had no contact on after that turn, or had in the wrong place. */
export function missedBy(archive: Archive, viewer: number, turn: number): Missed[] {
  const { contacts } = archive.side(viewer).at(turn);
  const latest = new Map<string, Contact>();
  for (const [, found, side, , id, , unitSide, unit] of archive.findings) {
    const contact = side === viewer && found <= turn && contacts.get(id);
    const key = `${unitSide} ${unit}`;
    if (contact && latest.get(key)?.last_turn !== null) latest.set(key, contact);
  }
  const marks = (contact: Contact, unit: Unit) => apart(contact, unit) <= 2 * contact.error[0];
  // An older record does not say whose each contact was.
  const guess = (unit: Unit) => [...contacts.values()].find((contact) => marks(contact, unit));
  return archive.truthAt(turn, viewer).forces.flatMap(({ side, units }) =>
    units
      .filter((unit) => !isAboard(unit, archive.briefing))
      .map((unit) => ({
        side,
        unit,
        ghost: archive.findings.length ? latest.get(`${side} ${unit.id}`) : guess(unit),
      }))
      .filter(({ ghost, unit }) => !ghost || (ghost.last_turn !== null && !marks(ghost, unit))),
  );
}

export class Hindsight implements Hand {
  readonly changed: Signal;
  readonly aiming = false;
  private missed: { key: string; units: Missed[] } | null = null;

  constructor(
    private readonly projector: Projector,
    private readonly open: (casualty: Casualty) => void,
  ) {
    this.changed = projector.head.turned;
  }

  /** A tap where a unit fell opens its story. */
  tap({ point, camera }: Pointed): void {
    const { archive, head } = this.projector;
    const fallen = archive.casualties.findLast(
      ({ turn, place }) =>
        point && turn <= head.turn && apart(place, point) * camera.scale < REACH_PX,
    );
    if (fallen) this.open(fallen);
  }

  hover(): void {}

  draw(pen: Pen): void {
    const { view, missed, ordering, step, head } = this.projector;
    if (view !== null && missed) this.drawMissed(pen, view);
    if (view === null || missed) this.drawPlanted(pen);
    if (ordering && !head.playing) this.drawOrders(pen);
    if (step?.turn !== head.turn) return;
    if (step.from) pen.line([step.from, step.place], { stroke: INK.black, dash: [2, 4] });
    for (const place of step.from ? [step.from, step.place] : [step.place]) {
      // Unfilled, or it would pass for an objective and tint the symbol inside.
      pen.ring(place, 38, { stroke: INK.black, strokeWidth: 6 });
      pen.ring(place, 38, { stroke: INK.chosen, strokeWidth: 3.5 });
    }
  }

  private drawPlanted(pen: Pen): void {
    const { archive, head, sides, scene } = this.projector;
    for (const [, turn, side, seems, , type, x, y, until] of archive.planted) {
      if (head.turn < turn || head.turn >= until || !sides.includes(side)) continue;
      const caption = `False, to ${archive.sideName(side)}`;
      drawFigment(pen, archive, { type, x, y }, seems !== scene.side, caption);
    }
  }

  private drawOrders(pen: Pen): void {
    const { archive, match, head, sides } = this.projector;
    const sitting = archive.sittingsAt(head.turn).at(-1);
    if (sitting?.turn !== head.turn) return;
    const given = sides.flatMap((side) => givenBy(archive, match, sitting, side));
    for (const { from, to, firing, undone, refusal } of given) {
      if (!from || !to || undone || refusal !== undefined) continue;
      const style = { stroke: firing ? INK.enemy : INK.black, strokeWidth: 2 };
      pen.line([from, to], { ...style, dash: [7, 5] });
      pen.ring(to, 6, style);
    }
  }

  private drawMissed(pen: Pen, viewer: number): void {
    const { archive, head } = this.projector;
    const key = `${viewer} ${head.turn} ${archive.revision}`;
    if (this.missed?.key !== key)
      this.missed = { key, units: missedBy(archive, viewer, head.turn) };
    const style = { stroke: INK.emission, dash: [4, 3] };
    for (const { side, unit, ghost } of this.missed.units) {
      const before =
        archive
          .side(side)
          .at(head.turn - 1)
          .units.get(unit.id) ?? unit;
      const share = head.progress ?? 1;
      const at = {
        x: before.x + (unit.x - before.x) * share,
        y: before.y + (unit.y - before.y) * share,
      };
      if (ghost) pen.line([ghost, at], style);
      pen.symbol(at, unitGlyph(unit, archive.briefing, true), 0.6);
      pen.ring(at, 17, style);
      if (this.missed.units.length <= NAMED_MISSES)
        pen.caption(at, `${unit.name}, missed`, INK.emission, 26);
    }
  }
}
