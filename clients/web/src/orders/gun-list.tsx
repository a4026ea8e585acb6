/** The guns that can hit a contact, best first, and why the rest cannot. */

import { chanceText, contactState, distance } from "../match/words";
import type { Contact } from "../protocol.gen";
import { type DeskProps, Press } from "./controls";
import type { Desk } from "./desk";
import { stockOf, weaponsOf } from "./mission";
import { ShipNotes } from "./ship-notes";
import type { Candidate } from "./shortlist";

/** The contact stays picked, so choosing the gun aims it. */
export function takeCandidate(desk: Desk, { gun, mount, munition }: Candidate): void {
  desk.select(gun);
  desk.draft?.plan({ mountOf: { [gun.id]: mount }, munition });
}

export function GunList({ match, desk, contact }: DeskProps & { contact: Contact }) {
  const { candidates } = desk.advice;
  if (!candidates) return <small>Asking the guns…</small>;
  const able = candidates.filter(({ fire }) => fire);
  const unable = candidates.filter(({ fire }) => !fire);
  const timed = able.filter(
    ({ gun, mount, fire }) => !fire?.direct && weaponsOf(match, gun)[mount]?.together,
  );
  const together = () => {
    desk.selection.set(timed.map(({ gun }) => gun));
    desk.draft?.plan({ method: "together" });
  };
  return (
    <>
      <small>{contactState(contact, match.knowledge.age(contact), match.briefing)}</small>
      <ShipNotes type={match.briefing.types[contact.type ?? ""]} />
      {able.length === 0 && <p>No gun can hit it from where it stands.</p>}
      <ol class="gun-list" aria-label="Guns that can hit it">
        {able.map((candidate, index) => {
          const { gun, mount, fire, refusal } = candidate;
          const left = stockOf(match, gun, mount).find(([key]) => key === candidate.munition)?.[1];
          return (
            <li key={gun.id}>
              <Press
                shortcut={index < 9 ? String(index + 1) : ""}
                act={() => takeCandidate(desk, candidate)}
              >
                <b>{fire && chanceText(fire)}</b> <strong>{gun.name}</strong>{" "}
                <small>
                  {refusal ? "danger close" : distance(fire?.range ?? 0)} ·{" "}
                  {match.typeOf(gun)?.engages
                    ? `turn ${fire?.impact_turn} · ${weaponsOf(match, gun)[mount]?.title}`
                    : `lands turn ${fire?.impact_turn} · ${gun.plan.length ? "busy" : `${left} left`}`}
                </small>
              </Press>
            </li>
          );
        })}
      </ol>
      {timed.length > 1 && <Press act={together}>Time on target with {timed.length} guns</Press>}
      {unable.length > 0 && (
        <details class="unable" open={able.length === 0}>
          <summary>{unable.length} cannot</summary>
          {unable.map(({ gun, refusal }) => (
            <small key={gun.id}>
              <strong>{gun.name}</strong> {refusal?.text}
            </small>
          ))}
        </details>
      )}
    </>
  );
}
