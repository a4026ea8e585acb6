/** A scene's symbols as they stand at this instant of the turn. */

import type { Knowledge } from "../match/knowledge";
import type { BattleEvent, Point } from "../wire";
import type { Layers } from "./layers";
import { Layout, type Placed } from "./layout";
import { piecesOf } from "./pieces";
import type { Scene, Truth } from "./scene";
import { between, clamp, gap, type Pixel, type View } from "./view";

/** How far through a turn its shells land. */
export const LANDING = 0.65;
const REACH_PX = 17;
const SMALL_MAP_PX = 440;

export class Picture {
  readonly now: Layout;
  readonly before: Layout | undefined;
  private readonly turn: number;
  private readonly fresh: Set<BattleEvent>;
  private readonly from: Knowledge | undefined;
  private readonly true: boolean;

  constructor(
    public scene: Scene,
    { scale, width, height }: View,
    layers: Layers,
  ) {
    const landmarks = scene.briefing.objectives.flatMap(({ x, y, radius, name }) => [
      { x: x * scale, y: -y * scale, width: 16, height: 16 },
      { x: x * scale, y: -(y + radius) * scale - 9, width: 8 * name.length + 4, height: 14 },
    ]);
    const small = Math.min(width, height) < SMALL_MAP_PX;
    const manner = { names: layers.has("names"), small, landmarks };
    const lay = (knowledge: Knowledge, truth?: Truth) => {
      const pieces = piecesOf(scene, knowledge, truth).filter(
        ({ faint, contact }) => !faint || contact?.wrecked || layers.has("ghosts"),
      );
      return new Layout(pieces, scale, manner);
    };
    const { knowledge, motion, truth } = scene;
    this.now = lay(knowledge, truth);
    this.before = motion && lay(motion.before, truth && (motion.truthBefore ?? truth));
    this.turn = knowledge.turn;
    this.fresh = new Set(motion?.events);
    this.from = motion?.before;
    this.true = Boolean(truth);
  }

  get progress(): number {
    return this.scene.motion?.progress ?? 1;
  }

  /** Moves on to a later instant of the same turn, which needs no new layout; or says it cannot. */
  advance(scene: Scene): boolean {
    const same =
      scene.motion !== undefined &&
      scene.motion.before === this.from &&
      scene.knowledge.turn === this.turn &&
      Boolean(scene.truth) === this.true;
    if (same) this.scene = scene;
    return same;
  }

  /** How far something that starts at `start` of the turn has come, from 0 to 1. */
  since(start: number): number {
    return clamp((this.progress - start) / (1 - start));
  }

  /** The same for an event, which is over unless it belongs to the turn in progress. */
  arrival(event: BattleEvent, start: number): number {
    return this.fresh.has(event) ? this.since(start) : 1;
  }

  truePlace(piece: Placed): Point {
    const was = this.before?.pieces.get(piece.key);
    return was ? between(was.at, piece.at, this.progress) : piece.at;
  }

  /** The true place of an own unit or a contact, by its key. */
  find(key: string): Point | undefined {
    const piece = this.now.pieces.get(key) ?? this.before?.pieces.get(key);
    return piece && this.truePlace(piece);
  }

  drawnPlace(piece: Placed, scale: number): Point {
    const { x, y } = this.truePlace(piece);
    const was = this.before?.pieces.get(piece.key) ?? piece;
    const offset = between(was.offset, piece.offset, this.progress);
    return { x: x + offset.x / scale, y: y - offset.y / scale };
  }

  symbolPlace(key: string, scale: number): Point | undefined {
    const piece = this.now.pieces.get(key);
    return piece && this.drawnPlace(piece.under ?? piece, scale);
  }

  /** The symbols at a pixel, nearest first; then what is stacked there, or truly stands there. */
  under(pixel: Pixel, view: View): Placed[] {
    const hits: [cost: number, piece: Placed][] = [];
    for (const piece of this.now.pieces.values()) {
      const symbol = gap(pixel, view.toPixel(this.drawnPlace(piece.under ?? piece, view.scale)));
      const place = gap(pixel, view.toPixel(this.truePlace(piece)));
      const hidden = piece.under || piece.faint ? REACH_PX : 0;
      if (symbol <= REACH_PX) hits.push([symbol + hidden, piece]);
      else if (place <= REACH_PX / 2) hits.push([place + REACH_PX, piece]);
    }
    return hits.sort((a, b) => a[0] - b[0]).map(([, piece]) => piece);
  }
}
