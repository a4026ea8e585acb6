/** Standard military symbols (MIL-STD-2525C) for units and contacts. */

import { letterair, letterequipment, letterground, letterspace, ms } from "milsymbol/parts";
import { inSight } from "../match/knowledge";
import { looksCivilian, natureOf } from "../match/words";
import type { Briefing, Contact, Unit } from "../protocol.gen";
import { ON_PAPER, sharpness } from "./ink";
import type { Sprite } from "./lettering";
import { silhouettes } from "./silhouettes";

export interface Glyph extends Sprite {
  url: string;
  /** For a small map. */
  readonly small: Sprite;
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
  soldier: "UCI",
  sniper: "UCIL",
  sapper: "UCE",
  "sound-post": "UCFTS",
  "seismic-post": "UUMRS",
  "remote-sensor": "UUMRSS",
  cycle: "UCRL",
  car: "UCRVA",
  transport: "UST",
  explorer: "UCAW",
  bunker: "UB",
  minefield: "EXM",
  emitter: "ESR",
  person: "UCI",
  vehicle: "EV",
  "firing-position": "UCF",
};
// What flies has its own dimension, and so its own frame.
const ALOFT: Record<string, [dimension: string, id: string]> = {
  drone: ["A", "MFQ"],
  helicopter: ["A", "MH"],
  aircraft: ["A", "MF"],
  satellite: ["P", "S"],
  ship: ["P", ""],
  fighter: ["P", "VF"],
  escort: ["P", "VE"],
  capital: ["P", "VC"],
  "space-mine": ["P", "VM"],
  flash: ["P", "VX"],
};

export const SMALL = 0.75;
/** Fills for what is only heard, and for what a team-mate commands. */
export const [HOLLOW, MATE] = ["#fff", "#d3ded8"];

// The build drops the ground icons that these sets do not use: see vite.config.ts.
ms.addIcons([letterspace, letterair, letterground, letterequipment, silhouettes]);
// The standard dashes blur into a fringe at this size.
ms.setDashArrays("4,4", "15,21", "8,8");

const drawn = new Map<string, Glyph>();

/** `standing` is the affiliation and the status, as the standard codes them. */
export function glyph(standing: string, kind: string, z = 0, fill = ""): Glyph {
  const [dimension, id] = ALOFT[kind] ?? (z > 0 ? ["A", ""] : ["G", FUNCTIONS[kind] ?? "U"]);
  const code = `S${standing[0]}${dimension}${standing[1]}${id}`.padEnd(15, "-");
  const key = `${code}${fill}${sharpness()}`;
  let found = drawn.get(key);
  if (!found) {
    const size = standing[0] === "F" ? 18 : 17;
    const style = {
      strokeWidth: 6,
      simpleStatusModifier: true,
      ...(fill && { fillColor: fill }),
    };
    const sprite = (share: number) => {
      const halo = { outlineWidth: 6, outlineColor: ON_PAPER.paper };
      const symbol = new ms.Symbol(code, { ...style, ...halo, size: share * size });
      return {
        image: symbol.asCanvas(sharpness()),
        anchor: symbol.getAnchor(),
        ...symbol.getSize(),
      };
    };
    const url = new ms.Symbol(code, { ...style, size }).toDataURL();
    found = { ...sprite(1), small: sprite(SMALL), url };
    drawn.set(key, found);
  }
  return found;
}

/** A damaged unit's frame is struck through. */
export function unitGlyph(unit: Unit, briefing: Briefing, hostile = false, mate = false): Glyph {
  const type = briefing.types[unit.type];
  const status = unit.structure < (type?.structure ?? 0) ? "D" : "P";
  return glyph((hostile ? "H" : "F") + status, type?.role ?? "", unit.z, mate ? MATE : "");
}

/**
 * A frame is dashed unless in sight, white if only heard, neutral if it looks civilian, and crossed
 * out when wrecked.
 */
export function contactGlyph(contact: Contact, briefing: Briefing): Glyph {
  const status = contact.wrecked ? "X" : inSight(contact) ? "P" : "A";
  const kind = briefing.types[contact.type ?? ""]?.role ?? natureOf(contact, briefing);
  const affiliation = kind === "unknown" ? "U" : looksCivilian(contact, briefing) ? "N" : "H";
  const vague = kind === "firing-position" ? "flash" : "ship";
  const drawnAs = briefing.space && !ALOFT[kind] ? vague : kind;
  return glyph(affiliation + status, drawnAs, contact.z, contact.quality === "heard" ? HOLLOW : "");
}
