/** The orders that the chosen units accept, and the form for the one in hand. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { contactTitle, count, gridReference, nameList } from "../match/words";
import type { Unit } from "../protocol.gen";
import { Check } from "../ui/check";
import { ActionGroups } from "./action-groups";
import { actionsFor } from "./actions";
import { MOST_ASKED } from "./batches";
import { Blanks, StandingReactions } from "./blanks";
import { type DeskProps, Press, Refusals } from "./controls";
import { DrillNotes } from "./drill-notes";
import { FireButtons } from "./fire-form";
import { isAimed, soleSetting } from "./forms";
import { GunList } from "./gun-list";
import { useOrderKeys } from "./keys";
import { LookForm } from "./look-form";
import { ShipNotes } from "./ship-notes";
import { Going, Mounts, Particulars, Plan } from "./unit-notes";
import "./orders.css";
import "./vehicles.css";

const REFUSALS_SHOWN = 4;

export function OrderPanel(props: DeskProps) {
  const { desk } = props;
  const { draft, lookout, selection } = desk;
  const { units } = selection;
  const actions = actionsFor(props.match, desk);
  useOrderKeys(props, actions);
  const sheet = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => sheet.current?.scrollTo(0, 0), [draft, lookout]);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (draft && !isAimed(draft.form)) void desk.commit();
  };
  const waits = draft?.form.queues ?? desk.offers.some(({ form }) => form.queues);
  return (
    <section class="orders" aria-label="Orders">
      <form class="order-sheet" ref={sheet} onSubmit={submit}>
        <header class={draft?.firing || units.length === 0 ? "slim" : undefined}>
          <Heading {...props} />
          <div class="tools">
            {actions
              // A mission needs the room.
              .filter(({ held, group }) => held || !(draft?.firing || group))
              .map(({ id, kind, label, text, key, held, act }) => (
                <Press
                  key={id}
                  order={kind}
                  title={held ? "Put it down (Escape)" : text}
                  shortcut={draft?.pinned || draft?.firing ? "" : key}
                  pressed={draft?.firing ? undefined : held}
                  act={act}
                >
                  {draft?.firing ? "Cancel" : label}
                </Press>
              ))}
          </div>
          {(!draft || draft.form.deployment) && !lookout && <ActionGroups actions={actions} />}
        </header>
        {draft && !isAimed(draft.form) && <small>{draft.form.text}</small>}
        {draft && <Blanks key={draft.offer.id} {...props} draft={draft} />}
        {draft && !isAimed(draft.form) && (
          <button type="submit" class="primary" data-order="commit">
            Give the order
          </button>
        )}
        {waits && !lookout && units.some(({ plan }) => plan.length) && (
          <Check label="After its current orders" on={desk.then} set={(on) => desk.queue(on)} />
        )}
        {lookout ? <LookForm {...props} lookout={lookout} /> : <Standing {...props} />}
      </form>
      <footer>
        <Refusals lines={refusalLines(props)} />
        {draft?.firing ? <FireButtons {...props} draft={draft} /> : <UndoLine {...props} />}
      </footer>
    </section>
  );
}

function Heading({ match, desk }: DeskProps) {
  const { selection, contact, draft } = desk;
  const { units, kin } = selection;
  const [unit] = units;
  if (!unit) {
    const idle = match.deploying ? "Deployment" : "No unit chosen";
    return <h3>{contact ? contactTitle(contact, match.briefing) : idle}</h3>;
  }
  const alone = `${match.typeOf(unit)?.title} at ${gridReference(unit)}`;
  return (
    <div class="chosen">
      <h3>
        {units.length > 1 ? count(units.length, "unit") : unit.name}{" "}
        <small>{units.length > 1 ? units.map(({ name }) => name).join(", ") : alone}</small>
      </h3>
      {kin.length > units.length && !draft?.firing && (
        <Press shortcut="*" title="Choose every unit of this type" act={() => selection.takeKin()}>
          All {kin.length}
        </Press>
      )}
    </div>
  );
}

/** What stands while no form needs the room: the plan, the reactions and the unit's figures. */
function Standing(props: DeskProps) {
  const { match, desk } = props;
  const { draft, contact, offers } = desk;
  const { units } = desk.selection;
  const [unit] = units;
  if (!unit) return contact ? <GunList {...props} contact={contact} /> : <Opening {...props} />;
  if (draft?.firing) return null;
  const resting = !draft || draft.form.deployment;
  const mate = match.mateOf(unit);
  return (
    <>
      {mate && (
        <p class="mates-unit">
          <bdi>{mate}</bdi> commands this unit.
        </p>
      )}
      {units.length === 1 && <Going match={match} unit={unit} />}
      {units.length === 1 && <ShipNotes type={match.typeOf(unit)} unit={unit} />}
      {units.length === 1 && <DrillNotes unit={unit} />}
      {units.slice(0, MOST_ASKED).map((each) => (
        <Plan key={each.id} {...props} unit={each} named={units.length > 1} />
      ))}
      {resting && units.length === 1 && <Mounts {...props} unit={unit} />}
      {offers.map((offer) => {
        const blank = resting && soleSetting(offer.form, "reactions");
        return blank && <StandingReactions key={offer.id} {...props} offer={offer} blank={blank} />;
      })}
      {resting && units.length === 1 && <Particulars match={match} unit={unit} />}
    </>
  );
}

function Opening({ match }: DeskProps) {
  return match.deploying ? (
    <ol class="opening">
      <li>Your units already stand in their zones. To shift one, pick it and click its zone.</li>
      <li>Give them their first orders, if you like.</li>
      <li>Press Ready.</li>
    </ol>
  ) : (
    <p class="empty">
      Pick a unit to give it orders, or a contact to see which guns can hit it.
      <span class="by-mouse"> Shift-drag on the map picks several. Press ? for the keys.</span>
    </p>
  );
}

function UndoLine({ match, desk: { courier } }: DeskProps) {
  return (
    <div class={courier.notice || match.undoable ? "undo-line" : "undo-line unused"}>
      <small aria-live="polite">{courier.notice}</small>
      <Press shortcut="u" disabled={!match.undoable} act={() => courier.undo()}>
        Undo
      </Press>
    </div>
  );
}

/** Why the form in hand cannot be given, or else why the last orders were not. */
function refusalLines({ match, desk }: DeskProps): [string, string][] {
  const { draft, courier, selection } = desk;
  // A mission lists each gun of a group, or each mount of a vehicle, with its own reason.
  const listed =
    draft?.firing &&
    (draft.units.length > 1 || draft.engaged || draft.mission.method === "together");
  const reason = (unit: Unit) => {
    const { refusal, fire } = draft?.forecastFor(unit) ?? {};
    if (draft?.pinned) return fire || listed ? undefined : refusal?.text;
    return courier.refusals.get(unit.id);
  };
  const units = selection.units.length ? selection.units : [...match.knowledge.units.values()];
  const refused = units.filter(reason);
  const lines = refused.map((unit): [string, string] => [unit.name, reason(unit) ?? ""]);
  if (lines.length <= REFUSALS_SHOWN) return lines;
  const rest = nameList(refused.slice(REFUSALS_SHOWN - 1));
  return [...lines.slice(0, REFUSALS_SHOWN - 1), [rest, "also refused. Each row says why."]];
}
