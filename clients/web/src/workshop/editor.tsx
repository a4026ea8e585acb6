/** One design: its parts on one side, and the server's appraisal on the other. */

import { useRef, useState } from "preact/hooks";
import type { Appraisal, Design } from "../protocol.gen";
import { Bill, EnemyView, Totals } from "./appraisal-sheet";
import { type Bench, changed } from "./bench";
import {
  ArmourPart,
  CarriagePart,
  ChassisPart,
  CrewPart,
  EquipmentPart,
  ScreensPart,
} from "./body-parts";
import { MountsPart } from "./mount-parts";
import { Plan } from "./plan";
import { NAME_LENGTH } from "./portfolio";
import { LicencePart } from "./ship-parts";
import type { Shop } from "./shop";
import { Shots } from "./shots";
import { CarriedPart } from "./soldier-parts";
import { useVerdicts } from "./use-verdicts";
import { lookUp } from "./words";

interface Props {
  shop: Shop;
  design: Design;
  /** Says whose the design is, and whether it is kept. */
  note: string;
  save(design: Design): void;
}

export function Editor({ shop, design, note, save }: Props) {
  useVerdicts(shop, [design]);
  const verdict = shop.verdict(design);
  // The last figures stand until the next come, so that nothing jumps while it is edited.
  const latest = useRef<Appraisal | undefined>(undefined);
  if (verdict) latest.current = verdict.appraisal;
  const { wares } = shop;
  const bench: Bench = {
    wares,
    design,
    chassis: lookUp(wares.chassis, design.chassis),
    appraisal: latest.current,
    change: (changes) => save(changed(design, changes)),
  };
  const onFoot = bench.chassis?.on_foot;
  return (
    <div class="editor" aria-busy={!verdict}>
      <Totals bench={bench} trouble={verdict?.trouble} />
      <div class="parts">
        <Name name={design.name} note={note} set={(name) => bench.change({ name })} />
        <ChassisPart bench={bench} />
        <LicencePart bench={bench} />
        <CarriagePart bench={bench} />
        {onFoot ? <CarriedPart bench={bench} /> : <MountsPart bench={bench} />}
        <ArmourPart bench={bench} />
        <ScreensPart bench={bench} />
        <EquipmentPart bench={bench} />
        <CrewPart bench={bench} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section class="appraisal paper" aria-label="Appraisal" tabIndex={0}>
        {!onFoot && <Plan bench={bench} />}
        <Shots bench={bench} />
        <EnemyView bench={bench} />
        {bench.appraisal && (
          <Bill appraisal={bench.appraisal} ship={Boolean(bench.chassis?.hull)} />
        )}
      </section>
    </div>
  );
}

/** The design has a name of its own at every keystroke, whatever is in the box. */
function Name({ name, note, set }: { name: string; note: string; set(name: string): void }) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <div class="design-name">
      <input
        type="text"
        aria-label="Name"
        maxLength={NAME_LENGTH}
        value={typed ?? name}
        onInput={({ currentTarget: { value } }) => {
          setTyped(value);
          if (value.trim()) set(value.trim());
        }}
        onBlur={() => setTyped(null)}
      />
      <small>{note}</small>
    </div>
  );
}
