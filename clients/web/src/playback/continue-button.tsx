/** Readies window after window, until something happens. */

import { useEffect } from "preact/hooks";
import type { Match } from "../match/match";
import { useKeys, useSignal } from "../ui/hooks";
import { Icon } from "./icon";
import type { Playback } from "./playback";
import "./playback.css";

interface Props {
  match: Match;
  playback: Playback;
  online: boolean;
}

export function ContinueButton({ playback: { vigil }, online }: Props) {
  useSignal(vigil.changed);
  useEffect(() => {
    if (!online) vigil.end("The connection was lost.");
  }, [vigil, online]);
  const toggle = () => online && vigil.toggle();
  useKeys({ g: toggle });
  const label = vigil.running ? "Stop continuing" : "Continue until something happens";
  return (
    <button
      type="button"
      class={vigil.running ? "continue running" : "continue"}
      aria-label={label}
      title={`${label} (G)`}
      disabled={!online}
      onClick={toggle}
    >
      <Icon name={vigil.running ? "stop" : "forward"} />
      <span>{vigil.running ? "Stop" : "Continue"}</span>
    </button>
  );
}
