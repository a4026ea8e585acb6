/** How the battle ended, and its replay. */

import { Fragment } from "preact";
import { RatingChange, Rematch } from "../lobby/rematch";
import type { Match } from "../match/match";
import { count, endingText, verdict } from "../match/words";
import type { Result } from "../protocol.gen";
import { Download, Share } from "../review/download";
import { Dialog } from "./dialog";
import { lazy } from "./lazy";

const OwnLosses = lazy(async () => (await import("../review/own-losses")).OwnLosses);

export function ResultDialog({
  match,
  result,
  guided,
  onReplay,
  onClose,
}: {
  match: Match;
  result: Result;
  guided: boolean;
  onReplay(): void;
  onClose(): void;
}) {
  const playersOf = (side: number) =>
    match.seats.filter((seat) => seat.side === side && seat.role === "player");

  return (
    <Dialog title={verdict(result, match.side, match.briefing, match.playing)} onClose={onClose}>
      <p>{endingText(result)}</p>
      <ul class="ruled standings">
        {match.briefing.sides.map(({ name }, side) => (
          <li key={name}>
            <strong>{name}</strong>
            <span>
              {playersOf(side).map(({ seat, name }, index) => (
                <Fragment key={seat}>
                  {index > 0 && ", "}
                  <bdi>{name ?? "nobody"}</bdi>
                </Fragment>
              ))}
            </span>
            {side === result.winner && <b class="caption">winner</b>}
            {match.briefing.objectives.length > 0 && count(result.scores[side] ?? 0, "point")}
          </li>
        ))}
      </ul>
      {match.playing && !guided && <RatingChange match={match} />}
      {guided && (
        <p>
          Spot, register, listen, and move after firing: that is the heart of the game. Now watch
          the replay through the enemy's eyes. Their posts heard your gun, and crossed bearings on
          it just as yours did. Then try the artillery duel.
        </p>
      )}
      <OwnLosses match={match} />
      {match.playing && !guided && <Rematch match={match} />}
      <div class="buttons">
        <button type="button" class="primary" autofocus onClick={onReplay}>
          Watch the replay
        </button>
        <Download id={match.id} connection={match.connection} />
        <Share id={match.id} connection={match.connection} />
        <a href="./">Start a new battle</a>
      </div>
    </Dialog>
  );
}
