/** An invite, fetched from the server and ready to copy. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Match } from "../match/match";
import { useLoaded } from "./hooks";
import { Problem } from "./sheet";

interface Props {
  match: Pick<Match, "invite">;
  /** Without one, the invite is for a spectator. */
  seat?: number;
  label: string;
}

export function InviteLink({ match, seat, label }: Props) {
  const { value: link = "", error } = useLoaded(() => match.invite(seat));
  return error ? <Problem text={error} /> : <LinkField link={link} label={label} />;
}

/** With `atOnce`, the link is copied as it appears. */
export function LinkField(props: { link: string; label: string; atOnce?: boolean }) {
  const { link, label, atOnce } = props;
  const field = useRef<HTMLInputElement>(null);
  const [button, setButton] = useState("Copy");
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
  useEffect(() => {
    if (atOnce) void copy();
  }, []);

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
