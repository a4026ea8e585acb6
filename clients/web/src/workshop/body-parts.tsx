/** The designer's sections for everything but mounts. */

import { count, phrase } from "../match/words";
import { type Design, METRE } from "../protocol.gen";
import { type Bench, breachesAt, toggled } from "./bench";
import { Choice, type Option, Row, Stepper, Tick } from "./controls";
import { Part } from "./part";
import { hullText } from "./ship-parts";
import { credits, kilograms, lookUp, titleOf, withPresent } from "./words";

type Screen = NonNullable<Design["screens"]>[number];

const DRIVES: Design["drive"][] = ["towed", "wheels", "tracks", "hover"];
const NO_CARRIAGE = {
  drive: undefined,
  shield: undefined,
  recoil: undefined,
  autoloader: undefined,
};
const MOST_PACKS = 99; // that the protocol can carry

export function ChassisPart({ bench }: { bench: Bench }) {
  const { wares, design, chassis, change } = bench;
  const options = withPresent(Object.keys(wares.chassis), design.chassis).map(
    (key): Option<string> => {
      const ware = lookUp(wares.chassis, key);
      return [key, ware ? `${ware.title} · ${credits(ware.price)}` : phrase(key)];
    },
  );
  const pick = (key: string) => {
    const next = lookUp(wares.chassis, key);
    change({
      chassis: key,
      ...(!next?.carriage && NO_CARRIAGE),
      ...(next?.hull ? { crew: undefined, power_packs: undefined } : { licence: undefined }),
    });
  };
  return (
    <Part bench={bench} title="Chassis" places={["chassis", "name"]}>
      <Choice label="Built on" value={design.chassis} options={options} set={pick} />
      {chassis && (
        <small>
          {chassis.text}{" "}
          {chassis.hull
            ? hullText(chassis, chassis.hull)
            : chassis.on_foot
              ? `A load of up to ${kilograms(chassis.cargo)}.`
              : `${count(chassis.spaces, "space")} and ${kilograms(chassis.cargo)} of cargo.`}
          {!chassis.carriage && ` Top speed ${credits(chassis.speed / METRE)}\u00a0m a turn.`}
        </small>
      )}
    </Part>
  );
}

export function CarriagePart({ bench }: { bench: Bench }) {
  const { wares, design, chassis, change } = bench;
  const places = Object.keys(NO_CARRIAGE);
  if (!chassis?.carriage && !breachesAt(bench, ...places).length) return null;
  return (
    <Part bench={bench} title="Carriage" places={places}>
      {chassis?.carriage ? (
        <>
          <Choice
            label={titleOf(wares.extras, "drive")}
            value={design.drive ?? "towed"}
            options={DRIVES.map((drive) => [drive, phrase(drive ?? "")])}
            set={(drive) => change({ drive })}
          />
          <small>{wares.extras.drive?.text}</small>
          <Extra bench={bench} field="shield" usual />
          <Extra bench={bench} field="recoil" usual />
          <Extra bench={bench} field="autoloader" />
        </>
      ) : (
        <button type="button" onClick={() => change(NO_CARRIAGE)}>
          Take off the carriage's parts
        </button>
      )}
    </Part>
  );
}

interface ExtraProps {
  bench: Bench;
  field: "shield" | "recoil" | "autoloader" | "reflective_paint";
  /** Whether a design has it unless it says not. */
  usual?: boolean;
}

function Extra({ bench: { wares, design, change }, field, usual = false }: ExtraProps) {
  return (
    <Tick
      title={phrase(field)}
      {...wares.extras[field]}
      on={design[field] ?? usual}
      set={(on) => change({ [field]: on === usual ? undefined : on })}
    />
  );
}

export function ArmourPart({ bench }: { bench: Bench }) {
  const { design, chassis, change } = bench;
  const { armor_coats: coats = 0, concealed_coats: hidden = 0 } = design;
  const { coats: most = 0, concealed_coats: mostHidden = 0 } = chassis ?? {};
  if (!(most || coats || hidden || design.reflective_paint)) return null;
  const set = (all: number, concealed: number) =>
    change({ armor_coats: all, concealed_coats: concealed || undefined });
  return (
    <Part
      bench={bench}
      title="Armour"
      places={["armor_coats", "concealed_coats", "reflective_paint"]}
    >
      <Row title="Coats" text={`Up to ${most}, at ${credits(chassis?.coat_price ?? 0)} each.`}>
        <Stepper label="Coats" value={coats} most={most} set={(n) => set(n, Math.min(n, hidden))} />
      </Row>
      {(mostHidden > 0 || hidden > 0) && (
        <Row
          title="Of which concealed"
          text={`Up to ${mostHidden}, at ${credits(chassis?.concealed_coat_price ?? 0)} each. The enemy cannot see them.`}
        >
          <Stepper
            label="Of which concealed"
            value={hidden}
            most={mostHidden}
            set={(n) => set(Math.max(n, coats), n)}
          />
        </Row>
      )}
      <Extra bench={bench} field="reflective_paint" />
    </Part>
  );
}

export function ScreensPart({ bench }: { bench: Bench }) {
  const { wares, design, chassis, change } = bench;
  const { screens = [], images = [] } = design;
  const offered = chassis?.screen_price ? (Object.keys(wares.screens) as Screen[]) : [];
  const listed = withPresent(offered, ...screens);
  if (!listed.length && !images.length) return null;
  // A holo-screen starts with an image of its own chassis, and takes its images with it.
  const firstImage = chassis?.images.filter((key) => key === design.chassis);
  const fit = (screen: Screen, on: boolean) =>
    change({
      screens: toggled(screens, screen, on),
      ...(screen === "holo" && { images: on ? firstImage : undefined }),
    });
  return (
    <Part bench={bench} title="Screens" places={["screens", "images"]}>
      <div class="ticks">
        {listed.map((screen) => (
          <Tick
            key={screen}
            title={phrase(screen)}
            {...lookUp(wares.screens, screen)}
            price={lookUp(chassis?.screen_prices ?? {}, screen)}
            on={screens.includes(screen)}
            set={(on) => fit(screen, on)}
          />
        ))}
      </div>
      {(screens.includes("holo") || images.length > 0) && (
        <fieldset class="images">
          <legend>
            {titleOf(wares.extras, "images")} <small>{wares.extras.images?.text}</small>
          </legend>
          {withPresent(chassis?.images ?? [], ...images).map((key) => (
            <Tick
              key={key}
              title={titleOf(wares.chassis, key)}
              on={images.includes(key)}
              set={(on) => change({ images: toggled(images, key, on) })}
            />
          ))}
        </fieldset>
      )}
    </Part>
  );
}

export function EquipmentPart({ bench }: { bench: Bench }) {
  const { wares, design, chassis, change } = bench;
  const { equipment = [] } = design;
  return (
    <Part bench={bench} title="Equipment" places={["equipment"]}>
      <div class="ticks">
        {withPresent(chassis?.equipment ?? [], ...equipment).map((key) => (
          <Tick
            key={key}
            title={phrase(key)}
            {...lookUp(wares.equipment, key)}
            on={equipment.includes(key)}
            set={(on) => change({ equipment: toggled(equipment, key, on) })}
          />
        ))}
      </div>
    </Part>
  );
}

export function CrewPart({ bench }: { bench: Bench }) {
  const { wares, chassis, appraisal } = bench;
  const pack = wares.extras.power_packs;
  const draws = appraisal?.draws.map(({ title, power, per }) => `${title}: ${power} a ${per}.`);
  const stored = appraisal && draws && draws.length > 0 && (
    <small>
      {chassis?.hull ? "The ship holds" : "The packs hold"} {credits(appraisal.power)} units of
      power. {draws.join(" ")}
    </small>
  );
  const settled = chassis?.on_foot || chassis?.hull;
  if (settled && !breachesAt(bench, "crew", "power_packs").length) {
    return chassis.hull && stored ? (
      <Part bench={bench} title="Power" places={[]}>
        {stored}
      </Part>
    ) : null;
  }
  return (
    <Part bench={bench} title="Crew and power" places={["crew", "power_packs"]}>
      <Row title="Crew" text={`There are ${count(chassis?.seats ?? 0, "seat")}.`}>
        <AsNeeded bench={bench} field="crew" least={1} most={chassis?.seats ?? 1} />
      </Row>
      <Row title="Power packs" text={pack && `${pack.text} ${credits(pack.price)} each.`}>
        <AsNeeded bench={bench} field="power_packs" least={0} most={MOST_PACKS} />
      </Row>
      {stored}
    </Part>
  );
}

interface AsNeededProps {
  bench: Bench;
  field: "crew" | "power_packs";
  least: number;
  most: number;
}

/** A number that the server chooses until the player does. */
function AsNeeded({ bench: { design, appraisal, change }, field, least, most }: AsNeededProps) {
  const value = design[field] ?? appraisal?.[field] ?? least;
  return (
    <fieldset class="as-needed" aria-label={phrase(field)}>
      <Tick
        title="As needed"
        on={design[field] === undefined}
        set={(on) => change({ [field]: on ? undefined : value })}
      />
      <Stepper
        label={phrase(field)}
        {...{ value, least, most }}
        set={(n) => change({ [field]: n })}
      />
    </fieldset>
  );
}
