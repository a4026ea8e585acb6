/** An invite, fetched from the server and ready to copy. */

import { useRef, useState } from "preact/hooks";
import type { Match } from "../match/match";
import { useLoaded } from "./hooks";
import { Problem } from "./sheet";

/** Without a `seat`, the invite is for a spectator. */
export function InviteLink({ match, seat, label }: { match: Match; seat?: number; label: string }) {
  const { value: link = "", error } = useLoaded(() => match.invite(seat));
  const field = useRef<HTMLInputElement>(null);
  const [button, setButton] = useState("Copy");
  if (error) return <Problem text={error} />;

  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setButton("Copied");
    } catch {
      // A page served over plain HTTP has no clipboard; the player can copy the selection.
      setButton("Selected");
    }
  };

  return (
    <div class="invite">
      <label class="field">
        {label}
        <input
          type="text"
          readOnly
          ref={field}
          value={link}
          onFocus={() => field.current?.select()}
        />
      </label>
      <button type="button" disabled={!link} onClick={copy}>
        {button}
      </button>
    </div>
  );
}
