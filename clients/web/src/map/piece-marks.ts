/** Symbols, with their labels, their stacks and the leaders to their true places. */

import { hiding } from "../match/ships";
import type { Point } from "../wire";
import { INK, wash } from "./ink";
import type { Placed } from "./layout";
import { dot, lettering } from "./lettering";
import type { Pen } from "./pen";
import { LANDING, type Picture } from "./picture";
import { drawVeil } from "./ship-marks";
import { SMALL } from "./symbols";

export function drawPieces(pen: Pen, picture: Picture): void {
  const { now, before } = picture;
  const shown: [Placed, number][] = [];
  for (const piece of before?.pieces.values() ?? []) {
    if (!now.pieces.has(piece.key)) shown.push([piece, 1 - picture.since(LANDING)]);
  }
  for (const piece of [...now.pieces.values()].reverse()) {
    const arriving = before && !before.pieces.has(piece.key);
    shown.push([piece, arriving ? picture.since(0.4) : 1]);
    if (arriving && !piece.under) drawRipple(pen, piece.at, piece.colour, picture.since(0.4));
  }
  for (const [piece, presence] of shown) {
    const drawn = piece.under ? piece.at : picture.drawnPlace(piece, pen.view.scale);
    if (presence > 0 && (piece.under || piece.offset.x || piece.offset.y)) {
      const place = picture.truePlace(piece);
      drawLeader(pen, place, piece.under ? place : drawn, piece.colour);
    }
  }
  for (const [piece, presence] of shown) {
    if (!piece.under) drawPiece(pen, picture, piece, presence);
  }
}

function drawPiece(pen: Pen, picture: Picture, piece: Placed, presence: number): void {
  const at = picture.drawnPlace(piece, pen.view.scale);
  const opacity = presence * piece.opacity;
  if (piece.unit?.screen)
    drawScreen(pen, at, piece.unit.screen_name === "holo", piece.sprite !== piece.glyph);
  const hidden = piece.unit && hiding(piece.unit);
  if (hidden) drawVeil(pen, at, hidden === "cloaked");
  if (piece.stacked) pen.symbol(pen.beside(at, 3, -3), piece.sprite, opacity);
  // Even an old contact hides what is under it a little, or it could not be read.
  pen.symbol(at, piece.sprite, piece.faint ? opacity : presence * Math.sqrt(piece.opacity));
  if (piece.stacked) drawCount(pen, at, piece.stacked + 1, piece.colour);
  for (const { x, y, sprite } of piece.labels) pen.symbol(pen.beside(at, x, y), sprite, presence);
}

export function drawCount(pen: Pen, at: Point, count: number, colour: string): void {
  pen.symbol(pen.beside(at, 11, -9), lettering(`×${count}`, colour));
}

export function drawLeader(pen: Pen, place: Point, symbol: Point, colour: string): void {
  if (place !== symbol) pen.line([place, symbol], { stroke: colour, strokeWidth: 1 });
  pen.symbol(place, dot(colour));
}

export function drawScreen(pen: Pen, at: Point, holo = false, small = false): void {
  const colour = holo ? INK.emission : INK.screen;
  pen.ring(at, small ? 18 * SMALL : 18, {
    stroke: colour,
    fill: wash(colour, 0.25),
    dash: holo ? [2, 2] : [],
  });
}

/** A ring that spreads and fades as `age` runs from 0 to 1. */
export function drawRipple(pen: Pen, at: Point, colour: string, age: number): void {
  if (age <= 0 || age >= 1) return;
  pen.ring(at, 10 + 26 * age, { stroke: colour, strokeWidth: 2.5, opacity: 1 - age });
}
