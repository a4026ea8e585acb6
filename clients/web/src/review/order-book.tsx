/** The orders given in the window on show, by the side on show; for the truth, by every side. */

import { useMemo } from "preact/hooks";
import { count } from "../match/words";
import { IconButton } from "../playback/icon";
import type { Sitting } from "./archive";
import { deedsOf } from "./deeds";
import type { Step } from "./discovery";
import { type Given, givenBy } from "./given";
import { playersOf } from "./played";
import type { Projector } from "./projector";
import "./order-book.css";

const MOST_LINES = 1000;

interface Props {
  projector: Projector;
  onStep(step: Step): void;
}

export function OrderBook({ projector, onStep }: Props) {
  const { archive, head, sides } = projector;
  const sittings = archive.sittingsAt(head.turn);
  const latest = sittings.at(-1);
  return (
    <div class="order-book">
      <header>
        <IconButton
          icon="back"
          label="Previous window"
          shortcut="P"
          idle={head.turn === 0}
          onClick={() => projector.stepWindow(-1)}
        />
        <p data-testid="window">
          <b>Window {latest?.window ?? 0}</b> <small>ordered after turn {latest?.turn ?? 0}</small>
        </p>
        <IconButton
          icon="on"
          label="Next window"
          shortcut="N"
          idle={head.turn === projector.last}
          onClick={() => projector.stepWindow(1)}
        />
      </header>
      {sittings
        .toReversed()
        .map((sitting) =>
          [null, ...sides].map((side) => (
            <Page key={`${sitting.window} ${side}`} {...{ projector, onStep, sitting, side }} />
          )),
        )}
    </div>
  );
}

/** The page of no side is the referee's. */
function Page(props: Props & { sitting: Sitting; side: number | null }) {
  const { projector, onStep, sitting, side } = props;
  const { archive, match } = projector;
  const given = useMemo(
    () => (side === null ? deedsOf(archive, sitting) : givenBy(archive, match, sitting, side)),
    [sitting, side],
  );
  if (side === null && given.length === 0) return null;
  const what = sitting.window ? "orders" : "deployment";
  const title = side === null ? "The referee's acts" : `${archive.whose(side)} ${what}`;
  const show = ({ text, from, to }: Given) => {
    const place = to ?? from;
    if (place) onStep({ text, turn: sitting.turn, view: side, place, from: to && from });
  };
  return (
    <section aria-label={title}>
      <h3>
        {title} · <bdi>{playersOf(match, side)}</bdi>
      </h3>
      {given.length === 0 && <p class="empty">No orders.</p>}
      <ol>
        {given.slice(0, MOST_LINES).map((line, index) => (
          <li key={index}>
            <button
              type="button"
              class={line.refusal === undefined ? undefined : "refused"}
              onClick={() => show(line)}
            >
              <strong>
                <bdi>{line.who}</bdi>
              </strong>{" "}
              <span>{line.undone ? <s>{line.text}</s> : line.text}</span>{" "}
              {line.undone && <small>Taken back.</small>}
              {line.refusal !== undefined && <small>Refused. {line.refusal}</small>}
            </button>
          </li>
        ))}
      </ol>
      {given.length > MOST_LINES && (
        <p class="empty">And {count(given.length - MOST_LINES, "more order")}.</p>
      )}
      {sitting.cut && <p class="empty">This window had more orders. The replay file has all.</p>}
    </section>
  );
}
