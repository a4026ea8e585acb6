/** The key of a star map. What looks the same on the ground is taken from that key. */

import { drawArea, drawMinefield } from "./area-marks";
import { INK } from "./ink";
import { SKY } from "./relief/sky";
import {
  cover,
  EAST,
  ground,
  LEFT,
  MIDDLE,
  mark,
  RIGHT,
  SAMPLES,
  type Sample,
  SWATCH,
  symbol,
} from "./samples";
import { drawBurst } from "./shell-marks";
import { drawGuess, drawVeil } from "./ship-marks";
import { MATE } from "./symbols";
import { drawDirect } from "./tracer-marks";

function same(...meanings: string[]): [string, Sample][] {
  return Object.values(SAMPLES)
    .flat()
    .filter(([meaning]) => meanings.includes(meaning));
}

const unseen: Sample = (context) => {
  context.fillStyle = SKY;
  context.fillRect(0, 0, SWATCH.width, SWATCH.height);
  cover("drawUnseen")(context);
};

export const STAR_SAMPLES: typeof SAMPLES = {
  "Your fleet": [
    ["Fighter", symbol("FP", "fighter")],
    ["Escort", symbol("FP", "escort")],
    ["Capital ship", symbol("FP", "capital")],
    ["Mine", symbol("FP", "space-mine")],
    [
      "The nine squares that a mine hits",
      mark((pen) => drawMinefield(pen, MIDDLE, 30, INK.own, 1, 10)),
    ],
    ["Damaged", symbol("FD", "escort")],
    ["A team-mate’s", symbol("FP", "escort", 0, MATE)],
    ["Cloaked", mark((pen) => drawVeil(pen, MIDDLE, true, 16))],
    ["Stealth screen", mark((pen) => drawVeil(pen, MIDDLE, false, 16))],
    ...same("Lost", "Route", "Patrol"),
  ],
  Fire: [
    ["Beam", mark((pen) => drawDirect(pen, LEFT, RIGHT, 0.5, true, INK.own))],
    ["Slugs", mark((pen) => drawDirect(pen, LEFT, RIGHT, 0.6, false, INK.own))],
    ["A guess at a square", mark((pen) => drawGuess(pen, MIDDLE, 16, INK.sound))],
    ["Autofire or a barrage", mark((pen) => drawArea(pen, MIDDLE, [EAST, 28, 28], INK.enemy))],
    ["A hit, or a mine's burst", mark((pen) => drawBurst(pen, MIDDLE, INK.own))],
    ...same("A mount's target", "Your missile", "Enemy missile", "Volley in the air", "Wreck"),
  ],
  "The enemy": [
    ["Radar blip", symbol("UA", "ship")],
    ["Seen", symbol("HP", "ship")],
    ["Identified", symbol("HP", "escort")],
    ["Out of sight: “4 ago” is in turns", symbol("HA", "escort")],
    ["Firing position: a flash or a launch", symbol("HA", "flash")],
    ...same("It is inside, nine times in ten", "Radar detected"),
  ],
  Space: [
    ["Darker: you cannot see it", unseen],
    [
      "Asteroids: slow, and block sight",
      ground("woods", (column, row) => column + row > 2, 0, "space"),
    ],
    ["Dust: hides a ship a little", ground("water", (column, row) => column + row > 3, 0, "space")],
    ...same("Objective", "Only the enemy scores here", "Radar cover", "Reach of a sensor"),
  ],
};
