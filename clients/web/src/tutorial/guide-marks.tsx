/** The guide's marks on the map: a place to click, and a thing to see. */

import { useLayoutEffect } from "preact/hooks";
import type { Camera } from "../map/camera";
import type { Desk } from "../orders/desk";
import { useSignal } from "../ui/hooks";
import type { Point } from "../wire";
import type { Step } from "./lessons";

export function GuideMarks({ step, desk, camera }: { step: Step; desk: Desk; camera: Camera }) {
  const {
    sight,
    move: { place },
  } = step;
  const focus = place ?? sight;
  useSignal(camera.changed);
  useLayoutEffect(() => {
    if (focus) camera.reveal(focus);
  }, [focus?.name, camera]);
  const at = (point: Point) => {
    const { x, y } = camera.toPixel(point);
    return { left: `${x}px`, top: `${y}px` };
  };
  const aim = place && { x: place.x, y: place.y };
  return (
    <>
      {sight && (
        <p class="guide-sight" style={at(sight)}>
          {sight.name}
        </p>
      )}
      {aim && (
        <button
          type="button"
          class="guide-place"
          data-pointed
          aria-label={place.name}
          style={at(aim)}
          onPointerEnter={() => desk.draft?.aimAt(aim)}
          onClick={() => desk.point(aim)}
        />
      )}
    </>
  );
}
