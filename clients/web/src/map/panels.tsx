/** The two cards that open over the map: the choice of layers, and the key. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { useSignal } from "../ui/hooks";
import { wipe } from "./ink";
import { LAYERS, type Layer, type Layers } from "./layers";
import { SAMPLES, type Sample, SWATCH } from "./samples";
import { STAR_SAMPLES } from "./star-samples";

export function LayerChoices({ layers, space }: { layers: Layers; space: boolean }) {
  const card = useRef<HTMLFieldSetElement>(null);
  useSignal(layers.changed);
  useLayoutEffect(() => card.current?.querySelector("input")?.focus(), []);
  return (
    <fieldset class="map-card map-layers" aria-label="Layers" ref={card}>
      {(Object.keys(LAYERS) as Layer[]).map((layer) => (
        <label key={layer}>
          <input
            type="checkbox"
            checked={layers.has(layer)}
            onChange={() => layers.toggle(layer)}
          />
          {space ? LAYERS[layer].title.replace("ground", "space") : LAYERS[layer].title}
        </label>
      ))}
    </fieldset>
  );
}

export function MapKey({ space }: { space: boolean }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <section class="map-card map-key" aria-label="Key to the map" tabIndex={0}>
      {Object.entries(space ? STAR_SAMPLES : SAMPLES).map(([heading, entries]) => (
        <div key={heading}>
          <h3>{heading}</h3>
          <ul>
            {entries.map(([meaning, sample]) => (
              <li key={meaning}>
                <Swatch sample={sample} /> {meaning}
              </li>
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}

function Swatch({ sample }: { sample: Sample }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    sample(wipe(canvas.current as HTMLCanvasElement, SWATCH.width, SWATCH.height));
  }, [sample]);
  return <canvas ref={canvas} />;
}
