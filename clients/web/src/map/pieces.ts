/** Everything in a scene that has a symbol, and what is written beside it. */

import type { Knowledge } from "../match/knowledge";
import { hiding } from "../match/ships";
import { ailments, guise, isAboard, loadOf, pose } from "../match/states";
import { contactLabel, evidence, height, looksCivilian } from "../match/words";
import type { Briefing, Contact, Unit } from "../protocol.gen";
import type { Point } from "../wire";
import { INK } from "./ink";
import type { Scene, Truth } from "./scene";
import { contactGlyph, type Glyph, unitGlyph } from "./symbols";

export interface Piece {
  key: string;
  at: Point;
  glyph: Glyph;
  colour: string;
  opacity: number;
  name: string;
  note: string;
  /** A wreck or an old ghost, which moves nothing aside. */
  faint?: boolean;
  unit?: Unit;
  contact?: Contact;
  /** The side of a true unit that is not the scene's own. */
  side?: number;
}

// A ghost is half faded after this many turns. Guns move once they have fired.
const HALF_LIFE = 20;
const FIRING_POSITION_HALF_LIFE = 10;
// A ship crosses a kilometre in a turn, so its ghost dates this many times faster.
const SPACE_HASTE = 5;
const FAINTEST = 0.2;
const OLD = 0.4;

/** How strongly a contact is drawn, from 1 while sensors hold it. */
export function freshness(knowledge: Knowledge, contact: Contact, space: boolean): number {
  if (contact.wrecked) return 0.45;
  if (contact.last_turn === null) return 1;
  if (contact.nature === "minefield") return 0.8; // it cannot have moved
  const halfLife = contact.nature === "firing-position" ? FIRING_POSITION_HALF_LIFE : HALF_LIFE;
  return Math.max(
    FAINTEST,
    0.95 * 0.5 ** ((knowledge.age(contact) * (space ? SPACE_HASTE : 1)) / halfLife),
  );
}

/** Those with the best claim to their true place come first. */
export function piecesOf(
  { briefing, mateOf }: Scene,
  knowledge: Knowledge,
  truth?: Truth,
): Piece[] {
  const ofUnit = (unit: Unit, side?: number): Piece => ({
    key: side === undefined ? `unit ${unit.id}` : `side ${side} unit ${unit.id}`,
    at: unit,
    glyph: unitGlyph(unit, briefing, side !== undefined),
    colour: side === undefined ? INK.own : INK.enemy,
    opacity: 1,
    name: unit.name,
    note: unitNote(unit, knowledge, briefing, side === undefined),
    unit,
    side,
  });
  const ofOwn = (unit: Unit): Piece => {
    const [piece, mate] = [ofUnit(unit), mateOf?.(unit)];
    if (!mate) return piece;
    const note = [`${mate}’s`, piece.note].filter(Boolean).join(", ");
    return { ...piece, glyph: unitGlyph(unit, briefing, false, true), colour: INK.mate, note };
  };
  const ofContact = (contact: Contact): Piece => {
    const opacity = freshness(knowledge, contact, briefing.space);
    return {
      key: `contact ${contact.id}`,
      at: contact,
      glyph: contactGlyph(contact, briefing),
      colour: INK.enemy,
      opacity,
      name: contactLabel(contact.id),
      note: contactNote(contact, knowledge.age(contact), briefing),
      faint: contact.wrecked || opacity < OLD,
      contact,
    };
  };
  const outside = (unit: Unit) => !isAboard(unit, briefing);
  const enemy = truth
    ? truth.forces.flatMap(({ side, units }) =>
        units.filter(outside).map((unit) => ofUnit(unit, side)),
      )
    : [...knowledge.contacts.values()].map(ofContact).sort((a, b) => b.opacity - a.opacity);
  const own = [...knowledge.units.values()].filter(outside).map(ofOwn);
  const theirs = ({ colour }: Piece) => Number(colour === INK.mate);
  return [...own.sort((a, b) => theirs(a) - theirs(b)), ...enemy];
}

function unitNote(unit: Unit, knowledge: Knowledge, briefing: Briefing, own: boolean): string {
  const load = own && briefing.types[unit.type]?.carries ? loadOf(unit, knowledge) : [];
  const riders = load.filter((other) => isAboard(other, briefing)).length;
  return [
    ...ailments(unit, knowledge).map(([name]) => name),
    pose(unit),
    unit.towed_by !== null && "on tow",
    guise(unit, briefing),
    riders > 0 && `${riders} aboard`,
    hiding(unit),
    unit.fuse?.[2] === false && "not armed",
    unit.z > 0 && height(unit, briefing),
  ]
    .filter(Boolean)
    .join(", ");
}

function contactNote(contact: Contact, age: number, briefing: Briefing): string {
  const title = briefing.types[contact.type ?? ""]?.title;
  const what = (!contact.rounds && title) || evidence(contact, briefing);
  const up = contact.z > 0 && height(contact, briefing);
  const civilian = !contact.wrecked && looksCivilian(contact, briefing);
  return [civilian ? "looks civilian" : what, up, age && `${age} ago`].filter(Boolean).join(", ");
}
