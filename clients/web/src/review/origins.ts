/** What a round of the record was, and where it came from. Only its side's own events say. */

import type { Shot } from "../protocol.gen";
import type { Archive, Round } from "./archive";
import type { SideRecord } from "./side-record";

type Origin = Pick<Round, "what" | "sent" | "from" | "aim">;

export function launchOf(record: SideRecord, missile: number) {
  for (const frame of record.frames) {
    for (const event of frame?.events ?? []) {
      if (event[0] !== "launched" || event[3] !== missile) continue;
      return { turn: frame.turn, unit: event[1], contact: event[4] };
    }
  }
  return undefined;
}

/** Within a turn, mines burst first; then the unit's shots leave, and then its missiles arrive. */
export function originOf(
  archive: Archive,
  round: Omit<Round, keyof Origin>,
  delivery: string,
): Origin {
  const { side, unit, turn, to } = round;
  const record = archive.side(side);
  const events = record.events(turn);
  const origin = (what: Round["what"], sent: number, aim = to): Origin => {
    const { x, y } = record.unitAt(unit, sent) ?? to;
    return { what, sent, from: { x, y }, aim };
  };
  const first = archive.rounds.findLastIndex((other) => other.turn < turn) + 1;
  const earlier = archive.rounds
    .slice(first)
    .filter((other) => other.side === side && other.unit === unit && other.what !== "mine").length;
  const shots = events.filter((event): event is Shot => event[0] === "shot" && event[1] === unit);
  const missiles = events
    .flatMap((event) => (event[0] === "spent" && event[2] && launchOf(record, event[1])) || [])
    .filter((launch) => launch.unit === unit);
  const shot = shots[earlier];
  const missile = missiles[earlier - shots.length];
  const weapons = archive.briefing.types[record.roster.get(unit)?.type ?? ""]?.weapons ?? [];

  if (delivery === "mines") {
    const mines = weapons.flatMap((each) => (each.delivery === delivery ? each.munitions : []));
    const laid = record.frames
      .slice(0, turn + 1)
      .findLast(({ events = [] }) =>
        events.some(
          (event) => event[0] === "dropped" && event[1] === unit && mines.includes(event[2]),
        ),
      );
    return { ...origin("mine", laid?.turn ?? turn), from: to };
  }
  if (missile) return origin("missile", missile.turn);
  if (!shot) return origin("shell", turn);
  const weapon = weapons[shot[6] ?? 0];
  const direct = weapon?.powered ? "beam" : "shot";
  const what =
    weapon?.delivery === "bomb" ? "bomb" : weapon && !weapon.max_range ? direct : "shell";
  return origin(what, turn, { x: shot[2], y: shot[3] });
}
