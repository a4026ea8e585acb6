/** The map's place on the page, with its buttons, cards and pointer readout. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Terrain } from "../match/terrain";
import { useKeys } from "../ui/hooks";
import { BattleMap, battlefield } from "./battle-map";
import type { Camera } from "./camera";
import type { Cursor } from "./cursor";
import { Layers } from "./layers";
import { LayerChoices, MapKey } from "./panels";
import { Readout } from "./readout";
import type { Hand, Show } from "./scene";
import "./map.css";

const ZOOM_STEP = 1.5;

interface Props {
  show: Show;
  terrain: Terrain;
  hand?: Hand;
  camera: Camera;
  /** The card for markers, where there are any. */
  markers?(close: () => void): ComponentChildren;
  children?: ComponentChildren;
}

export function MapView({ show, terrain, hand, camera, markers, children }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const [layers] = useState(() => new Layers());
  const [cursor, setCursor] = useState<Cursor | null>(null);
  const [card, setCard] = useState<"Mark" | "Layers" | "Key" | null>(null);
  useLayoutEffect(() => {
    const map = new BattleMap(element.current as HTMLElement, camera, terrain, show, hand, layers);
    setCursor(map.cursor);
    return () => map.destroy();
  }, [show, terrain, hand, camera, layers]);
  const { space, light } = show.scene.briefing;
  const showAll = () => camera.frame(battlefield(show.scene));
  const zoomIn = () => camera.zoom(ZOOM_STEP);
  const zoomOut = () => camera.zoom(1 / ZOOM_STEP);
  const toggle = (name: typeof card) => setCard((open) => (open === name ? null : name));
  useKeys({ "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": showAll, v: () => toggle("Layers") });
  useKeys(markers ? { "!": () => toggle("Mark") } : {});
  const closeOnEscape = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !card) return;
    event.stopPropagation();
    setCard(null);
  };

  return (
    <div class="map-view" data-light={space ? "space" : light} onKeyDownCapture={closeOnEscape}>
      <div
        class="map"
        ref={element}
        role="img"
        aria-label="Map"
        aria-description="The arrow keys move a crosshair, and Enter picks what is under it."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: with the focus, it has a keyboard cursor.
        tabIndex={0}
        onPointerDown={() => setCard(null)}
      />
      {cursor && <Readout cursor={cursor} camera={camera} terrain={terrain} show={show} />}
      {children}
      <div class="map-buttons">
        <button type="button" aria-label="Zoom in" title="Zoom in (+)" onClick={zoomIn}>
          +
        </button>
        <button type="button" aria-label="Zoom out" title="Zoom out (−)" onClick={zoomOut}>
          −
        </button>
        <button type="button" aria-label="Fit the battlefield" title="Fit (0)" onClick={showAll}>
          Fit
        </button>
        {([...(markers ? ["Mark" as const] : []), "Layers", "Key"] as const).map((name) => (
          <button
            type="button"
            key={name}
            aria-expanded={card === name}
            onClick={() => toggle(name)}
          >
            {name}
          </button>
        ))}
      </div>
      {card === "Mark" && markers?.(() => setCard(null))}
      {card === "Layers" && <LayerChoices layers={layers} space={space} />}
      {card === "Key" && <MapKey space={space} />}
    </div>
  );
}
