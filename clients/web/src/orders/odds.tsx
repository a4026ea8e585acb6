/** The server's forecast of a fire mission, for the first gun that can fire it. */

import { isGuess } from "../match/ships";
import { contactTitle, count, distance, gridReference, modifierText, phrase } from "../match/words";
import { type FireForecast, METRE } from "../protocol.gen";
import type { DraftProps } from "./controls";
import type { Draft } from "./draft";
import { ShipNotes } from "./ship-notes";

const READINGS: Record<string, string> = {
  pool: "Any die must reach it: lower is better.",
  wild: "The dice must add up to it.",
  d20: "Higher is better.",
};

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
  const instant = draft.engaged && fire.fire_turn === fire.impact_turn;
  const verb =
    together ||
    (instant
      ? "fires"
      : draft.weapon?.delivery === "charge"
        ? "bursts"
        : match.briefing.space
          ? "arrives"
          : "lands");
  const noise = Math.max(...fires.map((each) => each.noise ?? 0));
  return (
    <p class="odds-line" data-testid="odds">
      <span>
        <strong>
          {span}%{fire.guess && "?"}
        </strong>{" "}
        on {isGuess(match.briefing, contact) && !fire.area && "the square at "}
        {contact ? contactTitle(contact, match.briefing) : gridReference(fire)}
      </span>{" "}
      <small>
        {verb} on turn {first}
        {noise > 0 && ` · heard to ${distance(noise)}`}
      </small>
    </p>
  );
}

export function Odds({ match, draft }: DraftProps) {
  const [fire] = firesOf(draft);
  if (!fire) return null;
  const { fire_turn, last_fire_turn, blast, secondary, family, test, damage, noise, area } = fire;
  const weapon = sourceOf(draft, fire)?.weapon;
  const charge = weapon?.delivery === "charge";
  const { space, types } = match.briefing;
  const contact = match.knowledge.contacts.get(draft.aim?.contact ?? -1);
  const figures = [
    !charge && [
      fire.direct && !draft.engaged ? "Direct fire" : "Range",
      family === "d20" ? distance(fire.range) : `${distance(fire.range)}, ${fire.band}`,
    ],
    Boolean(weapon?.increment) && ["Increment", distance(weapon?.increment ?? 0)],
    [
      charge ? "Set on" : "Fires",
      `turn ${fire_turn}${last_fire_turn > fire_turn ? ` to ${last_fire_turn}` : ""}`,
    ],
    charge && ["Fuse", count(fire.impact_turn - fire_turn, "turn")],
    damage !== undefined && ["Damage", damage],
    Boolean(noise) && ["Heard to", distance(noise ?? 0)],
    area !== undefined && [
      "Covers",
      `${Math.round((area[1] ?? 0) / METRE)} × ${distance(area[2] ?? 0)}`,
    ],
    !(charge || space || family === "pool" || weapon?.disarms) && [
      "Scatter",
      distance(fire.scatter),
    ],
    blast > 0 && !space && ["Blast", distance(blast)],
    secondary > blast && !space && ["Outer blast", distance(secondary)],
    !draft.engaged && ["Danger close", distance(match.briefing.danger_close)],
  ];
  const modifiers = fire.modifiers.map(([name, value]) => [
    phrase(name),
    modifierText(value, family),
  ]);
  return (
    <div class="odds">
      {draft.forecasts.length > 1 && (
        <strong>{draft.units.length > 1 ? sourceOf(draft, fire)?.gun.name : weapon?.title}</strong>
      )}
      {test && (
        <p>
          <b>{test}</b> <small>{READINGS[family ?? ""]}</small>
        </p>
      )}
      {fire.guess && (
        <p>
          <small>
            {isGuess(match.briefing, contact)
              ? "A guess: it hits only what is in that square, whose Defense is unknown."
              : "A guess: its Defense is unknown until it is identified."}
          </small>
        </p>
      )}
      <ShipNotes type={types[contact?.type ?? ""]} />
      {modifiers.length > 0 && <Figures label="Modifiers" rows={modifiers} />}
      <Figures label="Fall of shot" rows={figures.filter((row) => row !== false)} />
    </div>
  );
}

function sourceOf(draft: Draft, fire: FireForecast) {
  for (const gun of draft.units) {
    const share = draft.shares(gun).find(({ mount }) => draft.forecastAt(gun, mount).fire === fire);
    if (share) return { gun, weapon: share.weapon };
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
