/** The map's place on the page, with its buttons, key and pointer readout. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { BattleMap, battlefield } from "../map/battle-map";
import type { Camera } from "../map/camera";
import { cameraKeys, ZOOM_STEP } from "../map/gestures";
import type { Terrain } from "../match/terrain";
import { distance, gridReference } from "../match/words";
import { useKeys } from "../ui/hooks";
import type { Point } from "../wire";
import type { Hand, Show } from "./scene";
import "./map.css";

const KEY = [
  ["sound", "Gunfire heard on this bearing"],
  ["noise", "Engines, shell bursts or a tremor"],
  ["emission", "Enemy radar on this bearing"],
  ["track", "Enemy shell, tracked by radar"],
  ["error", "Where a contact probably is"],
  ["route", "Your route, or your shell in the air"],
  ["mission", "Your fire mission"],
  ["screen", "A raised screen"],
  ["smoke", "Smoke"],
  ["gas", "Gas"],
  ["flare", "Ground lit by a flare"],
  ["objective", "Objective"],
  ["surveyed", "Surveyed point: needs no spotter"],
];

interface Props {
  show: Show;
  terrain: Terrain;
  hand?: Hand;
  camera: Camera;
  children?: ComponentChildren;
}

export function MapView({ show, terrain, hand, camera, children }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const [pointer, setPointer] = useState<Point | null>(null);
  useLayoutEffect(() => {
    const map = new BattleMap(
      element.current as HTMLDivElement,
      camera,
      terrain,
      show,
      hand,
      setPointer,
    );
    return () => map.destroy();
  }, [show, terrain, hand, camera]);
  const showAll = () => camera.frame(battlefield(show.scene));
  useKeys({ ...cameraKeys(camera), "0": showAll });

  return (
    <div class="map-view">
      <div class={hand?.aiming ? "map aiming" : "map"} ref={element} role="img" aria-label="Map" />
      {children}
      <div class="map-buttons">
        <button type="button" aria-label="Zoom in" onClick={() => camera.zoom(ZOOM_STEP)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => camera.zoom(1 / ZOOM_STEP)}>
          −
        </button>
        <button type="button" aria-label="Fit the battlefield" onClick={showAll}>
          Fit
        </button>
        <details>
          <summary>Key</summary>
          <ul class="key">
            {KEY.map(([mark, meaning]) => (
              <li key={mark}>
                <i class={mark} /> {meaning}
              </li>
            ))}
          </ul>
        </details>
      </div>
      {pointer && (
        <p class="readout" data-testid="pointer">
          {gridReference(pointer)} · {terrain.groundName(...terrain.cellAt(pointer))} ·{" "}
          {distance(terrain.height(...terrain.cellAt(pointer)))} high
        </p>
      )}
    </div>
  );
}
