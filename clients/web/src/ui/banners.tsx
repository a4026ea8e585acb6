/** What must not be missed, laid over the map: the alarm first, then the line's state and open seats. */

import type { ComponentChildren } from "preact";
import { Leave } from "../lobby/leave";
import type { Match } from "../match/match";
import { count } from "../match/words";
import type { Status } from "../net/connection";
import type { SeatInfo } from "../protocol.gen";
import { InviteLink } from "./invite-link";
import { MusterBanner } from "./muster-banner";
import { OfferBanners } from "./offers";
import "./banners.css";

interface Props {
  match: Match;
  status: Status;
  rewound: boolean;
  alarm: ComponentChildren;
}

export function Banners({ match, status, rewound, alarm }: Props) {
  const open = match.commanding && status.state !== "stopped" ? match.openSeats : [];
  return (
    <div class="banners">
      {alarm}
      {status.state === "reconnecting" && (
        <p class="banner waiting" role="status">
          {status.failure.message} Reconnecting; your orders are kept.
        </p>
      )}
      {status.state === "stopped" && (
        <p class="banner" role="alert">
          <span>{status.failure.message}</span>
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
        <p class="banner waiting" role="status">
          Paused: the server cannot save the battle. The clock has stopped until it can.
        </p>
      )}
      {rewound && (
        <p class="banner" role="alert">
          The server lost some turns. The battle goes on from turn {match.knowledge.turn}, so check
          your orders.
        </p>
      )}
      {match.trouble && status.state !== "stopped" && (
        <p class="banner" role="alert">
          {match.trouble}
        </p>
      )}
      {status.state !== "stopped" && <OfferBanners match={match} />}
      {status.state !== "stopped" && <MusterBanner match={match} />}
      {open.length > 0 && (
        <details class="banner invites" open>
          <summary>Waiting for {count(open.length, "player")}</summary>
          {open.map((seat) => (
            <InviteLink
              key={seat.seat}
              match={match}
              seat={seat.seat}
              label={inviteLabel(match, seat)}
            />
          ))}
          <Leave match={match} />
        </details>
      )}
    </div>
  );
}

function inviteLabel(match: Match, { side }: SeatInfo): string {
  return side === match.side
    ? "Send this link to a team-mate"
    : `Send this link to whoever plays ${match.briefing.sides[side ?? -1]?.name}`;
}
