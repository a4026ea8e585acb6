/** The designer's mounts: what each is, which way it faces and who fires it. */

import { useRef } from "preact/hooks";
import { phrase } from "../match/words";
import { DEGREE, type DesignMount } from "../protocol.gen";
import { type Bench, breachesAt, changed, costAt } from "./bench";
import { Breaches, Choice, type Option, Tick } from "./controls";
import { Weapons } from "./weapon-parts";
import { credits, lookUp, titleOf, withPresent } from "./words";

const FACINGS = ["front", "right", "back", "left"] as const;

export function MountsPart({ bench }: { bench: Bench }) {
  const { wares, design, chassis, change } = bench;
  const { mounts = [] } = design;
  const section = useRef<HTMLElement>(null);
  const add = (kind: string) => {
    change({ mounts: [...mounts, { kind, weapons: [] }] });
    // A new mount's next need is a weapon.
    requestAnimationFrame(() =>
      section.current?.querySelector<HTMLElement>(".mount:last-of-type .adding select")?.focus(),
    );
  };
  const remove = (index: number) => {
    change({ mounts: mounts.toSpliced(index, 1) });
    section.current?.focus({ preventScroll: true });
  };
  return (
    <section class="part" aria-label="Mounts" ref={section} tabIndex={-1}>
      <header>
        <h3 class="caption">Mounts and weapons</h3>
        {mounts.length > 0 && <span class="price">{credits(costAt(bench, "mounts"))}</span>}
      </header>
      {mounts.map((mount, index) => (
        <Mount key={index} {...{ bench, mount, index }} onRemove={() => remove(index)} />
      ))}
      <Breaches breaches={breachesAt(bench, "mounts").filter(({ place }) => place === "mounts")} />
      <fieldset class="buttons" aria-label="Add a mount">
        {Object.keys(chassis?.mounts ?? {}).map((kind) => (
          <button
            key={kind}
            type="button"
            title={wares.mounts[kind]?.text}
            onClick={() => add(kind)}
          >
            + {titleOf(wares.mounts, kind)}
          </button>
        ))}
      </fieldset>
    </section>
  );
}

interface Props {
  bench: Bench;
  mount: DesignMount;
  index: number;
  onRemove(): void;
}

function Mount({ bench, mount, index, onRemove }: Props) {
  const { wares, design, chassis, appraisal } = bench;
  const place = `mounts.${index}`;
  const ware = lookUp(wares.mounts, mount.kind);
  const kinds = chassis?.mounts ?? {};
  const sizes = withPresent(lookUp(kinds, mount.kind) ?? [], mount.size);
  const set = (changes: Partial<DesignMount>) =>
    bench.change({ mounts: design.mounts?.with(index, changed(mount, changes)) });
  const setKind = (kind: string) => {
    const concealed = (lookUp(wares.mounts, kind)?.concealable && mount.concealed) || undefined;
    set({ kind, concealed, size: undefined, facing: undefined });
  };
  const sizeOption = (size: string): Option<string> => {
    const sold = lookUp(ware?.sizes ?? {}, size);
    return [size, phrase(size) + (sold ? `: holds ${sold.spaces} · ${credits(sold.price)}` : "")];
  };
  // A carriage has no driver.
  const crew = Array.from({ length: chassis?.seats ?? 0 }, (_, n) => n + Number(chassis?.carriage));
  const fitted = appraisal?.mounts[index];
  const facing = fitted && FACINGS[fitted.facing / (90 * DEGREE)];
  const gunner = appraisal?.gunners[index];

  return (
    <article class="mount" aria-label={`Mount ${index + 1}`}>
      <header>
        <span class="numeral">{index + 1}</span>
        <span>
          <strong>{titleOf(wares.mounts, mount.kind)}</strong>
          <small>{ware?.text}</small>
        </span>
        <span class="price">{credits(costAt(bench, place))}</span>
        <button type="button" aria-label={`Remove mount ${index + 1}`} onClick={onRemove}>
          Remove
        </button>
      </header>
      <div class="fields">
        <Choice
          label="Kind"
          value={mount.kind}
          options={withPresent(Object.keys(kinds), mount.kind).map((kind) => [
            kind,
            titleOf(wares.mounts, kind),
          ])}
          set={setKind}
        />
        {sizes.length > 0 && (
          <Choice
            label="Size"
            value={mount.size}
            options={[
              [undefined, usual(mount.size, fitted?.size && phrase(fitted.size))],
              ...sizes.map(sizeOption),
            ]}
            set={(size) => set({ size })}
          />
        )}
        {(ware?.faces || mount.facing) && (
          <Choice
            label="Facing"
            value={mount.facing}
            options={[
              [undefined, usual(mount.facing, facing && phrase(facing))],
              ...FACINGS.map((way): Option<typeof way> => [way, phrase(way)]),
            ]}
            set={(facing) => set({ facing })}
          />
        )}
        {(!chassis?.hull || mount.gunner !== undefined) && (
          <Choice
            label="Fired by"
            value={mount.gunner}
            options={[
              [undefined, usual(mount.gunner, gunner === undefined ? null : gunnerTitle(gunner))],
              ...withPresent(crew, mount.gunner).map((n): Option<number> => [n, gunnerTitle(n)]),
            ]}
            set={(gunner) => set({ gunner })}
          />
        )}
      </div>
      <Weapons {...{ wares, mount, fitted, set }} racked={Boolean(chassis?.hull)} />
      <div class="ticks">
        {(ware?.concealable || mount.concealed) && (
          <Tick
            title="Concealed"
            text="Unseen until it comes out to fire."
            on={mount.concealed ?? false}
            set={(on) => set({ concealed: on || undefined })}
          />
        )}
        {(!chassis?.hull || mount.cyberlink !== undefined) && (
          <Tick
            title="Cyberlink"
            {...wares.extras.cyberlink}
            on={mount.cyberlink ?? false}
            set={(on) => set({ cyberlink: on || undefined })}
          />
        )}
      </div>
      <Breaches breaches={breachesAt(bench, place)} />
    </article>
  );
}

/** The option that leaves a field to the server, which names its choice while it has one. */
function usual(given: unknown, chosen: string | null | undefined): string {
  return given === undefined && chosen ? `${chosen} (automatic)` : "Automatic";
}

function gunnerTitle(gunner: number): string {
  return gunner ? `Gunner ${gunner}` : "Driver";
}
