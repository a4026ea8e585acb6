/** A slider over a run of turns, with what happened marked along it. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "./icon";
import type { Playhead } from "./playhead";
import "./playback.css";

export interface Mark {
  turn: number;
  icon: IconName;
  tone: string;
}

interface Span {
  first: number;
  last: number;
}

export function Timeline({
  head,
  first,
  last,
  children,
}: Span & { head: Playhead; children: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  // It moves on every animation frame, which is too often to render.
  useLayoutEffect(() => {
    const glide = () => {
      const played = share(head.turn - 1 + (head.progress ?? 1), { first, last });
      element.current?.style.setProperty("--played", played);
    };
    glide();
    return head.moved.listen(glide);
  }, [head, first, last]);
  return (
    <div class="timeline" ref={element}>
      <div aria-hidden="true">
        {children}
        <i class="rail" />
      </div>
      <input
        type="range"
        aria-label="Turn on show"
        aria-valuetext={`Turn ${head.turn} of ${last}`}
        min={first}
        max={last}
        value={head.turn}
        onInput={({ currentTarget }) => head.seek(currentTarget.valueAsNumber)}
        // Gives the arrow keys back to the map.
        onPointerUp={({ currentTarget }) => currentTarget.blur()}
      />
    </div>
  );
}

/** Later marks are drawn over earlier ones. */
export function Lane({ marks, ...span }: Span & { marks: Mark[] }) {
  return (
    <div class="lane">
      {marks.map(({ turn, icon, tone }) => (
        <span
          key={`${icon} ${turn}`}
          class={`tone-${tone} mark-${icon}`}
          style={{ left: share(turn, span) }}
        >
          <Icon name={icon} />
        </span>
      ))}
    </div>
  );
}

function share(turn: number, { first, last }: Span): string {
  return `${last > first ? (100 * (turn - first)) / (last - first) : 100}%`;
}
