/** Paints the terrain once, as a staff map: ground colours, hill shading and contours. */

import type { Terrain } from "../match/terrain";
import { METRE } from "../protocol.gen";

type Colour = [red: number, green: number, blue: number];

interface Cover {
  colour: Colour;
  /** Its pull on the pixels between cells: streams stay unbroken, and roads stay slim. */
  claim: number;
}

const OPEN: Cover = { colour: [236, 231, 211], claim: 1 };
const COVERS: Record<string, Cover> = {
  road: { colour: [208, 176, 132], claim: 0.8 },
  woods: { colour: [178, 204, 154], claim: 1 },
  buildings: { colour: [142, 134, 130], claim: 1.1 },
  water: { colour: [150, 194, 220], claim: 1.5 },
};
const CONTOUR: Colour = [150, 112, 66];
const CONTOUR_INTERVAL = 10 * METRE;
const INDEX_CONTOUR_EVERY = 5;
const IMAGE_PX = 1536;

export function paintRelief(terrain: Terrain): HTMLCanvasElement {
  const { width, height, cell } = terrain.chart;
  const detail = Math.max(1, Math.floor(IMAGE_PX / Math.max(width, height)));
  const image = new ImageData(width * detail, height * detail);
  // Each patch lies between the centres of four cells, and blends them.
  for (let row = -1; row < height; row++) {
    for (let column = -1; column < width; column++) {
      const corners = <T>(read: (column: number, row: number) => T): Corners<T> => [
        read(column, row),
        read(column + 1, row),
        read(column, row + 1),
        read(column + 1, row + 1),
      ];
      paintPatch(
        image,
        detail,
        Math.floor((column + 0.5) * detail),
        Math.floor((row + 0.5) * detail),
        {
          heights: corners((c, r) => terrain.height(c, r)),
          covers: corners((c, r) => COVERS[terrain.groundName(c, r)] ?? OPEN),
          lights: corners((c, r) => {
            // Lit from the north-west, as maps are: ground that rises to the south-east is bright.
            const rise = (terrain.height(c + 1, r - 1) - terrain.height(c - 1, r + 1)) / (2 * cell);
            return 0.97 + 0.15 * Math.tanh(5 * rise) * (rise > 0 ? 0.6 : 1.3);
          }),
        },
      );
    }
  }
  const canvas = document.createElement("canvas");
  canvas.width = image.width;
  canvas.height = image.height;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** South-west, south-east, north-west, north-east. */
type Corners<T> = [T, T, T, T];

interface Patch {
  heights: Corners<number>;
  lights: Corners<number>;
  covers: Corners<Cover>;
}

function paintPatch(image: ImageData, size: number, west: number, south: number, patch: Patch) {
  const { heights, lights, covers } = patch;
  const { data, width, height } = image;
  const uniform = covers.every((cover) => cover === covers[0]);
  for (let y = Math.max(0, south); y < Math.min(height, south + size); y++) {
    for (let x = Math.max(0, west); x < Math.min(width, west + size); x++) {
      const u = (x - west + 0.5) / size;
      const v = (y - south + 0.5) / size;
      const { colour } = uniform ? covers[0] : strongest(covers, u, v);
      const light = blend(lights, u, v);
      const ink = contourInk(heights, u, v, size);
      const at = 4 * ((height - 1 - y) * width + x);
      data[at] = (colour[0] + (CONTOUR[0] - colour[0]) * ink) * light;
      data[at + 1] = (colour[1] + (CONTOUR[1] - colour[1]) * ink) * light;
      data[at + 2] = (colour[2] + (CONTOUR[2] - colour[2]) * ink) * light;
      data[at + 3] = 255;
    }
  }
}

function blend(at: Corners<number>, u: number, v: number): number {
  return (at[0] * (1 - u) + at[1] * u) * (1 - v) + (at[2] * (1 - u) + at[3] * u) * v;
}

/** Gives woods and shores rounded edges instead of the cells' steps. */
function strongest(covers: Corners<Cover>, u: number, v: number): Cover {
  const share = (cover: Cover) =>
    cover.claim * blend(covers.map((other) => Number(other === cover)) as Corners<number>, u, v);
  return covers.reduce((best, cover) => (share(cover) > share(best) ? cover : best));
}

/** How much of a pixel a contour line covers, from its distance to the nearest one. */
function contourInk(heights: Corners<number>, u: number, v: number, size: number): number {
  // The half keeps a plateau at a round height from being all contour.
  const level = (blend(heights, u, v) + 0.5) / CONTOUR_INTERVAL;
  const eastward = blend(heights, 1, v) - blend(heights, 0, v);
  const northward = blend(heights, u, 1) - blend(heights, u, 0);
  const levelsPerPixel = Math.sqrt(eastward ** 2 + northward ** 2) / CONTOUR_INTERVAL / size;
  const nearest = Math.round(level);
  const strength = nearest % INDEX_CONTOUR_EVERY === 0 ? 0.6 : 0.28;
  return strength * Math.max(0, 1 - Math.abs(level - nearest) / levelsPerPixel);
}
