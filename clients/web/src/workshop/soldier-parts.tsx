/** What a soldier carries: a card for each weapon. */

import { useRef, useState } from "preact/hooks";
import type { DesignMount } from "../protocol.gen";
import { type Bench, breachesAt, changed, costAt } from "./bench";
import { Breaches, Choice, type Option } from "./controls";
import { Kit, Launcher } from "./kit-parts";
import { Rounds } from "./weapon-parts";
import { credits, kilograms, lookUp, titleOf } from "./words";

const MOST_CARRIED = 16; // that the protocol can carry

export function CarriedPart({ bench }: { bench: Bench }) {
  const { wares, design, chassis, appraisal, change } = bench;
  const { mounts = [] } = design;
  const [picked, setPicked] = useState<string>();
  const section = useRef<HTMLElement>(null);
  const [kind = ""] = Object.keys(chassis?.mounts ?? {});
  const offered = wares.mounts[kind]?.weapons ?? [];
  const next = picked ?? offered[0];
  const option = (key: string): Option<string> => {
    const { title, mass = 0, price = 0 } = wares.weapons[key] ?? {};
    return [
      key,
      [title, mass && kilograms(mass), price && credits(price)].filter(Boolean).join(" · "),
    ];
  };
  const remove = (index: number) => {
    change({ mounts: mounts.toSpliced(index, 1) });
    section.current?.focus({ preventScroll: true });
  };
  const card = (mount: DesignMount, index: number) => {
    const place = `mounts.${index}`;
    const [key = ""] = mount.weapons;
    const set = (changes: Partial<DesignMount>) =>
      change({ mounts: mounts.with(index, changed(mount, changes)) });
    const props = { wares, mount, fitted: appraisal?.mounts[index], set };
    return (
      <article key={index} class="mount" aria-label={`Weapon ${index + 1}`}>
        <header>
          <span class="numeral">{index + 1}</span>
          <span>
            <strong>{titleOf(wares.weapons, key)}</strong>
            <small>{lookUp(wares.weapons, key)?.text}</small>
          </span>
          <span class="price">{credits(costAt(bench, place))}</span>
          <button
            type="button"
            aria-label={`Remove weapon ${index + 1}`}
            onClick={() => remove(index)}
          >
            Remove
          </button>
        </header>
        <Rounds {...props} weapon={key} />
        <Launcher {...props} carried />
        <Kit {...props} />
        <Breaches breaches={breachesAt(bench, place)} />
      </article>
    );
  };
  return (
    <section class="part" aria-label="Weapons" ref={section} tabIndex={-1}>
      <header>
        <h3 class="caption">Weapons</h3>
        {mounts.length > 0 && <span class="price">{credits(costAt(bench, "mounts"))}</span>}
      </header>
      {mounts.map(card)}
      <Breaches breaches={breachesAt(bench, "mounts").filter(({ place }) => place === "mounts")} />
      {next && (
        <div class="adding">
          <Choice
            label="Weapon to add"
            value={next}
            options={offered.map(option)}
            set={setPicked}
          />
          <button
            type="button"
            disabled={mounts.length >= MOST_CARRIED}
            onClick={() => change({ mounts: [...mounts, { kind, weapons: [next] }] })}
          >
            Add
          </button>
        </div>
      )}
    </section>
  );
}
