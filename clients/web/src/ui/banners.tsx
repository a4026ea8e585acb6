/** What must not be missed, laid over the map: the line's state, alarms, and open seats. */

import type { Match } from "../match/match";
import { count } from "../match/words";
import type { Status } from "../net/connection";
import { InviteLink } from "./invite-link";

export function Banners({ match, status }: { match: Match; status: Status }) {
  const inviting = match.commanding && status.state !== "stopped";
  return (
    <div class="banners">
      {status.state === "reconnecting" && (
        <p role="status">{status.failure.message} Reconnecting; your orders are kept.</p>
      )}
      {status.state === "stopped" && (
        <p role="alert">
          {status.failure.message}{" "}
          {status.failure.code === "replaced" ? (
            <button type="button" onClick={() => location.reload()}>
              Play here instead
            </button>
          ) : (
            <a href="./">Start a new battle</a>
          )}
        </p>
      )}
      {match.paused && (
        <p role="status">Paused: the server cannot save the battle. It goes on when it can.</p>
      )}
      {match.trouble && <p role="alert">{match.trouble}</p>}
      <Alarm match={match} />
      {inviting &&
        match.openSeats.map(({ seat, side }) => (
          <div key={seat}>
            <InviteLink
              match={match}
              seat={seat}
              label={`Send this link to whoever plays ${match.briefing.sides[side ?? -1]?.name}`}
            />
          </div>
        ))}
    </div>
  );
}

function Alarm({ match }: { match: Match }) {
  if (match.result) return null;
  const airborne = match.knowledge.flying.filter((shell) => shell[0] === "track" && shell[6]);
  const lost = match.recent.flatMap((event) => (event[0] === "lost" ? [event[2]] : []));
  const shelled = match.recent.some((e) => e[0] === "hit" || (e[0] === "track" && e[6]));
  const news = [
    airborne.length > 0 && `Incoming! ${count(airborne.length, "shell")} about to land on you.`,
    airborne.length === 0 && shelled && "Your units are under fire.",
    lost.length > 0 && `Lost: ${lost.join(", ")}.`,
  ].filter(Boolean);
  return news.length ? (
    <p class="alarm" role="alert">
      {news.join(" ")}
    </p>
  ) : null;
}
