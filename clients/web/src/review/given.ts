/** The orders that a side gave in a window, in words and as places on the map. */

import {
  contactLabel,
  count,
  distance,
  gridReference,
  munitionTitle,
  pace,
  phrase,
  roundNoun,
} from "../match/words";
import type { PastCommand } from "../protocol.gen";
import type { Order, Point } from "../wire";
import type { Archive, Sitting } from "./archive";
import type { Played } from "./played";

const PREPOSITIONS = new Map([
  ["deploy", "at"],
  ["fire", "at"],
  ["move", "to"],
]);

export interface Given {
  who: string;
  text: string;
  /** Why it was refused. */
  refusal?: string;
  undone?: boolean;
  /** Where the unit would be as it began the order. */
  from?: Point | undefined;
  to?: Point | undefined;
  firing?: boolean;
}

/** Refusals come first. The rest are in the order in which they were sent. */
export function givenBy(archive: Archive, match: Played, sitting: Sitting, side: number): Given[] {
  const seats = match.seats.filter((seat) => seat.side === side);
  const own = sitting.commands.filter((sent) => seats.some(({ seat }) => seat === sent.seat));
  const player = (sent: PastCommand) => seats.find(({ seat }) => seat === sent.seat)?.name ?? "";
  const record = archive.side(side);
  const { units, contacts } = record.at(sitting.turn);
  const bound = new Map<number, Point>();

  const tell = (order: Order, stands: boolean): Given => {
    const from = ("then" in order && order.then && bound.get(order.unit)) || units.get(order.unit);
    const to = "contact" in order ? contacts.get(order.contact ?? -1) : placeOf(order);
    if (stands && to && order.kind === "move") bound.set(order.unit, to);
    const who = record.roster.get(order.unit)?.name ?? `Unit ${order.unit}`;
    return { who, text: orderText(order, archive, side), from, to, firing: order.kind === "fire" };
  };
  const refused = own.flatMap((sent) =>
    sent.refused.map(({ order, text }) => ({
      ...(order ? tell(order, false) : { who: player(sent), text: "An order" }),
      refusal: text,
    })),
  );
  const taken = own.flatMap((sent) => [
    ...(sent.force ? [{ who: player(sent), text: forceText(sent, archive) }] : []),
    ...sent.orders.map((order) => ({ ...tell(order, !sent.undone), undone: sent.undone })),
    ...(sent.resigned ? [{ who: player(sent), text: "Resign" }] : []),
  ]);
  return [...refused, ...taken];
}

function placeOf(order: Order): Point | undefined {
  const { x, y } = order as Partial<Point>;
  return x === undefined || y === undefined ? undefined : { x, y };
}

function forceText({ force }: PastCommand, { briefing }: Archive): string {
  const lines = (force ?? []).map(
    ({ count, design, type = "" }) =>
      `${count} × ${design?.name ?? briefing.types[type]?.title ?? type}`,
  );
  return `Buy ${lines.join(", ") || "nothing"}`;
}

/** Every field that was sent is told, since a bot's author may be looking for a wrong one. */
function orderText(order: Order, archive: Archive, side: number): string {
  const { kind, unit, x, y, then, on, contact, device, ...rest } = order as Order &
    Partial<Point & { then: boolean; on: boolean; contact: number; device: string }>;
  const weapon = archive.typeOf(side, unit)?.weapons[("mount" in order && order.mount) || 0];
  const detail = ([key, value]: [string, unknown]): string => {
    const words = phrase(key).toLowerCase();
    if (typeof value === "boolean") return value ? words : "";
    if (key === "munition") return munitionTitle(`${value}`, archive.briefing);
    if (key === "rounds") return count(Number(value), roundNoun(weapon));
    if (key === "mount" && weapon) return weapon.title;
    if (key === "speed") return pace(Number(value));
    if (key === "z") return `${distance(Number(value))} up`;
    if (key === "gun" || key === "passenger") return archive.side(side).name(Number(value));
    if (key === "impact_turn") return `to land on turn ${value}`;
    if (key === "spread") return `then at ${(value as Point[]).map(gridReference).join(", ")}`;
    if (Array.isArray(value)) return value.map(phrase).join(", ").toLowerCase() || `no ${words}`;
    return key === kind ? `${value}` : `${words} ${value}`;
  };
  const place = placeOf(order);
  const target = contact === undefined ? place && gridReference(place) : contactLabel(contact);
  const verb = [
    then && "then",
    kind,
    device,
    on !== undefined && (on ? "on" : "off"),
    target && `${PREPOSITIONS.get(kind) ?? "towards"} ${target}`,
  ];
  const details = Object.entries(rest).map(detail);
  return [phrase(verb.filter(Boolean).join(" ")), ...details].filter(Boolean).join(" · ");
}
