/** Standard military symbols (MIL-STD-2525C) for units and contacts. */

import ms from "milsymbol";
import type { Briefing, Contact, Unit } from "../protocol.gen";
import type { Pixel } from "./camera";

export interface Glyph {
  image: HTMLCanvasElement;
  url: string;
  anchor: Pixel;
  width: number;
  height: number;
}

// Function ids by role and by nature. Anything else gets an empty frame.
const FUNCTIONS: Record<string, string> = {
  artillery: "UCF",
  observer: "UCFTF",
  scout: "UCR",
  radar: "UCFTR",
  "gun-vehicle": "UCA",
  person: "UCI",
  vehicle: "EV",
  "firing-position": "UCF",
};
const SHARPNESS = 3;

// The standard dashes blur into a fringe at this size.
ms.setDashArrays("4,4", "26,14", "8,8");

const drawn = new Map<string, Glyph>();

function glyph(affiliation: string, status: string, kind: string, size: number): Glyph {
  const code = `S${affiliation}G${status}${FUNCTIONS[kind] ?? "U"}`.padEnd(15, "-");
  let found = drawn.get(code);
  if (!found) {
    const symbol = new ms.Symbol(code, { size, strokeWidth: 6, simpleStatusModifier: true });
    const image = symbol.asCanvas(SHARPNESS);
    found = { image, url: symbol.toDataURL(), anchor: symbol.getAnchor(), ...symbol.getSize() };
    drawn.set(code, found);
  }
  return found;
}

export function unitGlyph(unit: Unit, briefing: Briefing): Glyph {
  return glyph("F", "P", briefing.types[unit.type]?.role ?? "", 17);
}

/** A frame is dashed unless the contact is in sight, and crossed out when it is wrecked. */
export function contactGlyph(contact: Contact, briefing: Briefing): Glyph {
  const inSight = contact.last_turn === null && ["seen", "identified"].includes(contact.quality);
  const status = contact.wrecked ? "X" : inSight ? "P" : "A";
  const kind = briefing.types[contact.type ?? ""]?.role ?? contact.nature;
  return glyph(kind === "unknown" ? "U" : "H", status, kind, 15);
}
