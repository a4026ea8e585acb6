/** Ways past the long lists, for the keyboard. They are buttons, as the fragment holds the route. */

import type { Tray } from "./tray";

export function SkipLinks({ tray }: { tray: Tray }) {
  const focus = (selector: string) => document.querySelector<HTMLElement>(selector)?.focus();
  return (
    <nav class="skip-links" aria-label="Shortcuts">
      {(["orders", "contacts"] as const).map((tab) => (
        <button
          key={tab}
          type="button"
          onClick={() => {
            tray.open(tab);
            requestAnimationFrame(() => focus(`#pane-${tab}`));
          }}
        >
          Go to the {tab}
        </button>
      ))}
      <button type="button" onClick={() => focus("main [aria-label=Map]")}>
        Go to the map
      </button>
    </nav>
  );
}
