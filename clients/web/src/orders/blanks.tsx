/** One small component for each kind of blank that a form can have. */

import type { FunctionComponent } from "preact";
import { distance, pace, phrase } from "../match/words";
import { type Blank, METRE, type Unit } from "../protocol.gen";
import { Check } from "../ui/check";
import type { Reaction } from "../wire";
import { Choices, type DeskProps, type DraftProps, Press } from "./controls";
import { FireForm } from "./fire-form";
import { type Offer, shown } from "./forms";
import { PlaceField } from "./place-field";
import { range } from "./places";

const UNITS_OFFERED = 12;

interface Props extends DraftProps {
  blank: Blank;
}

const FIELDS: Record<string, FunctionComponent<Props>> = {
  place: PlaceBlank,
  switch: SwitchBlank,
  length: LengthBlank,
  count: CountBlank,
  choice: ChoiceBlank,
  unit: UnitBlank,
  mission: FireForm,
  reactions: ReactionsBlank,
} satisfies Record<Blank["input"], unknown>;

export function Blanks(props: DraftProps) {
  return props.draft.form.blanks.map((blank) => {
    const Field = FIELDS[blank.input];
    return Field && <Field key={blank.name} {...props} blank={blank} />;
  });
}

function PlaceBlank({ match, desk, draft }: Props) {
  const turns = draft.units.flatMap((unit) => draft.forecastFor(unit).move?.arrival_turn ?? []);
  const named = draft.form.deployment ? [] : match.briefing.objectives;
  return (
    <>
      <PlaceField named={named} use={(place) => desk.point(place)} />
      {draft.form.queues && (
        <p class="arrival">{turns.length > 0 && `Arrives on turn ${Math.max(...turns)}.`}</p>
      )}
    </>
  );
}

function SwitchBlank({ draft, blank }: Props) {
  const on = draft.values[blank.name] === true;
  return <Check label={blank.title} on={on} set={(value) => draft.fill(blank, value)} />;
}

function LengthBlank(props: Props) {
  const { match, draft, blank } = props;
  const afoot = draft.units.every((unit) => match.typeOf(unit)?.soldier);
  if (afoot && blank.name === "speed") return <PaceBlank {...props} />;
  const { title, least, most, optional } = blank;
  const value = draft.values[blank.name];
  return (
    <label class="blank">
      {title} in metres{blank.name === "speed" && " a turn"}
      <input
        type="number"
        required={!optional}
        defaultValue={typeof value === "number" ? value / METRE : ""}
        onInput={({ currentTarget: { value: metres } }) =>
          draft.fill(blank, metres ? Math.round(Number(metres) * METRE) : undefined)
        }
      />
      {most !== undefined && (
        <small>
          {distance(least ?? 0)} to {distance(most)}
        </small>
      )}
    </label>
  );
}

function PaceBlank({ match: { briefing }, draft, blank }: Props) {
  const walking = draft.values[blank.name] !== undefined;
  return (
    <Choices title="Pace">
      <Press
        title={`${pace(briefing.walk)}. It shoots better than at a run.`}
        pressed={walking}
        act={() => draft.fill(blank, Math.min(briefing.walk, blank.most ?? briefing.walk))}
      >
        Walk
      </Press>
      <Press
        title="As fast as its posture allows. It shoots badly, and is harder to hit."
        pressed={!walking}
        act={() => draft.fill(blank, undefined)}
      >
        Run
      </Press>
    </Choices>
  );
}

function CountBlank({ draft, blank }: Props) {
  const { title, least = 0, most, optional } = blank;
  return (
    <label class="blank">
      {title}
      <input
        type="number"
        required={!optional}
        min={least}
        max={most}
        placeholder={String(least)}
        defaultValue={String(draft.values[blank.name] ?? "")}
        onInput={({ currentTarget: { value } }) =>
          draft.fill(blank, value ? Number(value) : undefined)
        }
      />
    </label>
  );
}

function ChoiceBlank({ draft, blank }: Props) {
  return (
    <Choices title={blank.title}>
      {blank.choices?.map(({ value, title }) => {
        const chosen = draft.values[blank.name] === value;
        const act = () => draft.fill(blank, chosen && blank.optional ? undefined : value);
        return (
          <Press key={value} pressed={chosen} act={act}>
            {title}
          </Press>
        );
      })}
    </Choices>
  );
}

function UnitBlank({ draft, blank }: Props) {
  const chosen = draft.values[blank.name];
  const units = draft
    .candidates(blank)
    .filter(({ id }, index) => index < UNITS_OFFERED || id === chosen);
  return (
    <label class="blank">
      {blank.title}
      <select
        value={String(chosen ?? "")}
        required={!blank.optional}
        onChange={({ currentTarget: { value } }) =>
          draft.fill(blank, value ? Number(value) : undefined)
        }
      >
        {units.map((unit) => (
          <option key={unit.id} value={unit.id}>
            {unit.name}, {distance(range(unit, draft.units[0] as Unit))} away
          </option>
        ))}
        <option value="">None</option>
      </select>
    </label>
  );
}

function ReactionsBlank({ match, draft, blank }: Props) {
  const on = (draft.values[blank.name] ?? []) as Reaction[];
  return (
    <ReactionButtons
      match={match}
      title={blank.title}
      units={draft.units}
      has={(_, reaction) => on.includes(reaction)}
      set={(reaction, wanted) => draft.fill(blank, switched(on, reaction, wanted))}
    />
  );
}

/** A form of nothing but reactions stays open, and each press gives it. */
export function StandingReactions(props: DeskProps & { offer: Offer; blank: Blank }) {
  const { match, desk, offer, blank } = props;
  const present = (unit: Unit) => (shown(unit, blank) ?? []) as Reaction[];
  const set = (reaction: Reaction, on: boolean, units: Unit[]) => {
    // The order replaces the whole set, so a second must wait for the first one's answer.
    if (desk.courier.busy) return;
    const title = `${match.briefing.reactions[reaction]?.title} ${on ? "on" : "off"}`;
    desk.give({ ...offer, units }, title, (unit) => ({
      [blank.name]: switched(present(unit), reaction, on),
    }));
  };
  return (
    <ReactionButtons
      match={match}
      title={blank.title}
      units={offer.units}
      has={(unit, reaction) => present(unit).includes(reaction)}
      set={set}
    />
  );
}

interface ReactionProps extends Pick<DeskProps, "match"> {
  title: string;
  units: Unit[];
  has(unit: Unit, reaction: Reaction): boolean;
  set(reaction: Reaction, on: boolean, able: Unit[]): void;
}

function ReactionButtons({ match, title, units, has, set }: ReactionProps) {
  const usable = (unit: Unit) => match.typeOf(unit)?.reactions ?? [];
  return (
    <Choices title={title}>
      {[...new Set(units.flatMap(usable))].map((reaction) => {
        const able = units.filter((unit) => usable(unit).includes(reaction));
        const on = able.filter((unit) => has(unit, reaction)).length;
        const brief = match.briefing.reactions[reaction];
        return (
          <Press
            key={reaction}
            look="tick"
            title={brief?.text}
            pressed={on === able.length || (on > 0 && "mixed")}
            act={() => set(reaction, on < able.length, able)}
          >
            <i aria-hidden="true" />
            {brief?.title ?? phrase(reaction)}
          </Press>
        );
      })}
    </Choices>
  );
}

function switched(reactions: Reaction[], reaction: Reaction, on: boolean): Reaction[] {
  return [...reactions.filter((other) => other !== reaction), ...(on ? [reaction] : [])];
}
