/** The sensor picture: bearings, contacts, shell tracks and seen impacts. */

import { isBearing, isGunfire } from "../log/log";
import { contactLabel, distance, KILOMETRE } from "../match/words";
import { type Contact, DEGREE, type Emission, type Heard, type Track } from "../protocol.gen";
import { INK, type Pen, wash } from "./pen";
import type { Scene } from "./scene";
import { contactGlyph } from "./symbols";

// A ghost is half faded after this many turns. Guns move once they have fired.
const HALF_LIFE = 20;
const FIRING_POSITION_HALF_LIFE = 10;
const FAINTEST = 0.15;
const SHARP_BEARING = 4 * DEGREE;

export function drawBearings(pen: Pen, scene: Scene): void {
  for (const event of distinct(scene.recent.filter(isBearing))) {
    const [kind, , x, y, bearing, error] = event;
    const minor = kind === "heard" && !isGunfire(event);
    const colour = kind === "emission" ? INK.emission : minor ? INK.black : INK.sound;
    // Sharp bearings run far enough to cross; vague ones would only cover the map.
    const sharp = error <= SHARP_BEARING && !minor;
    const reach = (sharp ? 10 : minor ? 0.9 : 3) * KILOMETRE;
    pen.wedge({ x, y }, bearing, error, reach, colour, sharp ? 0.36 : 0.16);
  }
}

/** A listener hears the same thing turn after turn; the latest bearing stands for them all. */
function distinct(bearings: (Heard | Emission)[]): (Heard | Emission)[] {
  const kept: (Heard | Emission)[] = [];
  for (const event of bearings.toReversed()) {
    const repeat = kept.some((other) => {
      const apart = Math.abs(other[4] - event[4]);
      const close = Math.min(apart, 360 * DEGREE - apart) <= 1.5 * event[5];
      return close && other[1] === event[1] && other[6] === event[6];
    });
    if (!repeat) kept.push(event);
  }
  return kept;
}

/** How strongly a contact is drawn, from 1 while sensors hold it. */
export function freshness(scene: Scene, contact: Contact): number {
  if (contact.wrecked) return 0.45;
  if (contact.last_turn === null) return 1;
  const halfLife = contact.nature === "firing-position" ? FIRING_POSITION_HALF_LIFE : HALF_LIFE;
  return Math.max(FAINTEST, 0.95 * 0.5 ** (scene.knowledge.age(contact) / halfLife));
}

export function drawContacts(pen: Pen, scene: Scene): void {
  const contacts = [...scene.knowledge.contacts.values()];
  for (const contact of contacts.sort((a, b) => freshness(scene, a) - freshness(scene, b))) {
    const opacity = freshness(scene, contact);
    pen.symbol(contact, contactGlyph(contact, scene.briefing), opacity);
    if (contact.wrecked || opacity < 2 * FAINTEST) continue;
    const fill = wash(INK.enemy, 0.08);
    pen.ellipse(contact, contact.error, { stroke: INK.enemy, strokeWidth: 1, fill, opacity });
    pen.label(contact, contactLabel(contact.id), INK.enemy, 19, opacity);
    if (contact.z > 0) pen.label(contact, distance(contact.z), INK.enemy, -22, opacity);
  }
}

export function drawShellfire(pen: Pen, scene: Scene): void {
  const { flying } = scene.knowledge;
  const airborne = flying.filter((shell) => shell[0] === "track");
  for (const event of scene.recent) {
    if (event[0] === "impact") {
      const [, x, y, unit] = event;
      const stroke = unit === null ? INK.enemy : INK.own;
      pen.burst({ x, y }, 8, { fill: INK.chosen, stroke, strokeWidth: 1 });
    } else if (event[0] === "track" && event[5] <= scene.knowledge.turn) {
      drawTrack(pen, scene, event, false);
    }
  }
  for (const track of airborne) drawTrack(pen, scene, track, true);
}

function drawTrack(pen: Pen, scene: Scene, track: Track, airborne: boolean): void {
  const [, contact, x, y, error, impactTurn, alarm] = track;
  const origin = scene.knowledge.contacts.get(contact);
  const impact = { x, y };
  const stroke = INK.enemy;
  if (origin) {
    pen.arrow(
      [origin, impact],
      airborne ? { stroke, strokeWidth: 2.5 } : { stroke, dash: [8, 4], opacity: 0.8 },
    );
  }
  pen.circle(impact, error, { stroke, strokeWidth: 1, fill: wash(stroke, 0.15) });
  if (alarm) pen.ring(impact, 22, { stroke, strokeWidth: airborne ? 4 : 2 });
  if (airborne)
    pen.label(impact, `${alarm ? "INCOMING" : "lands"} turn ${impactTurn}`, stroke, -32);
}
