/** For the end of a battle: how the enemy found the viewer's units. */

import type { Match } from "../match/match";
import { count } from "../match/words";
import { replayLink } from "../route";
import { Loading, useArchive } from "./loading";
import { Lesson } from "./losses";
import { leaveBookmark } from "./projector";
import { storyOf } from "./story";
import "./review.css";

const NARROW_PX = 600;

export function OwnLosses({ match }: { match: Match }) {
  const loader = useArchive(match);
  const { archive } = loader;
  if (!archive) return <Loading loader={loader} />;
  const lost = archive.casualties.filter(({ side }) => side === match.side);
  if (lost.length === 0) return null;
  // Two different mishaps teach more than one twice. A phone has room for one.
  const stories = lost.map((casualty) => ({ casualty, ...storyOf(archive, casualty) }));
  const told = [...new Map(stories.map((story) => [story.gist, story])).values()].slice(
    innerWidth < NARROW_PX ? -1 : -2,
  );
  return (
    <section class="own-losses" aria-label="Your losses">
      {told.map(({ casualty, steps, lesson }) => (
        <article key={casualty.unit}>
          <h2>How {casualty.name} was lost</h2>
          <p>
            {steps.map(({ text }) => text).join(" ")}{" "}
            <a
              href={replayLink(match.id, match.seat)}
              onClick={() =>
                leaveBookmark(match, {
                  turn: casualty.turn,
                  view: null,
                  story: archive.casualties.indexOf(casualty),
                })
              }
            >
              See it on the map
            </a>
          </p>
          <Lesson text={lesson} />
        </article>
      ))}
      {lost.length > told.length && (
        <small>
          The replay tells of {count(lost.length - told.length, "more unit")} that you lost.
        </small>
      )}
    </section>
  );
}
