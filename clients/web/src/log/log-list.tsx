/** The log, newest first. A line leads to its place on the map. */

import type { Camera } from "../map/camera";
import type { Match } from "../match/match";

export function LogList({ match, camera }: { match: Match; camera: Camera }) {
  const { entries } = match.log;
  return (
    <section class="log" aria-label="Log">
      <h2>Log</h2>
      {entries.length === 0 && <p class="empty">All quiet.</p>}
      <ol>
        {entries.map(({ key, turn, text, tone, place, details }) => (
          <li key={key}>
            {details ? (
              <details>
                <summary class={`line ${tone}`}>
                  <small>{turn}</small>{" "}
                  <span>
                    {text} <u>Explain</u>
                  </span>
                </summary>
                {details.map((detail, index) => (
                  <p key={index}>{detail}</p>
                ))}
              </details>
            ) : (
              <button
                type="button"
                class={`line ${tone}`}
                onClick={() => place && camera.lookAt(place)}
              >
                <small>{turn}</small> <span>{text}</span>
              </button>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
