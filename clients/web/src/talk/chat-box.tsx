/** Where a line is typed, and its audience chosen. */

import { useState } from "preact/hooks";
import { reasonOf } from "../net/link";
import { Problem } from "../ui/sheet";
import type { ChatProps } from "./chat-panel";
import { type Audience, plain } from "./talk";

const LONGEST = 300;

type Choice = [name: string, audience: Audience];
const ALL: Choice = ["All", { to: "all" }];
const SIDE: Choice = ["Side", { to: "side" }];

export function ChatBox({ talk, seats, sides }: ChatProps) {
  const own = seats.find(({ seat }) => seat === talk.seat);
  const eachSide = sides.map(({ name }, side): Choice => [name, { to: "side", side }]);
  const choices = { player: [ALL, SIDE], spectator: [SIDE], referee: [ALL, ...eachSide] }[
    own?.role ?? "spectator"
  ];
  // With company on the side, a plan typed in haste must not go to the enemy.
  const company = seats.some((seat) => seat !== own && seat.side === own?.side);
  const [picked, pick] = useState<number | null>(null);
  const chosen = picked ?? (company ? Math.max(choices.indexOf(SIDE), 0) : 0);
  const [, audience] = choices[chosen] ?? SIDE;
  const [text, setText] = useState("");
  const [error, setError] = useState<string | null>(null);

  const send = (event: SubmitEvent) => {
    event.preventDefault();
    if (!plain(text)) return;
    setText("");
    setError(null);
    talk.say(plain(text), audience).catch((failure) => {
      setError(reasonOf(failure));
      setText((typed) => typed || text);
    });
  };
  const type = (typed: string) => {
    // Nor must the audience change under a line that is being typed.
    if (audience.to === "side") pick(chosen);
    setText(typed);
  };
  const whom = sides[audience.side ?? own?.side ?? -1]?.name;
  const prompt = audience.to === "all" ? "Say to everyone" : `Say to ${whom} only`;
  return (
    <form class="chat-box" data-typing onSubmit={send}>
      {error && <Problem text={error} />}
      <fieldset aria-label="Who hears it">
        {choices.map(([name], index) => (
          <button
            key={name}
            type="button"
            aria-pressed={index === chosen}
            onClick={() => pick(index)}
          >
            {name}
          </button>
        ))}
      </fieldset>
      <input
        type="text"
        aria-label={prompt}
        placeholder={prompt}
        autocomplete="off"
        enterkeyhint="send"
        maxLength={LONGEST}
        value={text}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Escape") return;
          event.stopPropagation();
          event.currentTarget.blur();
        }}
      />
      <button type="submit">Send</button>
    </form>
  );
}
