/** The rarer terms of a new battle, folded away. */

import { count } from "../match/words";
import { Check } from "../ui/check";
import { Choice } from "./choice";
import { botsOf, type Draft, ownSeat, seatsOf } from "./draft";

const DELAYS = [2, 3, 5, 10, 15];

interface Props {
  draft: Draft;
  bots: [name: string, label: string][];
  amend(changes: Partial<Draft>): void;
}

export function Options({ draft, bots, amend }: Props) {
  const { open = false, rated = false, referee = false, broadcast } = draft;
  const seated = botsOf(draft).filter(Boolean).length;
  // What is folded away still holds, so the fold names it.
  const chosen = [
    open && "open",
    rated && "rated",
    referee && "you referee",
    broadcast && "broadcast",
    draft.sides && `${count(seatsOf(draft).length, "seat")} on ${draft.sides} sides`,
    seated && count(seated, "bot"),
  ].filter(Boolean);
  return (
    <details class="options">
      <summary>
        More options <small>{chosen.join(" · ") || "open, rated, teams, referee, broadcast"}</small>
      </summary>
      <Check
        label="Open: it is listed, and anyone can sit"
        on={open}
        set={(open) => amend({ open })}
      />
      <Check
        label="Rated: people only, with no referee"
        on={rated}
        set={(rated) => amend(rated ? { rated, referee: false, bots: {} } : { rated })}
      />
      <Check
        label="Be the referee: see everything, and command nothing"
        on={referee}
        set={(referee) => amend({ referee, rated: false })}
      />
      <Choice
        label="Broadcast"
        value={broadcast}
        set={(broadcast) => amend({ broadcast })}
        options={[
          [undefined, "None"],
          ...DELAYS.map((delay): [number, string] => [
            delay,
            `Anyone sees the truth, ${delay} windows late`,
          ]),
        ]}
      />
      <Size {...{ draft, amend }} />
      {!rated && (seatsOf(draft).length > 2 || referee) && <Seats {...{ draft, bots, amend }} />}
    </details>
  );
}

function upTo(least: number, most: number): [number, string][] {
  return Array.from({ length: most - least + 1 }, (_, step) => [least + step, `${least + step}`]);
}

function Size({ draft, amend }: Omit<Props, "bots">) {
  const { scenario } = draft;
  const usual = new Set(scenario.seats).size;
  const { sides = usual, team = 1 } = draft;
  const resize = (sides: number, team: number) => amend({ sides, team, bots: {} });
  return (
    <div class="fields">
      {scenario.sides.length > usual && scenario.seats.length === usual && (
        <Choice
          label="Sides"
          value={sides}
          options={upTo(usual, scenario.sides.length)}
          set={(sides) => resize(sides, team)}
        />
      )}
      {scenario.most_team > 1 && (
        <Choice
          label="Players a side"
          value={team}
          options={upTo(1, scenario.most_team)}
          set={(team) => resize(sides, team)}
        />
      )}
    </div>
  );
}

function Seats({ draft, bots, amend }: Props) {
  const seats = seatsOf(draft);
  const title = (side: string, seat: number) =>
    seats.indexOf(side) === seats.lastIndexOf(side)
      ? `${side}'s seat`
      : `${side}'s seat ${seat - seats.indexOf(side) + 1}`;
  return (
    <div class="seat-plan">
      {seats.map((side, seat) => (
        <Choice
          key={seat}
          label={title(side, seat)}
          value={botsOf(draft)[seat] ?? null}
          options={seat === ownSeat(draft) ? [[null, "You"]] : [[null, "A person"], ...bots]}
          set={(bot) => amend({ bots: { ...draft.bots, [seat]: bot } })}
        />
      ))}
    </div>
  );
}
