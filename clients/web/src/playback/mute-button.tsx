/** Turns the battle's sounds off and on. */

import { speaker } from "../sound/speaker";
import { useKeys, useSignal } from "../ui/hooks";
import { IconButton } from "./icon";
import "./playback.css";

export function MuteButton() {
  useSignal(speaker.changed);
  const toggle = () => speaker.toggle();
  useKeys({ x: toggle });
  return speaker.muted ? (
    <IconButton icon="muted" label="Unmute" shortcut="X" onClick={toggle} />
  ) : (
    <IconButton icon="sound" label="Mute" shortcut="X" onClick={toggle} />
  );
}
