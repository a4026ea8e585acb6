/** The lines of chat that a seat can hear, oldest first, and the box in which it answers. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Line, SeatInfo } from "../protocol.gen";
import { useSignal, useTask } from "../ui/hooks";
import { Problem } from "../ui/sheet";
import { ChatBox } from "./chat-box";
import type { Talk } from "./talk";
import "./talk.css";

// A reader who has scrolled further back than this is not pulled down by a new line.
const FOLLOWING_PX = 40;

export interface ChatProps {
  talk: Talk;
  seats: SeatInfo[];
  sides: { name: string }[];
}

/** It fills its container. The children take the place of its heading. */
export function ChatPanel({ children, ...props }: ChatProps & { children?: ComponentChildren }) {
  const { talk, seats } = props;
  useSignal(talk.changed);
  const list = useRef<HTMLOListElement>(null);
  const following = useRef(true);
  const task = useTask();
  const catchUp = () => {
    if (!list.current?.clientHeight || !following.current) return;
    list.current.scrollTop = list.current.scrollHeight;
    if (!document.hidden) talk.read();
  };
  useLayoutEffect(catchUp, [talk.lines.at(-1)]);
  useLayoutEffect(() => {
    const resizes = new ResizeObserver(catchUp);
    resizes.observe(list.current as Element);
    document.addEventListener("visibilitychange", catchUp);
    return () => {
      resizes.disconnect();
      document.removeEventListener("visibilitychange", catchUp);
    };
  }, [talk]);
  const scrolled = ({ currentTarget: box }: { currentTarget: HTMLElement }) => {
    following.current = box.scrollHeight - box.scrollTop - box.clientHeight < FOLLOWING_PX;
    if (following.current) talk.read();
  };
  const mute = (seat: number, muted: boolean) => task.run(() => talk.mute(seat, muted));
  const muted = seats.filter(({ seat }) => talk.muted.includes(seat));
  return (
    <section class="chat" aria-label="Chat">
      {children ?? <h2 class="caption">Chat</h2>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <ol ref={list} tabIndex={0} aria-label="What has been said" onScroll={scrolled}>
        {talk.lines.length === 0 && <li class="empty">Nothing has been said.</li>}
        {talk.lines.map((line, index) => (
          <Said key={index} {...props} line={line} onMute={() => mute(line.seat, true)} />
        ))}
      </ol>
      {muted.length > 0 && (
        <p class="chat-muted">
          {muted.map(({ seat, name }) => (
            <button key={seat} type="button" onClick={() => mute(seat, false)}>
              Unmute <bdi>{name}</bdi>
            </button>
          ))}
        </p>
      )}
      {task.error && <Problem text={task.error} />}
      <ChatBox {...props} />
    </section>
  );
}

function Said({ line, onMute, ...props }: ChatProps & { line: Line; onMute(): void }) {
  const speaker = speakerOf(props, line);
  const when = new Date(line.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return (
    <li class={line.side === null ? "said" : "said aside"}>
      <strong title={when}>
        <bdi>{line.name}</bdi> <small>{setting(props, line)}</small>
      </strong>
      {speaker && line.seat !== props.talk.seat && (
        <button type="button" aria-label={`Mute ${line.name}`} onClick={onMute}>
          Mute
        </button>
      )}
      <p dir="auto">{line.text}</p>
    </li>
  );
}

/** Nobody, if they have since given up their seat. */
function speakerOf({ seats }: ChatProps, line: Line): SeatInfo | undefined {
  return seats.find(({ seat, name }) => seat === line.seat && name === line.name);
}

/** Who speaks, and to whom: a guest can take any name, so a name alone proves nothing. */
function setting(props: ChatProps, line: Line): string {
  const { role, side } = speakerOf(props, line) ?? {};
  const who = role === "player" ? props.sides[side ?? -1]?.name : (role ?? "gone");
  if (line.side === null) return `${who}, to all`;
  return role === "player" ? `${who} only` : `${who}, ${props.sides[line.side]?.name} only`;
}

/** Reads each new line to a screen reader. Put it where it is never folded away. */
export function ChatHerald(props: ChatProps) {
  useSignal(props.talk.changed);
  const { news } = props.talk;
  return (
    <div class="unseen" aria-live="polite" data-testid="chat-herald">
      {news && <p key={news}>{`${news.name}, ${setting(props, news)}: ${news.text}`}</p>}
    </div>
  );
}

export function Unread({ talk }: { talk: Talk }) {
  useSignal(talk.changed);
  const { length } = talk.unread;
  return length ? (
    <span class="unread">
      {length}
      <span class="unseen"> unread</span>
    </span>
  ) : null;
}
