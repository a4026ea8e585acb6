/** The log, by window and newest first. A line leads to its place on the map. */

import { useState } from "preact/hooks";
import type { Camera } from "../map/camera";
import type { Match } from "../match/match";
import { Icon } from "../playback/icon";
import { useSignal } from "../ui/hooks";
import type { Entry, Page } from "./log";
import { RollCard } from "./roll-card";
import "./log.css";

const SHORT_PAGE = 8;
const TONES = { alarm: "Alarm", enemy: "Enemy", own: "Own", good: "Good news", quiet: "Note" };

export function LogList({ match, camera }: { match: Match; camera: Camera }) {
  useSignal(match.log.changed);
  const { pages, quietSince } = match.log;
  return (
    <section class="battle-log" aria-label="Log">
      <h2>Log</h2>
      <div>
        {pages.length === 0 && <p>All quiet. What your units notice is written here.</p>}
        {quietSince !== null && <p>Nothing new since turn {quietSince}.</p>}
        {pages.map((page) => (
          <LogPage key={page.from} page={page} camera={camera} />
        ))}
      </div>
    </section>
  );
}

export function LogPage({ page: { from, to, entries }, camera }: { page: Page; camera: Camera }) {
  const [whole, setWhole] = useState(false);
  const long = entries.length > SHORT_PAGE + 2;
  const shown = entries.filter(
    (entry, index) => whole || !long || index < SHORT_PAGE || entry.rolls,
  );
  return (
    <>
      <h3>{to === 0 ? "Deployment" : from === to ? `Turn ${to}` : `Turns ${from}–${to}`}</h3>
      <ol>
        {shown.map((entry) => (
          <li key={entry.text}>
            <LogLine entry={entry} camera={camera} />
          </li>
        ))}
      </ol>
      {long && (
        <button type="button" class="log-more" onClick={() => setWhole(!whole)}>
          {whole ? "Show fewer" : `Show ${entries.length - shown.length} more`}
        </button>
      )}
    </>
  );
}

function LogLine({ entry, camera }: { entry: Entry; camera: Camera }) {
  const { turn, text, tone, place, rolls } = entry;
  const look = `log-line tone-${tone}`;
  const words = (
    <>
      <span role="img" aria-label={`${TONES[tone]}:`} title={TONES[tone]}>
        <Icon name={tone} />
      </span>
      <span>
        {text} {rolls && <u>Explain</u>}
      </span>
      <small title={`Turn ${turn}`}>{turn}</small>
    </>
  );
  if (rolls) {
    return (
      <details>
        <summary class={look}>{words}</summary>
        {rolls.map(([name, roll], index) => (
          <RollCard key={index} name={name} roll={roll} />
        ))}
      </details>
    );
  }
  if (!place) return <p class={look}>{words}</p>;
  return (
    <button type="button" class={look} onClick={() => camera.show(place)}>
      {words}
    </button>
  );
}
