/** What is printed on a star map: stars, and the rocks of an asteroid field. */

import { CIRCLE, type Context, wash } from "../ink";
import type { Pixel, View } from "../view";
import { scatter } from "./features";

export const SKY = "#141d38";
const PIXELS_A_STAR = 1500;
const STARS = ["#ffffff", "#cfe0ff", "#ffe9c9"];
const ROCK_PX = 12;

export function printStars(context: Context, view: View): void {
  const seed = scatter(view.centre.x, view.centre.y);
  for (let star = 1; star <= (view.width * view.height) / PIXELS_A_STAR; star++) {
    const roll = (which: number) => scatter(star + seed, which + seed);
    const brightness = roll(3) ** 3;
    context.fillStyle = wash(STARS[star % STARS.length] as string, 0.3 + 0.55 * brightness);
    context.beginPath();
    context.arc(roll(1) * view.width, roll(2) * view.height, 0.55 + 0.6 * brightness, 0, CIRCLE);
    context.fill();
  }
}

export function printRocks(context: Context, view: View, within: (pixel: Pixel) => boolean): void {
  context.beginPath();
  for (let row = ROCK_PX / 2; row < view.height; row += ROCK_PX) {
    for (let column = ROCK_PX / 2; column < view.width; column += ROCK_PX) {
      const roll = (which: number) => scatter(column + which, row + view.centre.x);
      const [x, y] = [column + 6 * (roll(0) - 0.5), row + 6 * (roll(1) - 0.5)];
      if (roll(2) < 0.25 || !within({ x, y })) continue;
      const size = 1 + 2.6 * roll(3) ** 2;
      for (let corner = 0; corner < 6; corner++) {
        const [reach, turn] = [size * (0.7 + 0.6 * roll(4 + corner)), (corner * CIRCLE) / 6];
        context[corner ? "lineTo" : "moveTo"](
          x + reach * Math.cos(turn),
          y + reach * Math.sin(turn),
        );
      }
    }
  }
  context.fillStyle = "#9c8f7d";
  context.fill();
}
