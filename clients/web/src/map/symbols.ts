/** Standard military symbols (MIL-STD-2525C) for units and contacts. */

import ms from "milsymbol";
import { inSight } from "../match/knowledge";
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
  mortar: "UCFM",
  rockets: "UCFR",
  "anti-tank": "UCAA",
  "anti-air": "UCDG",
  "point-defence": "UCD",
  tractor: "UST",
  infantry: "UCI",
  "sound-post": "UCFTS",
  "seismic-post": "UUMRS",
  "remote-sensor": "UUMRSS",
  emitter: "ESR",
  person: "UCI",
  vehicle: "EV",
  "firing-position": "UCF",
};
// What flies has its own dimension, and so its own frame.
const ALOFT: Record<string, [dimension: string, id: string]> = {
  drone: ["A", "MFQ"],
  satellite: ["P", "S"],
};
const SHARPNESS = 3;

// The standard dashes blur into a fringe at this size.
ms.setDashArrays("4,4", "26,14", "8,8");

const drawn = new Map<string, Glyph>();

function glyph(affiliation: string, status: string, kind: string, z: number, size: number): Glyph {
  const [dimension, id] = ALOFT[kind] ?? (z > 0 ? ["A", ""] : ["G", FUNCTIONS[kind] ?? "U"]);
  const code = `S${affiliation}${dimension}${status}${id}`.padEnd(15, "-");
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
  return glyph("F", "P", briefing.types[unit.type]?.role ?? "", unit.z, 17);
}

/** A frame is dashed unless the contact is in sight, and crossed out when it is wrecked. */
export function contactGlyph(contact: Contact, briefing: Briefing): Glyph {
  const status = contact.wrecked ? "X" : inSight(contact) ? "P" : "A";
  const kind = briefing.types[contact.type ?? ""]?.role ?? contact.nature;
  return glyph(kind === "unknown" ? "U" : "H", status, kind, contact.z, 15);
}
