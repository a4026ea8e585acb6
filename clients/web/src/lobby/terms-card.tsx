/** What someone is told of a match before they take a seat in it. */

import type { Card, CardSeat } from "../protocol.gen";
import { Person, playersOf, refereeOf, termsText } from "./card-words";

interface Props {
  card: Card;
  /** The seat that would be taken. */
  seat: CardSeat | undefined;
  /** Given if any free seat can be chosen. */
  onSeat?(seat: number): void;
}

export function TermsCard({ card, seat: chosen, onSeat }: Props) {
  const occupant = (seat: CardSeat) => {
    if (seat.name !== null) return <Person seat={seat} />;
    if (!onSeat) return seat.seat === chosen?.seat ? <strong>Your seat</strong> : "Open seat";
    return (
      <label class="check">
        <input
          type="radio"
          name="seat"
          aria-label={`Sit with ${card.sides[seat.side ?? -1]}`}
          checked={seat.seat === chosen?.seat}
          onChange={() => onSeat(seat.seat)}
        />
        Sit here
      </label>
    );
  };
  return (
    <section class="terms" aria-label="Terms">
      <h3>{card.title}</h3>
      <p>{termsText(card)}</p>
      <ul class="ruled">
        {playersOf(card).map((seat) => (
          <li key={seat.seat}>
            <strong>{card.sides[seat.side ?? -1]}</strong> {occupant(seat)}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function needsConsent(card: Card): boolean {
  return Boolean(refereeOf(card)) || card.broadcast !== null;
}

/** Who sees through the fog. A player has to `accept` it. */
export function Consent({ card, accept }: { card: Card; accept: boolean }) {
  const referee = refereeOf(card);
  return (
    <section class="consent" aria-label="Who sees through the fog">
      {referee && (
        <p>
          <strong>This battle has a referee: </strong>
          {referee.name === null ? "they have yet to join" : <Person seat={referee} />}. A referee
          sees everything, and can pause, place and remove units, plant false contacts and rule on
          the result.
        </p>
      )}
      {card.broadcast !== null && (
        <p>
          <strong>This battle is broadcast.</strong> Anyone, your enemy included, can see the whole
          truth {card.broadcast} windows late.
        </p>
      )}
      {accept && (
        <label class="check">
          <input type="checkbox" required />I accept this
        </label>
      )}
    </section>
  );
}
