/** The map's card for markers: one to make, and the side's others to find or remove. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Camera } from "../map/camera";
import { MARKERS, pinOf } from "../map/marker-marks";
import type { Match } from "../match/match";
import { gridReference } from "../match/words";
import { useSignal, useTask } from "../ui/hooks";
import type { Marking, Pin } from "./marking";
import { plain } from "./talk";

const LONGEST = 32;

interface Props {
  match: Match;
  marking: Marking;
  camera: Camera;
  onClose(): void;
}

export function MarkerCard(props: Props) {
  const { match, marking, camera, onClose } = props;
  const { talk } = match;
  useSignal(talk.changed);
  const card = useRef<HTMLElement>(null);
  const task = useTask();
  const focus = () => card.current?.querySelector<HTMLElement>(":checked, button")?.focus();
  useLayoutEffect(() => {
    marking.take(null);
    focus();
  }, []);
  return (
    <section class="map-card marker-card paper" aria-label="Markers" data-typing ref={card}>
      {match.playing && <NewMarker {...props} />}
      {talk.markers.length === 0 && <small>Only your own side sees its markers.</small>}
      <ul>
        {talk.markers.map((marker) => {
          const name = marker.label || MARKERS[marker.kind].title;
          const author = match.seats.find(({ seat }) => seat === marker.seat)?.name;
          const show = () => {
            camera.show(marker);
            onClose();
          };
          const remove = () => task.run(() => talk.unmark(marker.id).then(focus));
          return (
            <li key={marker.id}>
              <button type="button" onClick={show}>
                <PinImage kind={marker.kind} />
                <bdi>{name}</bdi>
                <small>
                  <bdi>{author}</bdi> {gridReference(marker)}
                </small>
              </button>
              {match.playing && (
                <button type="button" aria-label={`Remove ${name}`} onClick={remove}>
                  Remove
                </button>
              )}
            </li>
          );
        })}
      </ul>
      {task.error && <p role="alert">{task.error}</p>}
    </section>
  );
}

function NewMarker({ marking, onClose }: Props) {
  const [kind, setKind] = useState(marking.lastKind);
  const [label, setLabel] = useState("");
  const place = (event: SubmitEvent) => {
    event.preventDefault();
    marking.take({ kind, label: plain(label) });
    document.querySelector<HTMLElement>("main .map")?.focus();
    onClose();
  };
  return (
    <form onSubmit={place}>
      <fieldset aria-label="Kind of marker">
        {(Object.keys(MARKERS) as Pin["kind"][]).map((each) => (
          <label key={each}>
            <input
              type="radio"
              name="kind"
              checked={each === kind}
              onChange={() => setKind(each)}
            />
            <PinImage kind={each} />
            {MARKERS[each].title}
          </label>
        ))}
      </fieldset>
      <input
        type="text"
        aria-label="Label"
        placeholder="Label, if any"
        autocomplete="off"
        maxLength={LONGEST}
        value={label}
        onInput={({ currentTarget }) => setLabel(currentTarget.value)}
      />
      <button type="submit" class="primary">
        Place
      </button>
    </form>
  );
}

function PinImage({ kind }: Pick<Pin, "kind">) {
  return <img src={useMemo(() => pinOf(kind).image.toDataURL(), [kind])} alt="" />;
}
