/** The replay's timeline and its controls. */

import { useMemo } from "preact/hooks";
import { Icon, IconButton } from "../playback/icon";
import { usePlayKeys } from "../playback/keys";
import { Lane, type Mark, Timeline } from "../playback/timeline";
import { useKeys } from "../ui/hooks";
import type { Archive } from "./archive";
import { type Projector, SPEEDS } from "./projector";
import "./transport.css";

// More marks of one kind than this could not be told apart.
const MOST_MARKS = 200;
const MOST_LANES = 4;

export function Transport({ projector }: { projector: Projector }) {
  const { archive, head, last, speed } = projector;
  const lanes = useMemo(
    () => archive.sides.map((_, side) => marksOf(archive, side)),
    [archive.revision],
  );
  const drawn = useMemo(() => {
    const rows = lanes.length > MOST_LANES ? [thinned(lanes.flat(), last)] : lanes;
    return rows.map((marks, side) => <Lane key={side} marks={marks} first={0} last={last} />);
  }, [lanes, last]);
  const moments = lanes.flat().flatMap(({ icon, turn }) => (icon === "firing" ? [] : turn));
  const earlier = () => head.seek(Math.max(0, ...moments.filter((turn) => turn < head.turn)));
  const later = () => head.seek(Math.min(last, ...moments.filter((turn) => turn > head.turn)));
  const faster = () =>
    projector.set({ speed: SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length] ?? 1 });
  const play = () => projector.togglePlay();
  usePlayKeys(head, play);
  useKeys({
    "[": earlier,
    "]": later,
    p: () => projector.stepWindow(-1),
    n: () => projector.stepWindow(1),
    s: faster,
    home: () => head.seek(0),
    end: () => head.seek(last),
  });

  return (
    <section class="transport" aria-label="Timeline">
      <div class="transport-lanes">
        <div aria-hidden="true">
          {lanes.length <= MOST_LANES &&
            lanes.map((_, side) => <small key={side}>{archive.sideName(side)}</small>)}
        </div>
        <Timeline head={head} first={0} last={last}>
          {drawn}
        </Timeline>
      </div>
      <div class="transport-buttons">
        <IconButton
          icon="rewind"
          label="Previous contact or loss"
          shortcut="["
          idle={head.turn === 0}
          onClick={earlier}
        />
        <IconButton
          icon="back"
          label="A turn back"
          shortcut=","
          idle={head.turn === 0}
          onClick={() => head.step(-1)}
        />
        <IconButton
          icon={head.playing ? "pause" : "play"}
          label={head.playing ? "Pause" : "Play"}
          shortcut="Space"
          onClick={play}
        />
        <IconButton
          icon="on"
          label="A turn on"
          shortcut="."
          idle={head.turn === last}
          onClick={() => head.step(1)}
        />
        <IconButton
          icon="forward"
          label="Next contact or loss"
          shortcut="]"
          idle={head.turn === last}
          onClick={later}
        />
        <button
          type="button"
          class="glyph-button"
          aria-label={`Speed: ${speed}×`}
          title="Speed (S)"
          onClick={faster}
        >
          {speed}×
        </button>
        <p data-testid="moment">
          <b>Turn {head.turn}</b> <small>of {last}</small>
        </p>
        <small class="transport-key">
          <span class="tone-own">
            <Icon name="firing" />
          </span>{" "}
          fired
          <span class="tone-enemy">
            <Icon name="enemy" />
          </span>{" "}
          first found an enemy unit
          <span class="tone-alarm">
            <Icon name="loss" />
          </span>{" "}
          lost a unit
        </small>
      </div>
    </section>
  );
}

function marksOf(archive: Archive, side: number): Mark[] {
  const firsts = new Map<string, number>();
  for (const [, turn, finder, , , , unitSide, unit] of archive.findings.toReversed()) {
    if (finder === side) firsts.set(`${unitSide} ${unit}`, turn);
  }
  const turnsOf = (all: { side: number; turn: number }[]) =>
    all.filter((each) => each.side === side).map(({ turn }) => turn);
  const marks: Mark[] = [
    ...turnsOf(archive.rounds).map((turn) => ({ turn, icon: "firing", tone: "own" }) as const),
    ...[...firsts.values()].map((turn) => ({ turn, icon: "enemy", tone: "enemy" }) as const),
    ...turnsOf(archive.casualties).map((turn) => ({ turn, icon: "loss", tone: "alarm" }) as const),
  ];
  return thinned(marks, archive.lastTurn);
}

function thinned(marks: Mark[], last: number): Mark[] {
  const slot = ({ icon, turn }: Mark) => `${icon} ${Math.floor((turn * MOST_MARKS) / (last || 1))}`;
  return [...new Map(marks.map((mark) => [slot(mark), mark])).values()];
}
