/** What the side has sensed of the enemy: the freshest first, and of those the best known. */

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { contactGlyph } from "../map/symbols";
import type { Match } from "../match/match";
import { contactState, contactTitle } from "../match/words";
import type { Contact } from "../protocol.gen";
import { type ListProps, Press } from "./controls";
import { useSpareKeys } from "./keys";
import "./lists.css";

const QUALITIES = ["heard", "blip", "seen", "identified"];
const GROUPS = ["Held now", "Recent", "Old", "Wrecks"];
const LATELY_WINDOWS = 2;

function groupOf({ knowledge, briefing }: Match, contact: Contact): number {
  if (contact.wrecked) return 3;
  if (contact.last_turn === null) return 0;
  return knowledge.age(contact) <= LATELY_WINDOWS * briefing.window_turns ? 1 : 2;
}

function ranked(match: Match): Contact[] {
  const { knowledge } = match;
  return [...knowledge.contacts.values()].sort(
    (a, b) =>
      groupOf(match, a) - groupOf(match, b) ||
      knowledge.age(a) - knowledge.age(b) ||
      QUALITIES.indexOf(b.quality) - QUALITIES.indexOf(a.quality) ||
      a.error[0] - b.error[0] ||
      b.id - a.id,
  );
}

export function ContactList(props: ListProps) {
  const { match, desk, camera } = props;
  const picked = desk.contact?.id;
  const contacts = useMemo(() => ranked(match), [desk.revision]);
  const live = contacts.filter(({ wrecked }) => !wrecked);
  const choose = (contact: Contact | undefined) => {
    if (!contact) return;
    if (!contact.wrecked) desk.target(contact);
    if (desk.contact?.id === contact.id) camera.reveal(contact);
    else camera.show(contact);
  };
  const next = () => choose(live[live.findIndex(({ id }) => id === picked) + 1] ?? live[0]);
  useSpareKeys(props, { n: next });
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }, [picked]);
  const rows = useMemo(
    () =>
      contacts.map((contact, index) => {
        const group = groupOf(match, contact);
        const above = contacts[index - 1];
        return (
          <li key={contact.id} class={group > 1 ? "stale" : undefined}>
            {(!above || groupOf(match, above) !== group) && <h3>{GROUPS[group]}</h3>}
            <button
              type="button"
              class="row"
              data-contact={contact.id}
              aria-pressed={contact.id === picked}
              onClick={() => choose(contact)}
            >
              <img src={contactGlyph(contact, match.briefing).url} alt="" />
              <strong class="name">{contactTitle(contact, match.briefing)}</strong>
              <small class="doings">
                {contactState(contact, match.knowledge.age(contact), match.briefing)}
              </small>
              {!contact.wrecked && (
                <span class="quality" aria-hidden="true" title={contact.quality}>
                  {"●".repeat(QUALITIES.indexOf(contact.quality) + 1).padEnd(QUALITIES.length, "○")}
                </span>
              )}
            </button>
          </li>
        );
      }),
    [contacts, picked],
  );
  return (
    <section class="contacts" aria-label="Contacts">
      <header>
        <h2>Contacts</h2>
        {live.length > 0 && (
          <Press shortcut="n" label="Next contact" act={next}>
            Next
          </Press>
        )}
      </header>
      {contacts.length === 0 && (
        <p class="empty">
          None. {match.briefing.space ? "Radar and close sight" : "Scouts, ears and radar"} find
          them.
        </p>
      )}
      <ul ref={list}>{rows}</ul>
    </section>
  );
}
