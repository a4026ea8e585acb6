/** Which parts of the map are already written on. */

/** A centre and a size, in pixels. */
export interface Plot {
  x: number;
  y: number;
  width: number;
  height: number;
}

const BIN_PX = 48;

export class Space<T extends Plot = Plot> {
  private readonly bins = new Map<number, T[]>();

  take(plot: T): void {
    someBin(plot, (key) => {
      const bin = this.bins.get(key);
      if (bin) bin.push(plot);
      else this.bins.set(key, [plot]);
      return undefined;
    });
  }

  /** Something that the plot would overlap. */
  blocker(plot: Plot): T | undefined {
    const overlaps = (other: T) =>
      2 * Math.abs(other.x - plot.x) < other.width + plot.width &&
      2 * Math.abs(other.y - plot.y) < other.height + plot.height;
    return someBin(plot, (key) => this.bins.get(key)?.find(overlaps));
  }
}

function someBin<T>({ x, y, width, height }: Plot, look: (key: number) => T | undefined) {
  const bin = (pixel: number) => Math.floor(pixel / BIN_PX);
  for (let row = bin(y - height / 2); row <= bin(y + height / 2); row++) {
    for (let column = bin(x - width / 2); column <= bin(x + width / 2); column++) {
      const found = look(row * 4096 + column);
      if (found) return found;
    }
  }
  return undefined;
}
