/** Every lost unit, and the story of the one that is open. */

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Archive, Casualty } from "./archive";
import type { Step } from "./discovery";
import type { Projector } from "./projector";
import { storyOf } from "./story";
import "./losses.css";

interface Props {
  projector: Projector;
  /** The viewer's side, whose losses come first. */
  side: number;
  onOpen(casualty: Casualty | undefined): void;
  onStep(step: Step): void;
}

export function Losses({ projector, side: own, onOpen, onStep }: Props) {
  const { archive, casualty: open, step } = projector;
  // A large battle has hundreds of rows, which a turn's passing does not change.
  return useMemo(() => {
    if (archive.casualties.length === 0)
      return (
        <p class="review-note">
          No unit {projector.match.result ? "was" : "has been"} lost on any side.
        </p>
      );
    const sides = [own, ...[...archive.sides.keys()].filter((side) => side !== own)];
    return (
      <>
        {sides.map((side) => {
          const lost = archive.casualties.filter((casualty) => casualty.side === side);
          return (
            <section key={side} aria-label={`${archive.whose(side)} losses`}>
              <h3>
                {archive.sideName(side)} lost {lost.length || "nothing"}
              </h3>
              <ul>
                {lost.map((casualty) => (
                  <li key={casualty.unit} class="casualty">
                    <button
                      type="button"
                      aria-expanded={casualty === open}
                      onClick={() => onOpen(casualty === open ? undefined : casualty)}
                    >
                      <b>{casualty.name}</b> <span>{storyOf(archive, casualty).gist}</span>{" "}
                      <small>turn {casualty.turn}</small>
                    </button>
                    {casualty === open && (
                      <Tale archive={archive} casualty={casualty} shown={step} onStep={onStep} />
                    )}
                  </li>
                ))}
              </ul>
            </section>
          );
        })}
      </>
    );
  }, [archive.revision, open, step]);
}

function Tale({
  archive,
  casualty,
  shown,
  onStep,
}: {
  archive: Archive;
  casualty: Casualty;
  shown: Step | undefined;
  onStep(step: Step): void;
}) {
  const { steps, lesson } = storyOf(archive, casualty);
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => void element.current?.parentElement?.scrollIntoView({ block: "nearest" }),
    [],
  );
  return (
    <div class="tale" ref={element}>
      <ol>
        {steps.map((step) => (
          <li key={step.text}>
            <button
              type="button"
              aria-current={step.text === shown?.text}
              onClick={() => onStep(step)}
            >
              {step.text}{" "}
              <small>
                Show {step.view === null ? "the truth" : `${archive.whose(step.view)} view`}, turn{" "}
                {step.turn}
              </small>
            </button>
          </li>
        ))}
      </ol>
      <Lesson text={lesson} />
    </div>
  );
}

export function Lesson({ text }: { text: string | undefined }) {
  return text ? (
    <p class="tale-lesson">
      <b>Lesson.</b> {text}
    </p>
  ) : null;
}
