/** How a mission is fired: with what, in which way, and how many rounds. */

import { capital, count, munitionTitle, roundNoun } from "../match/words";
import type { Unit, WeaponBrief } from "../protocol.gen";
import { Check } from "../ui/check";
import { Choices, type DraftProps, Press, Slider } from "./controls";
import { LoadChoices } from "./load-choices";
import { volleySizes } from "./loads";
import { ALL_GUNS, chosenMount, type Method, shareOf, stockOf, suits, weaponsOf } from "./mission";
import { MountChoices, Sights } from "./mount-choices";

const ROUNDS = [1, 2, 3, 5, 10];
const MOST_BUTTONS = 6;

const METHODS: [Method, label: string, text: string][] = [
  ["indirect", "In turn", "Indirect fire, one round after another."],
  ["together", "Together", "Time on target: every gun's rounds land on one turn."],
  ["direct", "Direct", "Needs a clear line, and no emplacing."],
];

const VOLLEYS: Record<string, [title: string, text: string]> = {
  rapid: ["Volley", "Each is rolled for, and hits, by itself."],
  autofire: ["At most", "A better roll sends more of them, for one harder hit."],
  committed: ["Volley", "They all go on one roll: a harder hit, and harder to dodge."],
  barrage: ["Barrage", "More cover more ground."],
};

export function upTo(most: number): number[] {
  return Array.from({ length: most }, (_, index) => index + 1);
}

export function MissionChoices(props: DraftProps) {
  const { match, draft } = props;
  const { mission, units } = draft;
  const { method, spread } = mission;
  const shares = units.flatMap((gun) => draft.shares(gun));
  const most = Math.max(...shares.map((share) => share.rounds));
  const rounds = draft.engaged && shares.length === 1 ? most : (mission.rounds ?? most);
  const [gun] = units as [Unit];
  const listed = units.length === 1 && match.typeOf(gun)?.engages;
  const volley = units.some((each) => chosenMount(match, each, mission) === ALL_GUNS);
  const weapons = shares.flatMap(({ weapon }) => weapon ?? []);
  const salvo = draft.engaged && weapons.every((weapon) => weapon.salvo);
  const mostTogether = Math.max(...weapons.map(({ together }) => together));
  const usual = method === "together" ? upTo(mostTogether) : ROUNDS;
  const [first] = shares;
  const stock = stockOf(match, gun, first?.mount ?? 0);
  const left = stock.find(([key]) => key === first?.munition)?.[1] ?? 1;
  const [weapon] = weapons;
  const launcher =
    weapon?.volley &&
    weapon.volley !== "single" &&
    weapons.every(({ volley }) => volley === weapon.volley);
  const offered = launcher ? volleySizes(weapon, mission, left) : salvo ? upTo(left) : usual;
  const counts = [...new Set([...offered, rounds])].sort((a, b) => a - b);
  const nouns = new Set(weapons.map(roundNoun));
  const noun = nouns.size === 1 ? roundNoun(weapon) : "round";
  const [title, text] = (launcher && VOLLEYS[weapon.volley ?? ""]) || [
    salvo ? "Salvo" : `${capital(noun)}s`,
  ];
  return (
    <>
      {listed && <MountChoices {...props} gun={gun} />}
      <div class="loadout">
        {units.length === 1 && !listed && <Weapons {...props} gun={gun} />}
        {!volley && <Munitions {...props} />}
      </div>
      <LoadChoices {...props} weapons={weapons} />
      {launcher && counts.length > MOST_BUTTONS ? (
        <Slider
          title={title}
          text={text}
          steps={counts}
          value={rounds}
          set={(each) => draft.setRounds(each)}
        >
          {rounds > 1 ? "rounds" : "round"}
        </Slider>
      ) : (
        <Choices title={title}>
          {counts.map((each) => (
            <Press
              key={each}
              label={count(each, noun)}
              title={text}
              pressed={each === rounds}
              act={() => draft.setRounds(each)}
            >
              {each}
            </Press>
          ))}
        </Choices>
      )}
      {!volley && <Methods {...props} weapons={weapons} mostTogether={mostTogether} />}
      <Sights {...props} weapons={weapons} />
      {method === "together" && rounds > 1 && units.length === 1 && (
        <Check
          label="Aim each round separately"
          on={spread !== null}
          set={(on) => draft.plan({ spread: on ? [] : null })}
        />
      )}
    </>
  );
}

function Weapons({ match, draft, gun }: DraftProps & { gun: Unit }) {
  const weapons = weaponsOf(match, gun);
  return weapons.length < 2 || "mount" in draft.form.fixed ? null : (
    <select
      aria-label="Weapon"
      value={shareOf(match, gun, draft.mission).mount}
      onChange={({ currentTarget: { value } }) => draft.pickMount(gun, Number(value))}
    >
      {weapons.map(({ title }, mount) => (
        <option key={mount} value={mount}>
          {mount + 1}. {title} ({gun.mounts[mount]?.[0]})
        </option>
      ))}
    </select>
  );
}

function Munitions({ match, draft }: DraftProps) {
  const { mission, units } = draft;
  if ("munition" in draft.form.fixed) return null;
  const shares = units.map((gun) => ({ gun, ...shareOf(match, gun, mission) }));
  if (draft.engaged && shares.every(({ weapon }) => weapon?.munitions.length === 1)) return null;
  const loaded = new Set(shares.map(({ munition }) => munition));
  const chosen = (loaded.size === 1 && shares[0]?.munition) || "";
  const stock = new Map<string, number>();
  for (const [key, rounds] of shares.flatMap(({ gun, mount }) => stockOf(match, gun, mount))) {
    stock.set(key, rounds + (stock.get(key) ?? 0));
  }
  if (chosen && !stock.has(chosen)) stock.set(chosen, 0);
  const text = match.briefing.munitions[chosen]?.text;
  return (
    <>
      <select
        aria-label="Munition"
        title={text}
        value={chosen}
        onChange={({ currentTarget: { value } }) => draft.plan({ munition: value || null })}
      >
        {!chosen && <option value="">{stock.size ? "Each gun's usual" : "No rounds left"}</option>}
        {[...stock].map(([key, rounds]) => (
          <option key={key} value={key}>
            {munitionTitle(key, match.briefing)} ({rounds})
          </option>
        ))}
      </select>
      {chosen !== shares[0]?.weapon?.munitions[0] && <small>{text}</small>}
    </>
  );
}

function Methods(props: DraftProps & { weapons: WeaponBrief[]; mostTogether: number }) {
  const { draft, weapons, mostTogether } = props;
  const { mission } = draft;
  const methods = METHODS.filter(
    ([method]) => method === mission.method || weapons.some((weapon) => suits(weapon, method)),
  );
  const choose = (method: Method) => {
    const rounds =
      method === "together" ? Math.min(mission.rounds ?? 1, mostTogether) : mission.rounds;
    draft.plan({ method, rounds, roundsOf: {}, spread: null });
  };
  // The server takes it as read that a weapon with no other kind fires directly.
  const onlyDirect = mission.method === "indirect" && !weapons.some(({ max_range }) => max_range);
  return methods.length < 2 || onlyDirect ? null : (
    <Choices title="Method">
      {methods.map(([method, label, text]) => (
        <Press
          key={method}
          title={text}
          pressed={method === mission.method}
          act={() => choose(method)}
        >
          {label}
        </Press>
      ))}
    </Choices>
  );
}
