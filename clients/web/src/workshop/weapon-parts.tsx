/** The weapons on one mount, and their ammunition. */

import { useRef, useState } from "preact/hooks";
import { count, distance } from "../match/words";
import type { DesignMount, WeaponWare } from "../protocol.gen";
import { Choice, type Option, Row, Stepper } from "./controls";
import { Kit, Launcher, type MountProps } from "./kit-parts";
import { credits, lookUp, titleOf, withPresent } from "./words";

// As much as the protocol can carry. The rules' own limits come back as breaches.
const MOST_WEAPONS = 20;
const MOST_ROUNDS = 999;

type Load = Record<string, number>;

function loadedWith({ ammunition = {} }: DesignMount, key: string, load?: Load) {
  const { [key]: _, ...others } = ammunition;
  const all = load ? { ...others, [key]: load } : others;
  return Object.keys(all).length ? all : undefined;
}

export function Weapons(props: MountProps) {
  const { wares, mount, set } = props;
  const [picked, setPicked] = useState<string>();
  const adding = useRef<HTMLDivElement>(null);
  const { weapons, ammunition = {} } = mount;
  const offered = lookUp(wares.mounts, mount.kind)?.weapons ?? [];
  const next =
    offered.find((key) => key === (picked ?? (props.racked && weapons[0]))) ?? offered[0];
  const carried = (key: string) => weapons.filter((each) => each === key).length;
  const carry = (key: string, number: number) => {
    const listed = withPresent(weapons, key);
    set({
      weapons: listed.flatMap((each) => Array(each === key ? number : carried(each)).fill(each)),
      ...(number === 0 && { ammunition: loadedWith(mount, key) }),
    });
    if (number === 0) adding.current?.querySelector("select")?.focus();
  };
  const option = (key: string): Option<string> => {
    const ware = wares.weapons[key];
    return [
      key,
      `${titleOf(wares.weapons, key)} · ${count(ware?.spaces ?? 0, "space")}${ware?.price ? ` · ${credits(ware.price)}` : ""}`,
    ];
  };

  return (
    <>
      {withPresent(weapons, ...Object.keys(ammunition)).map((key) => {
        const ware = lookUp(wares.weapons, key);
        const title = titleOf(wares.weapons, key);
        const most = MOST_WEAPONS - weapons.length + carried(key);
        return (
          <div key={key} class="weapon">
            <Row title={title} text={ware && weaponText(ware)}>
              <Stepper label={title} value={carried(key)} most={most} set={(n) => carry(key, n)} />
            </Row>
            <Rounds {...props} weapon={key} />
          </div>
        );
      })}
      <Launcher {...props} />
      <Kit {...props} />
      {next && (
        <div class="adding" ref={adding}>
          <Choice
            label="Weapon to add"
            value={next}
            options={offered.map(option)}
            set={setPicked}
          />
          <button
            type="button"
            disabled={weapons.length >= MOST_WEAPONS}
            onClick={() => carry(next, carried(next) + 1)}
          >
            Add
          </button>
        </div>
      )}
    </>
  );
}

function weaponText({ text, spaces, dice, range, volleys }: WeaponWare): string {
  if (Object.keys(volleys).length) return text; // its figures depend on how it is made
  const figures = [
    count(spaces, "space"),
    dice > 0 && `${dice} dice`,
    range > 0 && `reach ${distance(range)}`,
  ];
  return `${text} ${figures.filter(Boolean).join(", ")}.`;
}

export function Rounds({ weapon, ...props }: MountProps & { weapon: string }) {
  const { wares, mount, fitted } = props;
  const ware = lookUp(wares.weapons, weapon);
  const load = lookUp(mount.ammunition ?? {}, weapon);
  const set = (next?: Load) => props.set({ ammunition: loadedWith(mount, weapon, next) });
  const munitions = ware?.single ? {} : (ware?.munitions ?? {});
  const [first] = Object.keys(munitions);
  if (!first && !load) return null;
  const rounds = load ??
    lookUp(fitted?.ammunition ?? {}, weapon) ?? { [first as string]: ware?.rounds ?? 0 };
  const held = Object.entries(rounds).map(
    ([key, n]) => `${n} ${titleOf(munitions, key).toLowerCase()}`,
  );
  const put = (key: string, number: number) =>
    set(Object.fromEntries(Object.entries({ ...rounds, [key]: number }).filter(([, n]) => n > 0)));
  return (
    <details class="ammunition">
      <summary>Rounds: {held.join(", ") || "none"}</summary>
      {Object.entries(munitions).map(([key, { title, text, price }]) => (
        <Row
          key={key}
          title={title}
          text={`${text} ${credits(price)} for ${count(ware?.pack ?? 1, "round")}.`}
        >
          <Stepper
            label={`${title} rounds`}
            value={rounds[key] ?? 0}
            most={MOST_ROUNDS}
            by={props.racked ? ware?.pack : 1}
            set={(n) => put(key, n)}
          />
        </Row>
      ))}
      <button type="button" onClick={() => set()}>
        Carry the usual load
      </button>
    </details>
  );
}
