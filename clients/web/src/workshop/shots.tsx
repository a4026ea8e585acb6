/** What each firearm and launcher does, and how far off it is heard. */

import { distance } from "../match/words";
import type { ShotFigures } from "../protocol.gen";
import type { Bench } from "./bench";
import { titleOf } from "./words";

export function Shots({ bench: { wares, design, chassis, appraisal } }: { bench: Bench }) {
  const armed = (design.mounts ?? []).flatMap(({ weapons }, index) => {
    const shots = appraisal?.mounts[index]?.shots ?? [];
    const titles = [...new Set(weapons)].map((key) => titleOf(wares.weapons, key));
    return shots.length ? [{ number: index + 1, title: titles.join(", "), shots }] : [];
  });
  if (!armed.length) {
    return chassis?.on_foot ? (
      <p class="shots">
        <small>Add a firearm or a launcher to see its damage and noise.</small>
      </p>
    ) : null;
  }
  if (chassis?.hull) {
    return (
      <table class="shots" aria-label="Damage">
        <thead>
          <tr>
            <th class="caption" scope="col">
              One hit
            </th>
            <th class="caption" scope="col">
              Damage
            </th>
          </tr>
        </thead>
        <tbody>
          {armed.map(({ number, title, shots }) => (
            <tr key={number}>
              <td>
                <span class="numeral">{number}</span> {title}
              </td>
              <td>
                <strong>{shots.map((shot) => shot.damage).join(", ")}</strong>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    );
  }
  return (
    <table class="shots" aria-label="Damage and noise">
      <thead>
        <tr>
          {["One shot", "Damage", "Reach", "Heard within"].map((heading) => (
            <th key={heading} class="caption" scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      {armed.map(({ number, title, shots }) => (
        <tbody key={number}>
          <tr>
            <th colSpan={4} scope="rowgroup">
              <span class="numeral">{number}</span> {title}
            </th>
          </tr>
          {shots.map((shot) => (
            <tr key={shot.munition}>
              <td>{shot.munition}</td>
              <td>
                <strong>{shot.damage}</strong>
              </td>
              <td>{shot.range ? distance(shot.range) : "Dropped"}</td>
              <td class={shot.silenced ? "quiet" : undefined}>{noise(shot)}</td>
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}

function noise({ noise, silenced, cracks }: ShotFigures): string {
  if (!noise) return "Not heard";
  return distance(noise) + (silenced ? ", silenced" : cracks ? ", and cracks" : "");
}
