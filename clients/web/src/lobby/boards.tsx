/** What anyone can look at: open battles, broadcasts and the ladder. */

import { count } from "../match/words";
import { askOnce, listMatches } from "../net/lobby";
import { type Card, type Rung, VERSION } from "../protocol.gen";
import { openLink, seatLink, watchLink } from "../route";
import { freeSeats, People, playersOf, termsText } from "./card-words";
import { PageFoot, usePages } from "./pages";
import { Row } from "./row";

interface Props {
  session: string | undefined;
}

const BOARDS = {
  open: {
    title: "Open battles",
    empty:
      "Nobody is waiting for a player. To open a battle yourself, see More options under Play.",
    row(card: Card) {
      const free = `${count(freeSeats(card).length, "seat")} free`;
      return card.yours
        ? { href: seatLink(card.match, card.yours.seat), verb: "Resume", state: free }
        : { href: openLink(card.match), verb: "Join", state: free };
    },
  },
  broadcasts: {
    title: "Broadcasts",
    empty: "No battle is being broadcast just now.",
    row: ({ match, result, started, broadcast }: Card) => ({
      href: watchLink(match),
      verb: "Watch",
      state: result ? "Over" : started ? `${broadcast} windows behind` : "Not yet begun",
    }),
  },
};

export function Board({ list, session }: Props & { list: keyof typeof BOARDS }) {
  const { title, empty, row } = BOARDS[list];
  const pages = usePages((after) => listMatches(list, 10, after, session));
  const cards = pages.value?.cards ?? [];
  return (
    <section class="board" aria-label={title}>
      <h2 class="caption">{title}</h2>
      <ul>
        {cards.map((card) => {
          const { href, verb, state } = row(card);
          return (
            <Row key={card.match} href={href} title={`${verb}: ${card.title}`} state={state}>
              <span class="detail">
                <People seats={playersOf(card)} />
              </span>{" "}
              <span class="detail">{termsText(card)}</span>
            </Row>
          );
        })}
      </ul>
      <PageFoot pages={pages} empty={!cards.length && empty} />
    </section>
  );
}

export function Ladder({ session }: Props) {
  const pages = usePages((after) =>
    askOnce(null, { type: "ladder", v: VERSION, limit: 20, after, session }),
  );
  const { rungs = [], yours = null } = pages.value ?? {};
  const own = (rung: Rung) => rung.name === yours?.name;
  const shown = yours && !rungs.some(own) ? [...rungs, yours] : rungs;
  return (
    <section class="board" aria-label="Ladder">
      <h2 class="caption">Ladder</h2>
      {shown.length > 0 && (
        <table>
          <thead>
            <tr>
              {["Place", "Member", "Rating", "Games", "Wins"].map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown
              .toSorted((a, b) => a.place - b.place)
              .map((rung) => (
                <tr key={rung.name} aria-current={own(rung)}>
                  <td>{rung.place}</td>
                  <td>
                    <bdi>{rung.name}</bdi>
                  </td>
                  <td>{rung.rating}</td>
                  <td>{rung.games}</td>
                  <td>{rung.wins}</td>
                </tr>
              ))}
          </tbody>
        </table>
      )}
      <PageFoot pages={pages} empty={!shown.length && "Nobody is on the ladder yet."} />
      {pages.value && !yours && (
        <p class="bare">For a place here, set a password and finish a rated battle.</p>
      )}
    </section>
  );
}
