/** What is under the pointer: the ground, and any symbols. */

import type { Terrain } from "../match/terrain";
import { contactState, contactTitle, distance, gridReference } from "../match/words";
import { useSignal } from "../ui/hooks";
import type { Camera } from "./camera";
import type { Cursor } from "./cursor";
import type { Placed } from "./layout";
import type { Scene, Show } from "./scene";

const MOST_NAMED = 4;

interface Props {
  cursor: Cursor;
  camera: Camera;
  terrain: Terrain;
  show: Show;
}

export function Readout({ cursor, camera, terrain, show }: Props) {
  useSignal(cursor.changed);
  const { pixel, pieces, keyed } = cursor;
  if (!pixel) return null;
  const { point } = cursor.pointed(pixel);
  const [right, low] = [pixel.x > camera.width / 2, pixel.y > camera.height / 2];
  const corner = {
    [right ? "right" : "left"]: `${(right ? camera.width - pixel.x : pixel.x) + 20}px`,
    [low ? "bottom" : "top"]: `${(low ? camera.height - pixel.y : pixel.y) + 20}px`,
  };
  return (
    <div aria-live={keyed ? "polite" : "off"}>
      {point && (
        <p class="map-readout" data-testid="pointer">
          {gridReference(point)} · {terrain.groundName(...terrain.cellAt(point))}
          {!show.scene.briefing.space &&
            ` · ${distance(terrain.height(...terrain.cellAt(point)))} high`}
        </p>
      )}
      {pieces.length > 0 && (
        <div class="map-tip" role="tooltip" style={corner}>
          {pieces.slice(0, MOST_NAMED).map((piece) => {
            const [title, state] = describe(piece, show.scene);
            return (
              <p key={piece.key}>
                <b>{title}</b> {state}
              </p>
            );
          })}
          {pieces.length > MOST_NAMED && <p>and {pieces.length - MOST_NAMED} more</p>}
        </div>
      )}
    </div>
  );
}

function describe({ name, note, unit, contact, side }: Placed, { briefing, knowledge }: Scene) {
  if (contact)
    return [
      contactTitle(contact, briefing),
      contactState(contact, knowledge.age(contact), briefing),
    ];
  const type = briefing.types[unit?.type ?? ""];
  const damaged = unit && type && unit.structure < type.structure && "damaged";
  const facts = [
    briefing.sides[side ?? -1]?.name,
    type?.title,
    unit?.stance !== "mobile" && unit?.stance,
    damaged,
    note,
  ];
  return [name, facts.filter(Boolean).join(" · ")];
}
