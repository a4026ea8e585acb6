/** The guide's words above the map, and its ring round the control that they name. */

import { useLayoutEffect } from "preact/hooks";
import { useInterval } from "../ui/hooks";
import type { Guide } from "./guide";
import type { Step } from "./lessons";
import { LESSONS } from "./progress";
import "./guide.css";

const TITLES = ["Spotting", "Registering", "Listening", "Moving after firing", "The kill"];
// Controls come and go as the server answers, without the guide being told.
const LOOK_AGAIN_MS = 200;

/** While a window plays there is only `watch`, so that the guide gives nothing away. */
export function GuideStrip({ guide, step }: { guide: Guide; step: Step | "watch" }) {
  const index = LESSONS.indexOf(guide.progress.lesson);
  usePointing(step === "watch" ? undefined : step.move.control);
  return (
    <section class="guide paper" aria-label="Guide">
      {step !== "watch" && (
        <h2 class="caption">
          {index + 1} of {LESSONS.length} · {TITLES[index]}
        </h2>
      )}
      <div aria-live="polite">
        {step !== "watch" && <p>{step.why}</p>}
        <strong>{step === "watch" ? "Watch the map." : step.move.text}</strong>
      </div>
      <button type="button" aria-label="Skip the guide" onClick={() => guide.skip(true)}>
        Skip
      </button>
    </section>
  );
}

function usePointing(selector: string | undefined): void {
  useInterval(LOOK_AGAIN_MS);
  const wanted = selector ? document.querySelector(selector) : null;
  // On a phone the control may be behind its panel's tab.
  const tab = `.tabs [aria-controls="${wanted?.closest(".pane")?.id}"]`;
  const control = wanted?.getClientRects().length === 0 ? document.querySelector(tab) : wanted;
  useLayoutEffect(() => {
    control?.setAttribute("data-pointed", "");
    control?.scrollIntoView({ block: "nearest" });
    return () => control?.removeAttribute("data-pointed");
  }, [control]);
}
