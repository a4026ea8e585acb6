/**
 * Finds room for symbols and their labels at one scale. A symbol whose place is taken stands
 * beside it, and one that finds no room there joins a stack.
 */

import { CIRCLE, INK } from "./ink";
import { lettering, type Sprite } from "./lettering";
import type { Piece } from "./pieces";
import { type Plot, Space } from "./space";
import { SMALL } from "./symbols";
import type { Pixel } from "./view";

export interface Placed extends Piece {
  sprite: Sprite;
  /** From the true place to the symbol. */
  offset: Pixel;
  /** The symbol that stands for this one. */
  under?: Placed | undefined;
  /** How many this one stands for, besides itself. */
  stacked: number;
  labels: (Pixel & { sprite: Sprite })[];
}

export interface Manner {
  names: boolean;
  small: boolean;
  /** What only a symbol in its true place may cover. */
  landmarks: Plot[];
}

const [WIDTH_PX, HEIGHT_PX] = [30, 26];
const STEPS_PX = [21, 34, 48, 64, 82];
// With more than this many to move, leaders would only tangle, so stacks form sooner.
const THRONG = 60;
const LINE_PX = 12;
const TURNS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map((twelfths) => (twelfths * CIRCLE) / 12);

export class Layout {
  readonly pieces = new Map<string, Placed>();
  /** In pixels east and south of the map's origin, so that panning changes nothing. */
  readonly space = new Space<Plot & { piece?: Placed }>();
  private readonly landmarks = new Space();
  private readonly size: number;

  constructor(
    pieces: Piece[],
    readonly scale: number,
    { names, small, landmarks }: Manner,
  ) {
    this.size = small ? SMALL : 1;
    const all = pieces.map((piece): Placed => {
      const sprite = small ? piece.glyph.small : piece.glyph;
      return { ...piece, sprite, offset: { x: 0, y: 0 }, stacked: 0, labels: [] };
    });
    for (const piece of all) this.pieces.set(piece.key, piece);
    const strong = all.filter(({ faint }) => !faint);
    // Every symbol that can have its true place gets it before any is moved.
    const crowded = strong.filter((piece) => !this.stand(piece, 0, 0));
    const shown = () => strong.filter(({ under }) => !under);
    for (const plot of landmarks) this.landmarks.take(plot);
    for (const piece of crowded) this.moveAside(piece, crowded.length > THRONG ? 1 : 3);
    if (!names) return;
    for (const piece of shown()) this.name(piece);
    for (const piece of shown()) this.annotate(piece);
  }

  private plot({ at, offset }: Placed): Plot {
    const [x, y] = [at.x * this.scale + offset.x, offset.y - at.y * this.scale];
    return { x, y, width: this.size * WIDTH_PX, height: this.size * HEIGHT_PX };
  }

  private claim(plot: Plot & { piece?: Placed }): boolean {
    const free = !this.space.blocker(plot) && !this.landmarks.blocker(plot);
    if (free) this.space.take(plot);
    return free;
  }

  private stand(piece: Placed, x: number, y: number): boolean {
    piece.offset = { x, y };
    return this.claim(Object.assign(this.plot(piece), { piece }));
  }

  private moveAside(piece: Placed, steps: number): void {
    const home = this.plot(piece);
    const blocker = this.space.blocker(home);
    const away = blocker ? Math.atan2(home.y - blocker.y, home.x - blocker.x) : 0;
    // Own units never stack with the enemy's, so those beside the enemy look further for room.
    const host = blocker?.piece?.colour === piece.colour ? blocker.piece : undefined;
    for (const step of STEPS_PX.slice(0, host ? steps : undefined)) {
      const reach = this.size * step;
      for (const turn of TURNS) {
        if (this.stand(piece, reach * Math.cos(away + turn), reach * Math.sin(away + turn))) return;
      }
    }
    piece.offset = { x: 0, y: 0 };
    piece.under = host;
    if (host) host.stacked++;
  }

  private name(piece: Placed): void {
    const sprite = lettering(piece.name, piece.colour);
    const [aside, above] = [
      (this.size * WIDTH_PX + sprite.width) / 2,
      (this.size * HEIGHT_PX + LINE_PX) / 2,
    ];
    const spots = [
      { x: 0, y: above },
      { x: aside, y: 0 },
      { x: -aside, y: 0 },
      { x: 0, y: -above },
    ];
    spots.some((spot) => this.write(piece, sprite, spot));
  }

  /** A note goes with the name, on the side away from the symbol. */
  private annotate(piece: Placed): void {
    const [name] = piece.labels;
    if (!name || !piece.note) return;
    const sprite = lettering(piece.note, INK.black, "note");
    const x = (Math.sign(name.x) * (this.size * WIDTH_PX + sprite.width)) / 2;
    this.write(piece, sprite, { x, y: name.y + (name.y < 0 ? -LINE_PX : LINE_PX) });
  }

  private write(piece: Placed, sprite: Sprite, { x, y }: Pixel): boolean {
    const symbol = this.plot(piece);
    const size = { width: sprite.width - 0.1, height: LINE_PX - 0.1 };
    const fits = this.claim({ x: symbol.x + x, y: symbol.y + y, ...size });
    if (fits) piece.labels.push({ x, y, sprite });
    return fits;
  }
}
