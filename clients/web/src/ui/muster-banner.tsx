/** The way into the force picker, for as long as the seat can buy. */

import { useState } from "preact/hooks";
import type { Match } from "../match/match";
import { tabMemory } from "../net/memory";
import type { Purse } from "../protocol.gen";
import { credits } from "../workshop/words";
import { useLoaded } from "./hooks";
import { NOT_LOADED } from "./sheet";

export function MusterBanner({ match }: { match: Match }) {
  return match.purse && match.commanding ? <Buying match={match} purse={match.purse} /> : null;
}

function Buying({ match, purse }: { match: Match; purse: Purse }) {
  const { value: screen, error } = useLoaded(() => import("../workshop/picker"));
  const key = `picking/${match.id}/${match.seat}`;
  // It would hide the invite links, so it waits to be asked while a seat is open.
  const [open, setOpen] = useState(
    () => tabMemory.load<boolean>(key) ?? !(purse.mustered || match.openSeats.length),
  );
  const show = (on: boolean) => {
    tabMemory.save(key, on);
    setOpen(on);
    // Or the battle could start in the middle of the shopping.
    if (on && match.ready) void match.setReady(false);
  };
  return (
    <>
      <p class="banner">
        <span>
          {error
            ? NOT_LOADED
            : `${purse.mustered ? "Your" : "The usual"} force costs ${credits(purse.spent)} of your ${credits(purse.budget)} credits.`}
        </span>
        <button
          type="button"
          class={purse.mustered ? undefined : "primary"}
          onClick={() => show(true)}
        >
          {purse.mustered ? "Change force" : "Choose force"}
        </button>
      </p>
      {open && screen && <screen.Picker match={match} purse={purse} onClose={() => show(false)} />}
    </>
  );
}
