/** The entries of the map's key. Each is drawn by the code that draws the real thing. */

import { type Look, Terrain } from "../match/terrain";
import { DEGREE } from "../protocol.gen";
import { drawAlarm } from "./alarm-marks";
import { drawArea, drawCharge, drawMinefield } from "./area-marks";
import { Cover } from "./cover-marks";
import { drawLoss, drawMission, drawRoute } from "./force-marks";
import { drawObjective, drawScar, drawSurveyed } from "./ground-marks";
import type { Context } from "./ink";
import { drawMissile } from "./missile-marks";
import { INK, Pen } from "./pen";
import { drawCount, drawLeader, drawScreen } from "./piece-marks";
import { Survey } from "./relief/survey";
import { type Light, printTile } from "./relief/tile";
import { drawBearing, drawEarlierError, drawError, drawReach } from "./sensor-marks";
import {
  drawAim,
  drawBurst,
  drawFall,
  drawFlight,
  drawSpent,
  drawSpentAlarm,
  drawStrike,
} from "./shell-marks";
import { drawCone, drawCrack, drawEarshot, drawFacing } from "./soldier-marks";
import { glyph, HOLLOW, MATE } from "./symbols";
import { drawDirect } from "./tracer-marks";
import {
  drawArc,
  drawDecoy,
  drawEngagement,
  drawHeading,
  drawInfrared,
  drawLamplight,
} from "./vehicle-marks";
import { View } from "./view";

export type Sample = (context: Context) => void;

/** A pixel to a decimetre, with the origin at the bottom left. */
export const SWATCH = new View(56, 36, 1, { x: 28, y: 18 });

export const at = (x: number, y = 18) => ({ x, y });
export const [LEFT, MIDDLE, RIGHT] = [at(3), at(28), at(53)];
export const EAST = 90 * DEGREE;

export function mark(draw: (pen: Pen) => void): Sample {
  return (context) => Pen.draw(context, SWATCH, undefined, draw);
}

export function symbol(...code: Parameters<typeof glyph>): Sample {
  return mark((pen) => pen.symbol(MIDDLE, glyph(...code)));
}

function scars(...names: string[]): [string, Sample][] {
  return names.map((what) => [what, mark((pen) => drawScar(pen, MIDDLE, what.toLowerCase(), 13))]);
}

function bearing(kind: Parameters<typeof drawBearing>[1]): Sample {
  return mark((pen) => drawBearing(pen, kind, LEFT, 90 * DEGREE, 14 * DEGREE, 70));
}

/** Seven cells by five, with `look` wherever `covered` says, on a slope of `rise` a cell. */
export function ground(
  look: Look,
  covered: (column: number, row: number) => boolean,
  rise = 0,
  light: Light = "day",
): Sample {
  return (context) => {
    const cells = Uint8Array.from({ length: 35 }, (_, i) => +covered(i % 7, Math.floor(i / 7)));
    const heights = new DataView(new ArrayBuffer(70));
    for (let i = 0; i < 35; i++) heights.setUint16(2 * i, 470 + rise * Math.floor(i / 7), true);
    const layers = { heights: cells, ground: cells, grounds: [], looks: ["open" as Look, look] };
    const terrain = new Terrain({ width: 7, height: 5, cell: 8, ...layers }, heights, cells);
    context.drawImage(
      printTile(new Survey(terrain), light, SWATCH, light === "day"),
      0,
      0,
      SWATCH.width,
      SWATCH.height,
    );
  };
}

export function cover(draw: "drawUnseen" | "drawRadar"): Sample {
  const squares = Uint8Array.of(1, 2, 2, 1, 1, 2);
  return (context) => new Cover({ step: 19, width: 3, squares })[draw](context, SWATCH);
}

export const SAMPLES: Record<string, [meaning: string, sample: Sample][]> = {
  "Your forces": [
    ["Gun", symbol("FP", "artillery")],
    ["Scout", symbol("FP", "scout")],
    ["Observer", symbol("FP", "observer")],
    ["Radar", symbol("FP", "radar")],
    ["Bunker", symbol("FP", "bunker")],
    ["Ship overhead", symbol("FP", "escort")],
    ["Damaged", symbol("FD", "artillery")],
    ["A team-mate’s", symbol("FP", "artillery", 0, MATE)],
    ["Lost", mark((pen) => drawLoss(pen, MIDDLE))],
    [
      "Moved aside: it stands at the dot",
      mark((pen) => {
        drawLeader(pen, at(6, 8), at(38), INK.own);
        pen.symbol(at(38), glyph("FP", "artillery"));
      }),
    ],
    [
      "A stack: zoom in to part it",
      mark((pen) => {
        pen.symbol(at(26, 15), glyph("FP", "artillery"));
        drawCount(pen, at(26, 15), 3, INK.own);
      }),
    ],
    ["Raised screen", mark((pen) => drawScreen(pen, MIDDLE))],
    ["Route", mark((pen) => drawRoute(pen, [LEFT, RIGHT], false))],
    ["Patrol", mark((pen) => drawRoute(pen, [LEFT, RIGHT], true))],
    ["Fire mission", mark((pen) => drawMission(pen, LEFT, at(38)))],
  ],
  Vehicles: [
    ...["Cycle", "Car", "Transport", "Explorer", "Helicopter", "Aircraft"].map(
      (role): [string, Sample] => [role, symbol("FP", role.toLowerCase())],
    ),
    ["Heading: longer when faster", mark((pen) => drawHeading(pen, at(8), EAST, 20, INK.own))],
    ["Arc and range of a mount", mark((pen) => drawArc(pen, LEFT, EAST, 40 * DEGREE, 48))],
    ["A mount's target", mark((pen) => drawEngagement(pen, LEFT, at(38)))],
    ["Direct fire", mark((pen) => drawDirect(pen, LEFT, RIGHT, 0.6, false, INK.own))],
    ["Laser or searchlight beam", mark((pen) => drawDirect(pen, LEFT, RIGHT, 0.5, true, INK.own))],
    ["Your missile", mark((pen) => drawMissile(pen, at(40), EAST, INK.own))],
    ["Enemy missile", mark((pen) => drawMissile(pen, at(40), EAST, INK.enemy))],
    ["Holo-screen", mark((pen) => drawScreen(pen, MIDDLE, true))],
    ["Your decoy", mark((pen) => drawDecoy(pen, MIDDLE, "car"))],
    ["Lit by your searchlight", mark((pen) => drawLamplight(pen, MIDDLE, 16))],
    ["Reach of infrared", mark((pen) => drawInfrared(pen, MIDDLE, 16))],
    ...scars("Mine", "Oil", "Paint", "Smokescreen"),
  ],
  Soldiers: [
    [
      "Soldier, and where it faces",
      mark((pen) => {
        pen.symbol(at(22), glyph("FP", "infantry"));
        drawFacing(pen, at(22), EAST, INK.own);
      }),
    ],
    [
      "Sights up: it notices less outside",
      mark((pen) => drawCone(pen, LEFT, EAST, 40 * DEGREE, INK.own)),
    ],
    ["How far the shot will be heard", mark((pen) => drawEarshot(pen, MIDDLE, 16))],
    ["A bullet cracked past, inside this", mark((pen) => drawCrack(pen, MIDDLE, 16))],
    ["Where a bullet struck", mark((pen) => drawStrike(pen, MIDDLE, INK.own))],
    ["Your charge, and its blast", mark((pen) => drawCharge(pen, MIDDLE, 16))],
  ],
  "Volleys and minefields": [
    ["Volley in the air", mark((pen) => drawMissile(pen, at(44), EAST, INK.own, 3))],
    [
      "Ground that a barrage covers",
      mark((pen) => drawArea(pen, MIDDLE, [EAST, 22, 44], INK.enemy)),
    ],
    ["Your minefield", mark((pen) => drawMinefield(pen, MIDDLE, 30, INK.own))],
    ["Enemy minefield", symbol("HP", "minefield")],
  ],
  "The enemy": [
    ["Heard", symbol("UA", "unknown", 0, HOLLOW)],
    ["Radar blip", symbol("UA", "unknown")],
    ["Seen", symbol("HP", "vehicle")],
    ["Identified", symbol("HP", "scout")],
    ["Looks civilian, and may not be", symbol("NP", "transport")],
    [
      "Out of sight: “4 ago” is in turns",
      mark((pen) => pen.symbol(MIDDLE, glyph("HA", "scout"), 0.6)),
    ],
    ["Firing position", symbol("HA", "firing-position")],
    ["It is inside, nine times in ten", mark((pen) => drawError(pen, MIDDLE, [22, 11, 750], true))],
    [
      "The estimate before the last shell",
      mark((pen) => drawEarlierError(pen, MIDDLE, [26, 15, 750])),
    ],
    ["Gunfire heard", bearing("guns")],
    ["Radar detected", bearing("radar")],
    ["Engines, bursts or a tremor", bearing("noise")],
  ],
  Shells: [
    ["Incoming, near your units", mark((pen) => drawAlarm(pen, MIDDLE, 14))],
    ["Your shell in the air", mark((pen) => drawFlight(pen, LEFT, RIGHT, 0.65, INK.own))],
    [
      "Tracked shell, and where it will fall",
      mark((pen) => {
        drawFlight(pen, LEFT, at(45), 0.6, INK.enemy);
        drawFall(pen, at(45), 9);
      }),
    ],
    ["Tracked shell, landed", mark((pen) => drawSpent(pen, LEFT, RIGHT, INK.enemy))],
    ["Landed near your units", mark((pen) => drawSpentAlarm(pen, MIDDLE, 14))],
    ["Where you aimed", mark((pen) => drawAim(pen, MIDDLE))],
    ["Where a shell burst", mark((pen) => drawBurst(pen, MIDDLE, INK.own))],
    ...scars("Crater", "Wreck", "Smoke", "Gas", "Flare"),
  ],
  Ground: [
    ["Objective", mark((pen) => drawObjective(pen, MIDDLE, 14))],
    ["Only the enemy scores here", mark((pen) => drawObjective(pen, MIDDLE, 14, false))],
    ["Surveyed: needs no spotter", mark((pen) => drawSurveyed(pen, MIDDLE, 14))],
    ["Shaded: you cannot see it", cover("drawUnseen")],
    ["Radar cover", cover("drawRadar")],
    ["Reach of a sensor", mark((pen) => drawReach(pen, at(28, -20), 46, true))],
    ["Contours, in metres", ground("open", () => false, 14)],
    ["Woods", ground("woods", (column, row) => column + row > 2)],
    ["Road", ground("road", (_, row) => row === 2)],
    ["Buildings", ground("buildings", (column, row) => column % 6 > 0 && (row === 1 || row === 2))],
    ["Water", ground("water", (column, row) => column + row > 3)],
  ],
};
