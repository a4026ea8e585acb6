/** The server's forecast of a fire mission, for the first gun that can fire it. */

import { contactTitle, count, distance, gridReference, phrase, signed } from "../match/words";
import type { FireForecast } from "../protocol.gen";
import type { DraftProps } from "./controls";
import type { Draft } from "./draft";

function firesOf(draft: Draft): FireForecast[] {
  const fires = draft.forecasts.flatMap(({ fire }) => fire ?? []);
  return draft.engaged ? fires.sort((a, b) => b.chance - a.chance) : fires;
}

/** The gist, which stays beside the buttons that commit. */
export function OddsLine({ match, draft }: DraftProps) {
  const fires = firesOf(draft);
  const [fire] = fires;
  if (!fire) return null;
  const contact = match.knowledge.contacts.get(draft.aim?.contact ?? -1);
  const chances = fires.map(({ chance }) => chance);
  const span = [...new Set([Math.min(...chances), Math.max(...chances)])].join("–");
  const first = Math.min(...fires.map(({ impact_turn }) => impact_turn));
  const together = draft.timing && fires.length > 1 && `${count(fires.length, "gun")} land`;
  const verb =
    together || (draft.engaged && fire.fire_turn === fire.impact_turn ? "fires" : "lands");
  return (
    <p class="odds-line" data-testid="odds">
      <span>
        <strong>{span}%</strong> on{" "}
        {contact ? contactTitle(contact, match.briefing) : gridReference(fire)}
      </span>{" "}
      <small>
        {verb} on turn {first}
      </small>
    </p>
  );
}

export function Odds({ match, draft }: DraftProps) {
  const [fire] = firesOf(draft);
  if (!fire) return null;
  const { fire_turn, last_fire_turn, blast, secondary } = fire;
  const figures = [
    [
      fire.direct && !draft.engaged ? "Direct fire" : "Range",
      `${distance(fire.range)}, ${fire.band}`,
    ],
    ["Fires", `turn ${fire_turn}${last_fire_turn > fire_turn ? ` to ${last_fire_turn}` : ""}`],
    ["Scatter", distance(fire.scatter)],
    blast > 0 && ["Blast", distance(blast)],
    secondary > blast && ["Outer blast", distance(secondary)],
    !draft.engaged && ["Danger close", distance(match.briefing.danger_close)],
  ];
  const modifiers = fire.modifiers.map(([name, value]) => [phrase(name), signed(value)]);
  return (
    <div class="odds">
      {draft.forecasts.length > 1 && <strong>{whose(draft, fire)}</strong>}
      <Figures label="Modifiers" rows={modifiers} />
      <Figures label="Fall of shot" rows={figures.filter((row) => row !== false)} />
    </div>
  );
}

function whose(draft: Draft, fire: FireForecast): string | undefined {
  for (const gun of draft.units) {
    const share = draft.shares(gun).find(({ mount }) => draft.forecastAt(gun, mount).fire === fire);
    if (share) return draft.units.length > 1 ? gun.name : share.weapon?.title;
  }
}

function Figures({ label, rows }: { label: string; rows: string[][] }) {
  return (
    <ul aria-label={label}>
      {rows.map(([name, value]) => (
        <li key={name}>
          {name} <b>{value}</b>
        </li>
      ))}
    </ul>
  );
}
