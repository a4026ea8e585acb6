/** The keys that the live map and the replay share: Space, comma and full stop. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { useKeys } from "../ui/hooks";
import type { Playhead } from "./playhead";

export function usePlayKeys(head: Playhead, onSpace: () => void): void {
  useKeys({ ",": () => head.step(-1), ".": () => head.step(1) });
  // A clicked button keeps the focus. Space must not press Ready again for someone who means to skip.
  const clicked = useRef<Element | null>(null);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const remember = ({ type, target }: Event) => {
      clicked.current = type === "pointerup" ? (target as Element).closest("button") : null;
    };
    const press = (event: KeyboardEvent) => {
      const control = document.querySelector(
        ":is(button, summary, select, textarea, input:not([type=range])):focus",
      );
      if (event.key !== " " || (control && control !== clicked.current)) return;
      if (document.querySelector("dialog[open]")) return;
      event.preventDefault();
      if (event.type === "keydown" && !event.repeat) onSpace();
    };
    for (const type of ["pointerup", "focusout"]) addEventListener(type, remember, { signal });
    for (const type of ["keydown", "keyup"] as const) addEventListener(type, press, { signal });
    return () => listening.abort();
  });
}
