/** The controls for the last windows' turns. */

import { useEffect } from "preact/hooks";
import { Herald } from "../log/herald";
import { isCrack } from "../log/log";
import type { Match } from "../match/match";
import { count } from "../match/words";
import { useSignal } from "../ui/hooks";
import type { BattleEvent } from "../wire";
import { Icon, IconButton } from "./icon";
import { usePlayKeys } from "./keys";
import type { Playback } from "./playback";
import { Lane, type Mark, Timeline } from "./timeline";
import "./playback.css";

export function PlaybackBar({ match, playback }: { match: Match; playback: Playback }) {
  const { head, first, last, behind, vigil } = playback;
  useSignal(playback.turned);
  useSignal(vigil.changed);
  usePlayKeys(head, () => (behind ? playback.skip() : playback.playWindow()));
  useEffect(() => {
    // A hidden tab gets no animation frames, and would wait on this one for good.
    const finish = () => head.playing && playback.skip();
    document.addEventListener("visibilitychange", finish);
    return () => document.removeEventListener("visibilitychange", finish);
  }, [head, playback]);

  const marks: Mark[] = [];
  for (let turn = first + 1; turn <= playback.reached; turn++) {
    const mark = markOf(match.history.at(turn).events);
    if (mark) marks.push({ ...mark, turn });
  }
  const middle = head.playing
    ? ({ icon: "pause", label: "Pause", onClick: () => head.pause() } as const)
    : behind
      ? ({ icon: "play", label: "Play from here", onClick: () => head.play() } as const)
      : ({
          icon: "again",
          label: "Play the last window again",
          shortcut: "Space",
          onClick: () => playback.playWindow(),
        } as const);

  return (
    <section class={behind ? "playback behind" : "playback"} aria-label="Playback">
      <IconButton
        icon="back"
        label="A turn back"
        shortcut=","
        idle={head.turn <= first}
        onClick={() => head.step(-1)}
      />
      <IconButton {...middle} idle={first === last} />
      <IconButton
        icon="on"
        label="A turn on"
        shortcut="."
        idle={!behind}
        onClick={() => head.step(1)}
      />
      <Timeline head={head} first={first} last={last}>
        <Lane marks={marks} first={first} last={last} />
      </Timeline>
      <p class="moment" data-testid="moment">
        {match.deploying ? "Deployment" : `Turn ${head.turn}`}
        <small>
          {head.playing ? "playing" : behind ? `${count(last - head.turn, "turn")} ago` : "now"}
        </small>
      </p>
      <button
        type="button"
        class={behind ? "skip primary" : "skip"}
        title="Skip to the present (Space)"
        aria-disabled={!behind}
        onClick={() => playback.skip()}
      >
        Skip
      </button>
      <div class="stopped" aria-live="polite">
        {vigil.reason && playback.reached === last && (
          <button type="button" title="Dismiss" onClick={() => vigil.dismiss()}>
            <span>
              <b>Stopped.</b> {vigil.reason}
            </span>
            <Icon name="loss" />
          </button>
        )}
      </div>
      <Herald match={match} waiting={playback.reached < last} />
    </section>
  );
}

function markOf(events: BattleEvent[]): Omit<Mark, "turn"> | null {
  const any = (kind: string) => events.some((event) => event[0] === kind);
  if (any("lost")) return { icon: "loss", tone: "alarm" };
  if (
    any("hit") ||
    any("dodged") ||
    events.some(isCrack) ||
    events.some((e) => (e[0] === "track" && e[6]) || (e[0] === "missile" && e[7]))
  )
    return { icon: "alarm", tone: "alarm" };
  if (any("wrecked")) return { icon: "good", tone: "good" };
  if (any("found") || any("track")) return { icon: "enemy", tone: "enemy" };
  return any("shot") || any("launched") ? { icon: "firing", tone: "own" } : null;
}
