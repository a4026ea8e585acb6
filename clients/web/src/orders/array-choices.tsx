/** A ship's part of the mission panel: how a variable link is split, and autofire. */

import { capital } from "../match/words";
import type { WeaponBrief } from "../protocol.gen";
import { Check } from "../ui/check";
import { Choices, type DraftProps, Press } from "./controls";

const LINKS = {
  whole: "One roll, for the hardest hit.",
  pairs: "A roll for each pair. Hardness comes off each hit.",
  singly: "A roll for each weapon. Hardness comes off each hit.",
};

export function ArrayChoices({ draft, weapons }: DraftProps & { weapons: WeaponBrief[] }) {
  const { mission } = draft;
  const links = [...new Set(weapons.flatMap((weapon) => weapon.links))];
  return (
    <>
      {links.length > 0 && (
        <Choices title="Link">
          {links.map((link) => (
            <Press
              key={link}
              title={LINKS[link]}
              pressed={link === mission.link}
              act={() => draft.plan({ link })}
            >
              {capital(link)}
            </Press>
          ))}
        </Choices>
      )}
      {weapons.some(({ modes }) => modes.includes("auto")) && (
        <Check
          label="Autofire over an area"
          on={mission.mode === "auto"}
          set={(on) => draft.plan({ mode: on ? "auto" : null })}
        />
      )}
    </>
  );
}
