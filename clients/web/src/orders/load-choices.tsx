/** A firearm's and a launcher's part of the mission panel. */

import { capital, count } from "../match/words";
import type { WeaponBrief } from "../protocol.gen";
import { ArrayChoices } from "./array-choices";
import { Choices, type DraftProps, Press, Slider } from "./controls";
import { bulletsOf, laysPattern, modeOf } from "./loads";

const AIMS = [0, 1, 2, 3, 4];
const MODES = {
  single: "One bullet: the surest and the quietest.",
  burst: "A few bullets hit harder, but kick more and are easier to hear.",
  auto: "A whole turn's fire: the hardest hit, the worst kick, and the easiest to hear.",
};
const PATTERNS = [
  ["line", "One behind another, along its run."],
  ["area", "A square around the aim point."],
] as const;

export function LoadChoices(props: DraftProps & { weapons: WeaponBrief[] }) {
  const { draft, weapons } = props;
  const firearms = weapons.filter(({ family }) => family === "pool");
  const [versatile] = firearms.sort((a, b) => b.modes.length - a.modes.length);
  if (weapons.some(({ family }) => family === "d20")) return <ArrayChoices {...props} />;
  if (versatile) return <Trigger {...props} weapon={versatile} />;
  return !weapons.some(laysPattern) ? null : (
    <Choices title="Pattern">
      {PATTERNS.map(([pattern, text]) => (
        <Press
          key={pattern}
          title={text}
          pressed={pattern === draft.mission.pattern}
          act={() => draft.plan({ pattern, rounds: null })}
        >
          {capital(pattern)}
        </Press>
      ))}
    </Choices>
  );
}

function Trigger({ draft, weapon }: DraftProps & { weapon: WeaponBrief }) {
  const { mission } = draft;
  const chosen = modeOf(weapon, mission);
  const [least = 1, most = 1] = weapon.bullets;
  return (
    <>
      {weapon.modes.length > 1 && (
        <Choices title="Mode">
          {weapon.modes.map((mode) => (
            <Press
              key={mode}
              title={MODES[mode]}
              pressed={mode === chosen}
              act={() => draft.plan({ mode })}
            >
              {capital(mode)}
            </Press>
          ))}
        </Choices>
      )}
      {chosen === "auto" && (
        <Slider
          title="Bullets"
          steps={Array.from({ length: most - least + 1 }, (_, more) => least + more)}
          value={bulletsOf(weapon, mission)}
          set={(bullets) => draft.plan({ bullets })}
        >
          a pull
        </Slider>
      )}
      <Choices title="Aim">
        {AIMS.map((aim) => (
          <Press
            key={aim}
            label={`Aim for ${count(aim, "action")}`}
            title="Actions spent aiming before each pull: surer, but slower."
            pressed={aim === mission.aim}
            act={() => draft.plan({ aim })}
          >
            {aim}
          </Press>
        ))}
      </Choices>
    </>
  );
}
