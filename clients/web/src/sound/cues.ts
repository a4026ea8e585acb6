/** What a turn's events sound like from among the side's own units. */

import { isCrack, isSmallArms } from "../log/log";
import type { Scene } from "../map/scene";
import { directWeapon } from "../map/tracer-marks";
import { DEGREE, type Heard, METRE, type TypeBrief } from "../protocol.gen";
import type { BattleEvent, Point } from "../wire";
import type { Voice } from "./voices";

export interface Cue {
  voice: Voice;
  /** From -1 in the west to 1 in the east. */
  pan: number;
  /** From 0, close by, to 1, at the edge of hearing. */
  remoteness: number;
  /** How far through the turn it comes. */
  at: number;
}

const EARSHOT = 12_000 * METRE;
const BURST_EARSHOT = 4000 * METRE;
const STAGE = 2500 * METRE;
const UNKNOWN_REMOTENESS = 0.65;
const BURSTS_AT = 0.65;
const HEARD: Record<string, Voice | null> = {
  artillery: "gun",
  cannon: "cannon",
  mortar: "mortar",
  "machine-gun": "machine-gun",
  rocket: "rocket",
  aircraft: "aircraft",
  rifle: "rifle",
  suppressed: "suppressed",
  subsonic: "subsonic",
  crack: "crack",
  action: "action",
  impact: "burst",
  tremor: null,
  engine: null,
};

export function cuesOf(events: BattleEvent[], scene: Scene): Cue[] {
  const cues = events.flatMap((event) => cueOf(event, scene) ?? []);
  const audible = cues.filter(
    ({ voice }) => voice === "alarm" || scene.briefing.atmosphere === "air",
  );
  // One sound is reported by many ears, and a salvo is no clearer for being played whole.
  const key = ({ voice, pan, remoteness }: Cue) =>
    `${voice} ${Math.round(pan * 2)} ${remoteness > 0}`;
  return [...new Map(audible.map((cue) => [key(cue), cue])).values()];
}

function cueOf(event: BattleEvent, scene: Scene): Cue | null {
  const units = [...scene.knowledge.units.values()];
  const panOf = ({ x }: Point) => {
    const middle = units.reduce((sum, unit) => sum + unit.x, 0) / units.length || x;
    return Math.tanh((x - middle) / STAGE);
  };
  switch (event[0]) {
    case "shot": {
      const gun = scene.knowledge.units.get(event[1]);
      const voice = voiceOf(scene.briefing.types[gun?.type ?? ""], event[6] ?? 0);
      return voice && { voice, pan: gun ? panOf(gun) : 0, remoteness: 0, at: 0 };
    }
    case "launched": {
      const gun = scene.knowledge.units.get(event[1]);
      return { voice: "rocket", pan: gun ? panOf(gun) : 0, remoteness: 0, at: 0 };
    }
    case "crashed":
      return { voice: "burst", pan: 0, remoteness: 0, at: BURSTS_AT };
    case "missile":
      return event[7] ? { voice: "alarm", pan: 0, remoteness: 0, at: 0 } : null;
    case "track":
      return event[6] ? { voice: "alarm", pan: 0, remoteness: 0, at: 0 } : null;
    case "impact":
    case "lost": {
      // Bullets and beams strike on every turn of a fight, and would drown the rest.
      if (event[0] === "impact" && firesSolid(scene, event[3])) return null;
      const unnoticed = scene.knowledge.events.some((e) => e[0] === "silent" && e[1] === event[1]);
      if (event[0] === "lost" && unnoticed) return null;
      const [x, y] = event[0] === "lost" ? [event[3], event[4]] : [event[1], event[2]];
      const range = Math.min(...units.map((unit) => Math.hypot(unit.x - x, unit.y - y)));
      const remoteness = event[0] === "lost" ? 0 : Math.min(1, range / BURST_EARSHOT);
      return { voice: "burst", pan: panOf({ x, y }), remoteness, at: BURSTS_AT };
    }
    case "heard": {
      const voice = event[6] in HEARD ? HEARD[event[6]] : "gun";
      const pan = isCrack(event) ? 0 : Math.sin(radians(event[4]));
      // What carries only a short way is close whenever it is heard.
      const close = isSmallArms(event) && voice !== "rifle";
      const remoteness = close ? 0 : remotenessOf(event, scene);
      return voice ? { voice, pan, remoteness, at: 0.15 } : null;
    }
    default:
      return null;
  }
}

function firesSolid(scene: Scene, unit: number | null): boolean {
  return scene.knowledge.events.some(
    (event) => event[0] === "shot" && event[1] === unit && directWeapon(scene, event)?.blast === 0,
  );
}

function voiceOf(type: TypeBrief | undefined, mount: number): Voice | null {
  const weapon = type?.weapons[mount];
  if (weapon?.delivery === "bomb" || weapon?.delivery === "charge" || weapon?.disarms) return null;
  if (weapon?.family === "pool") return weapon.silenced ? "suppressed" : "rifle";
  if (weapon?.powered) return weapon.settings.length ? "laser" : null;
  if (weapon?.munitions.includes("bullets")) return "machine-gun";
  if (weapon?.salvo || weapon?.munitions.includes("napalm")) return "rocket";
  return type?.role === "artillery" ? "gun" : type?.role === "mortar" ? "mortar" : "cannon";
}

/** A bearing has no range, unless the side has placed a gun along it. */
function remotenessOf([, , x, y, bearing, error]: Heard, { knowledge }: Scene): number {
  for (const contact of knowledge.contacts.values()) {
    const [east, north] = [contact.x - x, contact.y - y];
    const along = Math.cos(Math.atan2(east, north) - radians(bearing)) >= Math.cos(radians(error));
    if (along && contact.nature === "firing-position") {
      return Math.min(1, 0.25 + Math.hypot(east, north) / EARSHOT);
    }
  }
  return UNKNOWN_REMOTENESS;
}

function radians(bearing: number): number {
  return (bearing / DEGREE / 180) * Math.PI;
}
