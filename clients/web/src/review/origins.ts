/** What a round of the record was, and where it came from. Only its side's own events say. */

import { isBeam } from "../match/ships";
import type { Shot, WeaponBrief } from "../protocol.gen";
import type { Archive, Round } from "./archive";
import { apart } from "./discovery";

type Origin = Pick<Round, "what" | "sent" | "from" | "aim" | "weapon" | "count">;

/** A unit's shots of one turn are in the record in the order of its events, and so are its missiles. */
export function originOf(
  archive: Archive,
  round: Omit<Round, keyof Origin>,
  delivery: string,
): Origin {
  const { side, unit, turn, to } = round;
  const record = archive.side(side);
  const events = record.events(turn);
  const weapons = archive.typeOf(side, unit)?.weapons ?? [];
  const origin = (what: Round["what"], sent: number, weapon?: WeaponBrief): Origin => {
    const { x, y } = record.unitAt(unit, sent) ?? to;
    return { what, sent, from: { x, y }, aim: to, weapon, count: 1 };
  };
  const first = archive.rounds.findLastIndex((other) => other.turn < turn) + 1;
  const earlier = archive.rounds
    .slice(first)
    .filter((other) => other.side === side && other.unit === unit && other.what !== "mine");
  const arrived = earlier.filter(({ what }) => what === "missile").length;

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
  if (delivery === "missile") {
    const launch = events
      .flatMap((event) => (event[0] === "spent" && event[2] && record.launches.get(event[1])) || [])
      .filter((each) => each.unit === unit)[arrived];
    const weapon = weapons[launch?.mount ?? -1];
    return { ...origin("missile", launch?.turn ?? turn, weapon), count: launch?.rounds ?? 1 };
  }
  // A ship's misses in space are not in the record, so its hits cannot be counted off against shots.
  const ship = archive.typeOf(side, unit)?.ship;
  const shots = ship ? shotsBehind(archive, round) : shotsOf(archive, round);
  const shot = shots[ship ? (earlier.length - arrived) % shots.length : earlier.length - arrived];
  if (!shot) return origin("shell", turn);
  const weapon = weapons[shot[6] ?? 0];
  return { ...origin(kindOf(weapon), turn, weapon), aim: { x: shot[2], y: shot[3] } };
}

type Fired = Pick<Round, "side" | "unit" | "turn" | "to">;

function shotsOf(archive: Archive, { side, unit, turn }: Fired): Shot[] {
  const events = archive.side(side).events(turn);
  return events.filter((event): event is Shot => event[0] === "shot" && event[1] === unit);
}

/** Those of its unit's shots in that turn that were aimed nearest to where it struck. */
export function shotsBehind(archive: Archive, round: Fired): Shot[] {
  const shots = shotsOf(archive, round);
  const miss = ([, , x, y]: Shot) => apart({ x, y }, round.to);
  return shots.filter((shot) => miss(shot) === Math.min(...shots.map(miss)));
}

function kindOf(weapon: WeaponBrief | undefined): Round["what"] {
  if (weapon?.delivery === "bomb" || weapon?.delivery === "charge") return weapon.delivery;
  if (!weapon || weapon.max_range) return "shell";
  if (weapon.disarms) return "tools";
  return weapon.family === "pool" ? "bullet" : isBeam(weapon) ? "beam" : "shot";
}
