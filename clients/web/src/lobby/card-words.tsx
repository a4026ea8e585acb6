/** A match's card, as a player reads it. */

import { Fragment } from "preact";
import type { Card, CardSeat } from "../protocol.gen";
import { paceText } from "./pace";

export function refereeOf(card: Card): CardSeat | undefined {
  return card.seats.find(({ role }) => role === "referee");
}

export function playersOf(card: Card): CardSeat[] {
  return card.seats.filter(({ role }) => role === "player");
}

export function freeSeats(card: Card): CardSeat[] {
  return playersOf(card).filter(({ name }) => name === null);
}

export function termsText(card: Card): string {
  return [
    paceText(card),
    card.rated ? "rated" : "unrated",
    card.budget !== null && `${card.budget.toLocaleString("en-GB")} credits a side`,
    card.average_damage && "average damage",
    refereeOf(card) && "refereed",
    card.broadcast !== null && "broadcast",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A guest can take any name, so the note is a badge that no name can imitate. */
export function Person({ seat }: { seat: CardSeat }) {
  const kind = seat.bot ? "bot" : seat.member ? "member" : "guest";
  return (
    <span class="person">
      <bdi>{seat.name}</bdi>{" "}
      <small class={kind}>{seat.rating === null ? kind : `${kind} ${seat.rating}`}</small>
    </span>
  );
}

/** Those who are seated, up to `most` of them. */
export function People({ seats, most = 3 }: { seats: CardSeat[]; most?: number }) {
  const seated = seats.filter(({ name }) => name !== null);
  return (
    <>
      {seated.slice(0, most).map((seat, index) => (
        <Fragment key={seat.seat}>
          {index > 0 && ", "}
          <Person seat={seat} />
        </Fragment>
      ))}
      {seated.length > most && ` and ${seated.length - most} more`}
    </>
  );
}
