/** What only a starship's design has. */

import type { ChassisWare, HullWare } from "../protocol.gen";
import { type Bench, breachesAt } from "./bench";
import { Choice, type Option } from "./controls";
import { Part } from "./part";
import { credits, lookUp, titleOf, tons, withPresent } from "./words";

export function hullText({ structure, spaces, cargo }: ChassisWare, hull: HullWare): string {
  const { weight, size, defense, hardness, dc } = hull;
  return (
    `It is ${weight} and ${size}, at DC ${dc}: Defense ${defense}, hardness ${hardness} and ` +
    `${credits(structure)} hit points, with ${spaces} spaces and ${tons(cargo)} of cargo.`
  );
}

export function LicencePart({ bench }: { bench: Bench }) {
  const { wares, design, chassis, change } = bench;
  if (!chassis?.hull && !breachesAt(bench, "licence").length) return null;
  const offered = Object.keys(wares.licences);
  const held = design.licence ?? offered[0] ?? "";
  const option = (key: string): Option<string> => {
    const price = lookUp(wares.licences, key)?.price;
    return [key, titleOf(wares.licences, key) + (price ? ` · ${credits(price)}` : "")];
  };
  return (
    <Part bench={bench} title="Licence" places={["licence"]}>
      {chassis?.hull ? (
        <>
          <Choice
            label="Built under"
            value={held}
            options={withPresent(offered, held).map(option)}
            set={(licence) => change({ licence })}
          />
          <small>{lookUp(wares.licences, held)?.text}</small>
        </>
      ) : (
        <button type="button" onClick={() => change({ licence: undefined })}>
          Give up the licence
        </button>
      )}
    </Part>
  );
}
