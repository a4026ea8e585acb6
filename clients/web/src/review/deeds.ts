/** A referee's deeds, in words and as marks on the map. */

import { INK, type Pen } from "../map/pen";
import { glyph } from "../map/symbols";
import { count, gridReference } from "../match/words";
import type { Act, Deed, Point } from "../wire";
import type { Archive, Sitting } from "./archive";
import type { Given } from "./given";

/** `turn` is the last before the act takes effect. */
export function actText(archive: Archive, act: Act, turn: number): string {
  const side = archive.sideName(act.side);
  if (act.kind === "remove") {
    const name = archive.side(act.side).at(turn).units.get(act.unit)?.name;
    const lost = archive.casualties.find(
      (each) => each.side === act.side && each.unit === act.unit,
    );
    return `Remove ${archive.whose(act.side)} ${name ?? lost?.name ?? `unit ${act.unit}`}`;
  }
  const what = `${titleOf(archive, act.type)} at ${gridReference(act)}`;
  if (act.kind === "place") return `Place for ${side}: ${what}`;
  return `Plant for ${side}: a false ${what}, for ${count(act.turns, "turn")}`;
}

export function placeOf(archive: Archive, act: Act, turn: number): Point | undefined {
  return act.kind === "remove" ? archive.side(act.side).at(turn).units.get(act.unit) : act;
}

export function deedsOf(archive: Archive, { commands, turn }: Sitting): Given[] {
  return commands.flatMap(({ deed, undone }) => {
    if (!deed) return [];
    const to = deed.type === "act" ? placeOf(archive, deed.act, turn) : undefined;
    return { who: "Referee", text: deedText(archive, deed, turn), undone, to };
  });
}

function deedText(archive: Archive, deed: Deed, turn: number): string {
  if (deed.type === "act") return actText(archive, deed.act, turn);
  if (deed.type === "recess") return deed.stopped ? "Stop the clock" : "Restart the clock";
  if (deed.type !== "rule") return "Take back an act";
  return deed.winner === null ? "Rule a draw" : `Rule a win for ${archive.sideName(deed.winner)}`;
}

/** A dashed symbol for a unit that is not there, or not yet. */
export function drawFigment(
  pen: Pen,
  archive: Archive,
  figment: Point & { type: string },
  hostile: boolean,
  caption: string,
): void {
  const role = archive.briefing.types[figment.type]?.role ?? "";
  pen.symbol(figment, glyph(hostile ? "HA" : "FA", role), 0.6);
  drawNote(pen, figment, caption);
}

export function drawNote(pen: Pen, at: Point, caption: string): void {
  pen.ring(at, 19, { stroke: INK.paint, dash: [4, 3], strokeWidth: 2 });
  pen.caption(at, caption, INK.paint, 30);
}

function titleOf({ briefing }: Archive, type: string): string {
  return briefing.types[type]?.title ?? type;
}
