/** Everyone at the match, by side with this seat's first, and what can be done about each. */

import type { Match } from "../match/match";
import type { SeatInfo } from "../protocol.gen";
import { useSignal, useTask } from "./hooks";
import { Occupant } from "./occupant";
import { Problem } from "./sheet";

export function RollCall({ match }: { match: Match }) {
  const { talk } = match;
  useSignal(talk.changed);
  const task = useTask();
  const rank = ({ side }: SeatInfo) => (side === null ? -2 : side === match.side ? -1 : side);
  const sendAway = async (seat: number) => {
    await match.connection.command({ type: "leave", seat });
  };
  return (
    <>
      <ul class="ruled roll-call" aria-label="Everyone here">
        {[...match.seats]
          .sort((a, b) => rank(a) - rank(b))
          .map((info) => {
            const { seat, name, role, side } = info;
            const muted = talk.muted.includes(seat);
            const guest = role === "spectator" && side === match.side;
            // Another side's spectators cannot be heard.
            const audible = name !== null && seat !== match.seat && (guest || role !== "spectator");
            const mute = muted ? "Unmute" : "Mute";
            return (
              <Occupant key={seat} match={match} seat={info} full>
                {guest && match.playing && !match.result && (
                  <button
                    type="button"
                    aria-label={`Send away ${name}`}
                    onClick={() => task.run(() => sendAway(seat))}
                  >
                    Send away
                  </button>
                )}
                {audible && (
                  <button
                    type="button"
                    aria-label={`${mute} ${name}`}
                    onClick={() => task.run(() => talk.mute(seat, !muted))}
                  >
                    {mute}
                  </button>
                )}
              </Occupant>
            );
          })}
      </ul>
      {task.error && <Problem text={task.error} />}
    </>
  );
}
