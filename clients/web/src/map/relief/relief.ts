/** The printed map, as tiles. A few are printed each frame, and coarser ones stand in meanwhile. */

import type { Terrain } from "../../match/terrain";
import { type Context, sharpness } from "../ink";
import { gap, View } from "../view";
import { Survey } from "./survey";
import { type Light, printTile } from "./tile";

// A multiple of the sampling step, so that neighbours' lines meet.
const TILE_PX = 240;
const KEPT_TILES = 80;
const PRINTING_MS = 6;

/** The tiles of one scale, counted from the map's north-west corner. */
interface Edition {
  scale: number;
  ratio: number;
  tiles: Map<string, HTMLCanvasElement>;
}

export class Relief {
  readonly survey: Survey;
  private readonly overview: Edition;
  private previous: Edition;
  private current: Edition;

  constructor(
    private readonly terrain: Terrain,
    private readonly light: Light,
  ) {
    this.survey = new Survey(terrain);
    const { x, y } = terrain.extent;
    const scale = (2 * TILE_PX) / Math.max(x, y);
    this.overview = { scale, ratio: sharpness(), tiles: new Map() };
    this.previous = this.current = { ...this.overview, tiles: new Map() };
    const whole = new View(x * scale, y * scale, scale, { x: x / 2, y: y / 2 });
    for (const place of this.places(this.overview, whole)) this.print(this.overview, place);
  }

  /** Prints some of the tiles that a view lacks. Tells whether it lacked any. */
  prepare(view: View): boolean {
    if (this.current.scale !== view.scale || this.current.ratio !== sharpness()) {
      this.previous = this.current;
      this.current = { scale: view.scale, ratio: sharpness(), tiles: new Map() };
    }
    const { tiles } = this.current;
    const places = this.places(this.current, view);
    const missing = places.filter(({ key }) => !tiles.has(key));
    const until = performance.now() + PRINTING_MS;
    for (const place of missing.sort((a, b) => a.away - b.away)) {
      this.print(this.current, place);
      if (performance.now() > until) break;
    }
    for (const key of tiles.keys()) {
      if (tiles.size > KEPT_TILES && !places.some((place) => place.key === key)) tiles.delete(key);
    }
    return missing.length > 0;
  }

  draw(context: Context, view: View): void {
    const whole = (edition: Edition) =>
      this.places(edition, view).every(({ key }) => edition.tiles.has(key));
    const editions = [this.overview, this.previous, this.current];
    const ratio = sharpness();
    const snap = (pixel: number) => Math.round(pixel * ratio) / ratio;
    for (const edition of editions.slice(Math.max(0, editions.findLastIndex(whole)))) {
      for (const { key, left, top, size } of this.places(edition, view)) {
        const tile = edition.tiles.get(key);
        const [west, north] = [snap(left), snap(top)];
        if (tile) {
          context.drawImage(tile, west, north, snap(left + size) - west, snap(top + size) - north);
        }
      }
    }
  }

  private places({ scale }: Edition, view: View) {
    const { extent } = this.terrain;
    const corner = view.toPixel({ x: 0, y: extent.y });
    const size = (TILE_PX * view.scale) / scale;
    const span = (start: number, room: number, length: number) => {
      const first = Math.max(0, Math.floor(-start / size));
      const end = Math.ceil(Math.min(room - start, length * view.scale) / size - 1e-6);
      return Array.from({ length: Math.max(0, end - first) }, (_, index) => first + index);
    };
    return span(corner.y, view.height, extent.y).flatMap((row) =>
      span(corner.x, view.width, extent.x).map((column) => {
        const [left, top] = [corner.x + column * size, corner.y + row * size];
        const away = gap({ x: left + size / 2, y: top + size / 2 }, view.middle);
        return { key: `${column} ${row}`, column, row, left, top, size, away };
      }),
    );
  }

  private print(edition: Edition, place: { key: string; column: number; row: number }): void {
    const side = TILE_PX / edition.scale;
    const x = (place.column + 0.5) * side;
    const y = this.terrain.extent.y - (place.row + 0.5) * side;
    const view = new View(TILE_PX, TILE_PX, edition.scale, { x, y });
    edition.tiles.set(
      place.key,
      printTile(this.survey, this.light, view, edition === this.overview),
    );
  }
}
