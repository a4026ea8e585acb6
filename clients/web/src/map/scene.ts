/** What the map draws, and what acts on it. The map knows nothing of sockets, orders or replays. */

import type { Knowledge } from "../match/knowledge";
import type { Briefing, Contact, Coverage, Unit } from "../protocol.gen";
import type { Signal } from "../signal";
import type { BattleEvent, Point } from "../wire";
import type { Camera, Pixel } from "./camera";
import type { Pen } from "./pen";

/** One moment of a battle, through one side's eyes. */
export interface Scene {
  briefing: Briefing;
  side: number;
  /** Names the team-mate who commands a unit, if the viewer has team-mates. */
  mateOf?: ((unit: Unit) => string | undefined) | undefined;
  deploying: boolean;
  /** After the turn on show. */
  knowledge: Knowledge;
  /** The events that stay on the map: those of the window, up to and including this turn. */
  recent: BattleEvent[];
  /** Absent where it is not known, and then no ground is shaded. */
  coverage?: Coverage | undefined;
  /** Present while the turn is being played out. */
  motion?: Motion | undefined;
  /** Present when the viewer may see it, and asks to. It is drawn instead of the contacts. */
  truth?: Truth | undefined;
}

export interface Motion {
  /** The knowledge, and any truth, before the turn. */
  before: Knowledge;
  truthBefore?: Truth | undefined;
  /** From 0 to 1. */
  progress: number;
  /** This turn's alone. */
  events: BattleEvent[];
}

export interface Truth {
  /** Every other side's units. The scene's own are in its knowledge. */
  forces: { side: number; units: Unit[] }[];
  /** Every side's rounds that have left by this turn, and had not landed before its window. */
  shells: TrueShell[];
  /** Every side's guided missiles that are in the air, and how each flew in this turn. */
  missiles: { side: number; from: Point; to: Point; heading: number; rounds: number }[];
}

export interface TrueShell {
  side: number;
  from: Point;
  to: Point;
  turn: number;
  impactTurn: number;
  downed: boolean;
  /** The last four have no flight from `from`. `tools` are a sapper's, on a minefield. */
  what: "shell" | "shot" | "bullet" | "beam" | "bomb" | "missile" | "mine" | "charge" | "tools";
  /** The heading, width and length of a barrage, if any side saw it fall. */
  area?: number[] | undefined;
}

/** `changed` can fire on every animation frame. */
export interface Show {
  readonly changed: Signal;
  readonly scene: Scene;
}

/** Where the mouse, a finger or the keyboard's cursor is. `point` is null off the map. */
export interface Pointed {
  pixel: Pixel;
  point: Point | null;
  camera: Camera;
  /**
   * The symbols under the pointer, nearest first. In a crowd a symbol is drawn beside its true
   * place, so pick by these. Wrecks are among the contacts.
   */
  units: Unit[];
  contacts: Contact[];
  /** The same units, and in the truth other sides' too, which alone have a `side`. */
  everyone: { side: number | undefined; unit: Unit }[];
  /** Shift, Ctrl or Cmd was held: add to what there is. */
  shift: boolean;
  /** A right click, or a long press. */
  secondary: boolean;
}

/** Whatever answers the pointer, and draws over the scene. */
export interface Hand {
  readonly changed: Signal;
  /** Whether a tap would use a tool, rather than pick something. */
  readonly aiming: boolean;
  tap(pointed: Pointed): void;
  hover(pointed: Pointed | null): void;
  /** A rectangle was dragged out with Shift held. */
  box?(southWest: Point, northEast: Point): void;
  draw(pen: Pen): void;
}
