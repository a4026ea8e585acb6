/** A place given without pointing: by its name, or by its grid reference. */

import { readGridReference } from "../match/words";
import type { Place } from "../protocol.gen";
import type { Point } from "../wire";
import { Press } from "./controls";

const NAMES_OFFERED = 4;

export function PlaceField({ named, use }: { named: Place[]; use(place: Point): void }) {
  const enter = (event: KeyboardEvent) => {
    const field = event.currentTarget as HTMLInputElement;
    field.setCustomValidity("");
    if (event.key === "Escape") field.blur();
    if (event.key !== "Enter") return;
    event.preventDefault();
    const place = readGridReference(field.value);
    if (place) {
      field.value = "";
      field.blur();
      use(place);
    } else {
      field.setCustomValidity("Give kilometres east, then north, such as 6.4 7.25.");
      field.reportValidity();
    }
  };
  return (
    <div class="place-field">
      {named.slice(0, NAMES_OFFERED).map(({ name, x, y }) => (
        <Press key={name} act={() => use({ x, y })}>
          {name}
        </Press>
      ))}
      <input
        type="text"
        aria-label="Grid reference"
        placeholder="Grid, such as 6.4E 7.25N"
        enterkeyhint="go"
        autocomplete="off"
        onKeyDown={enter}
      />
    </div>
  );
}
