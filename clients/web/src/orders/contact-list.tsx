/** What the side has sensed of the enemy, freshest first. */

import type { Camera } from "../map/camera";
import { freshness } from "../map/sensor-marks";
import { contactGlyph } from "../map/symbols";
import type { Match } from "../match/match";
import { contactState, contactTitle } from "../match/words";
import type { Contact } from "../protocol.gen";
import type { Desk } from "./desk";

export function ContactList({ match, desk, camera }: { match: Match; desk: Desk; camera: Camera }) {
  const { knowledge, briefing } = match;
  const contacts = [...knowledge.contacts.values()].sort(
    (a, b) =>
      Number(a.wrecked) - Number(b.wrecked) || knowledge.age(a) - knowledge.age(b) || b.id - a.id,
  );
  const choose = (contact: Contact) => {
    if (desk.offers("fire") && !contact.wrecked) {
      desk.target(contact);
      camera.reveal(contact);
    } else camera.lookAt(contact);
  };
  return (
    <section class="contacts" aria-label="Contacts">
      <h2>Contacts</h2>
      {contacts.length === 0 && <p class="empty">None. Scouts, ears and radar find them.</p>}
      <ul>
        {contacts.map((contact) => (
          <li key={contact.id} class={freshness(match, contact) < 0.5 ? "stale" : undefined}>
            <button
              type="button"
              class="row"
              aria-pressed={desk.aim?.contact === contact.id}
              onClick={() => choose(contact)}
            >
              <img src={contactGlyph(contact, briefing).url} alt="" />
              <strong class="title">{contactTitle(contact, briefing)}</strong>
              <small class="detail">{contactState(contact, knowledge.age(contact))}</small>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
