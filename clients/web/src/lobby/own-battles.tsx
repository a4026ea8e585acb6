/** The account's battles, from the server, and the seats that only this browser holds. */

import { count, signed, verdict } from "../match/words";
import { listMatches } from "../net/lobby";
import { strayBattles } from "../net/shelf";
import type { Card, Matches, Yours } from "../protocol.gen";
import { replayLink, seatLink } from "../route";
import { useInterval } from "../ui/hooks";
import { freeSeats, People, playersOf } from "./card-words";
import { timeLeftText } from "./pace";
import { PageFoot, usePages } from "./pages";
import { Row } from "./row";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
const NONE: Matches = { type: "matches", id: 0, cards: [], next: null, now: 0 };

/** Give it a `key` of the session: another account's pages are not this one's. */
export function OwnBattles({ session, over }: { session: string | undefined; over: boolean }) {
  const pages = usePages(async (after) =>
    session ? listMatches(over ? "finished" : "mine", over ? 10 : 5, after, session) : NONE,
  );
  useInterval(1000);
  const { cards, now } = pages.value ?? NONE;
  const elapsed = Date.now() - (pages.at ?? 0);
  const listed = cards.map(({ match, yours }) => `${match}/${yours?.seat}`);
  const strays = strayBattles(session).filter(
    (battle) => battle.over === over && !listed.includes(`${battle.match}/${battle.seat}`),
  );
  const bare = !cards.length && !strays.length;
  // The front page says nothing of battles to someone who has none.
  if (!over && bare && !pages.error && !pages.trail.length) return null;

  const title = over ? "Finished battles" : "Your battles";
  const [verb, link] = over ? ["Replay", replayLink] : ["Resume", seatLink];
  return (
    <section class="board" aria-label={title}>
      <h2 class="caption">{title}</h2>
      <ul>
        {cards.map(
          ({ yours, ...card }) =>
            yours && (
              <Row
                key={card.match}
                href={link(card.match, yours.seat)}
                title={`${verb}: ${card.title}`}
                state={over ? outcome(card, yours) : standing(card, yours, now + elapsed)}
                urgent={!over && yours.move}
              >
                <Company card={card} yours={yours} />
              </Row>
            ),
        )}
      </ul>
      <PageFoot pages={pages} empty={bare && "Battles that you have finished will be here."} />
      {strays.length > 0 && <h3 class="caption">Only in this browser</h3>}
      <ul>
        {strays.map(({ match, seat, title, state }) => (
          <Row
            key={`${match}/${seat}`}
            href={link(match, seat)}
            title={`${verb}: ${title}`}
            state={state}
          />
        ))}
      </ul>
    </section>
  );
}

/** Null for the referee. */
function sideOf(card: Card, yours: Yours): number | null {
  return card.seats.find(({ seat }) => seat === yours.seat)?.side ?? null;
}

function standing(card: Card, yours: Yours, now: number): string {
  if (!card.started) return `Waiting for ${count(freeSeats(card).length, "player")}`;
  const state = yours.move ? "Your move" : sideOf(card, yours) === null ? "Under way" : "Waiting";
  if (card.recess) return `${state} · paused`;
  return card.due ? `${state} · ${timeLeftText(card.due - now)}` : state;
}

function outcome(card: Card, yours: Yours): string {
  const { result } = card;
  const side = sideOf(card, yours);
  const sides = card.sides.map((name) => ({ name }));
  const ending =
    !result || result.ending === "abandoned"
      ? "Abandoned"
      : verdict(result, side ?? -1, { sides }, side !== null);
  const change = yours.rating_change;
  return change === undefined ? ending : `${ending} · rating ${signed(change)}`;
}

function Company({ card, yours }: { card: Card; yours: Yours }) {
  const side = sideOf(card, yours);
  const others = playersOf(card).filter((seat) => seat.side !== side && seat.name !== null);
  const awaited = card.seats.filter(({ seat }) => yours.waiting_for.includes(seat));
  return (
    <>
      <span class="detail">
        {side === null ? "You referee" : card.sides[side]}
        {others.length > 0 && (side === null ? " " : " against ")}
        <People seats={others} />
        {card.rated && " · rated"}
        {card.ended && <span class="date"> {DATE.format(card.ended)}</span>}
      </span>
      {card.started && awaited.length > 0 && (
        <span class="detail">
          Your side is waiting for <People seats={awaited} />
        </span>
      )}
    </>
  );
}
