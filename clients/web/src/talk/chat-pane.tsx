/** The chat's place on the battle screen: under the log, where it folds, or in the tray. */

import { useState } from "preact/hooks";
import type { Match } from "../match/match";
import { browserMemory } from "../net/memory";
import { useKeys, useSignal } from "../ui/hooks";
import type { Tray } from "../ui/tray";
import { ChatHerald, ChatPanel, Unread } from "./chat-panel";

export function ChatPane({ match, tray }: { match: Match; tray: Tray }) {
  const { talk, seats, briefing } = match;
  useSignal(talk.changed);
  const [open, setOpen] = useState(() => browserMemory.load<boolean>("chat-open") ?? false);
  const unfold = (wanted: boolean) => {
    browserMemory.save("chat-open", wanted);
    setOpen(wanted);
  };
  useKeys({
    "/": () => {
      unfold(true);
      tray.open("chat");
      // The panel is drawn before the next task, and so before the next key.
      setTimeout(() => document.querySelector<HTMLElement>("#pane-chat input")?.focus());
    },
  });
  const props = { talk, seats, sides: briefing.sides };
  const latest = talk.unread.at(-1);
  return (
    <>
      <div class={open ? "pane" : "pane folded"} id="pane-chat">
        <ChatPanel {...props}>
          <button
            type="button"
            class="chat-fold"
            title="Chat (/)"
            aria-expanded={open}
            onClick={() => unfold(!open)}
          >
            <span class="caption">Chat</span>
            <Unread talk={talk} />
            {latest && !open && (
              <small aria-hidden="true">
                <bdi>{latest.name}</bdi>: <bdi>{latest.text}</bdi>
              </small>
            )}
          </button>
        </ChatPanel>
      </div>
      <ChatHerald {...props} />
    </>
  );
}
