/** What is fitted to a mount's weapon: a firearm's kit, or a launcher's volley and upgrades. */

import { count, phrase } from "../match/words";
import type { DesignLauncher, DesignMount, Fitted, Wares, WeaponWare } from "../protocol.gen";
import { changed, toggled } from "./bench";
import { Choice, type Option, Row, Stepper, Tick } from "./controls";
import { credits, kilograms, lookUp, withPresent } from "./words";

const MOST_SPARES = 99; // that the protocol can carry
const COUNTED = ["step", "range", "damage", "ammunition"] as const;

export interface MountProps {
  wares: Wares;
  mount: DesignMount;
  /** The latest that has come, which can be an edit behind. */
  fitted: Fitted | null | undefined;
  /** Rounds are counted in whole packs. */
  racked?: boolean;
  set(changes: Partial<DesignMount>): void;
}

function offered<K extends "kit" | "volleys">({ wares, mount }: MountProps, field: K) {
  const tables = mount.weapons.map((key) => lookUp(wares.weapons, key)?.[field]);
  return Object.assign({}, ...tables) as WeaponWare[K];
}

export function Kit(props: MountProps) {
  const { mount, set } = props;
  const { kit = [], spares = 0 } = mount;
  const sold = offered(props, "kit");
  const listed = withPresent(Object.keys(sold), ...kit);
  const spareOf = (parts: string[]) => parts.map((key) => lookUp(sold, key)?.spare).find(Boolean);
  const spare = spareOf(kit);
  if (!listed.length && !spares) return null;
  const fit = (key: string, on: boolean) => {
    const rival = (other: string) => on && lookUp(sold, other)?.slot === lookUp(sold, key)?.slot;
    const next = toggled(
      kit.filter((other) => !rival(other)),
      key,
      on,
    );
    set({ kit: next, ...(!spareOf(next) && { spares: undefined }) });
  };
  return (
    <>
      <fieldset class="ticks" aria-label="Kit">
        {listed.map((key) => {
          const ware = lookUp(sold, key);
          return (
            <Tick
              key={key}
              title={ware?.title ?? phrase(key)}
              text={ware && `${ware.text} ${kilograms(ware.mass)}.`}
              price={ware?.price}
              on={kit.includes(key)}
              set={(on) => fit(key, on)}
            />
          );
        })}
      </fieldset>
      {(spare || spares > 0) && (
        <Row
          title={spare?.title ?? "Spares"}
          text={spare ? `${spare.text} ${credits(spare.price)} each.` : undefined}
        >
          <Stepper
            label="Spares"
            value={spares}
            most={MOST_SPARES}
            set={(n) => set({ spares: n || undefined })}
          />
        </Row>
      )}
    </>
  );
}

/** What is `carried` is limited by its mass, and the rest by its spaces. */
export function Launcher(props: MountProps & { carried?: boolean }) {
  const { mount, fitted, set } = props;
  const { launcher = {} } = mount;
  const { volley = "single" } = launcher;
  const volleys = offered(props, "volleys");
  const made = lookUp(volleys, volley);
  const put = (changes: Partial<DesignLauncher>) => {
    const next = changed(launcher, changes);
    set({ launcher: Object.keys(next).length ? next : undefined });
  };
  if (!Object.keys(volleys).length) {
    return mount.launcher ? (
      <button type="button" onClick={() => set({ launcher: undefined })}>
        Take off the launcher's parts
      </button>
    ) : null;
  }
  const option = (key: string): Option<typeof volley> => {
    const ware = lookUp(volleys, key);
    const figures = ware && [
      ware.title,
      props.carried ? kilograms(ware.mass) : count(ware.spaces, "space"),
      credits(ware.price),
    ];
    return [key as typeof volley, figures?.join(" · ") ?? phrase(key)];
  };
  const upgrades = made?.upgrades ?? {};
  return (
    <>
      <Choice
        label="Volley"
        value={volley}
        options={withPresent(Object.keys(volleys), volley).map(option)}
        set={(volley) => put({ volley, rate: undefined, step: undefined })}
      />
      <small>
        {made?.text} {fitted?.holds ? `It holds ${count(fitted.holds, "round")}.` : ""}
      </small>
      {made && (made.most_rate > 1 || launcher.rate !== undefined) && (
        <Row title="Rate" text={`The most rounds at once, up to ${made.most_rate}.`}>
          <Stepper
            label="Rate"
            value={launcher.rate ?? (fitted?.rate || made.least_rate)}
            least={1}
            most={made.most_rate}
            set={(rate) => put({ rate })}
          />
        </Row>
      )}
      {COUNTED.filter((key) => upgrades[key] || launcher[key]).map((key) => {
        const { title = phrase(key), text = "", price = 0, most = 0 } = upgrades[key] ?? {};
        return (
          <Row key={key} title={title} text={text && `${text} ${credits(price)} each.`}>
            <Stepper
              label={title}
              value={launcher[key] ?? 0}
              most={most}
              set={(n) => put({ [key]: n || undefined })}
            />
          </Row>
        );
      })}
      {(upgrades.universal || launcher.universal) && (
        <Tick
          title="Universal"
          {...upgrades.universal}
          on={launcher.universal ?? false}
          set={(on) => put({ universal: on || undefined })}
        />
      )}
    </>
  );
}
