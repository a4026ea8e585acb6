/** How the battle ended, and its replay. */

import type { Match } from "../match/match";
import { count, endingText, verdict } from "../match/words";
import type { Result } from "../protocol.gen";
import { replayLink } from "../route";
import { Dialog } from "./dialog";
import { useTask } from "./hooks";
import { Problem } from "./sheet";

// The browser reads the file after the click returns.
const DOWNLOAD_GRACE_MS = 60_000;

export function ResultDialog({
  match,
  result,
  onClose,
}: {
  match: Match;
  result: Result;
  onClose(): void;
}) {
  const task = useTask();
  const download = async () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await match.replay());
    link.download = `${match.id}.cfreplay`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE_MS);
  };
  const playersOf = (side: number) =>
    match.seats
      .filter((seat) => seat.side === side && seat.role === "player")
      .map(({ name }) => name ?? "nobody");

  return (
    <Dialog title={verdict(result, match.side, match.briefing, match.playing)} onClose={onClose}>
      <p>{endingText(result)}</p>
      <table>
        <tbody>
          {match.briefing.sides.map(({ name }, side) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>
                <bdi>{playersOf(side).join(", ")}</bdi>{" "}
                {side === result.winner && <small>winner</small>}
              </td>
              <td>{count(result.scores[side] ?? 0, "point")}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Problem text={task.error} />
      <div class="buttons">
        <button
          type="button"
          class="primary"
          onClick={() => location.assign(replayLink(match.id, match.seat))}
        >
          Watch the replay
        </button>
        <button type="button" disabled={task.busy} onClick={() => task.run(download)}>
          Download replay
        </button>
        <a href="./">Start a new battle</a>
      </div>
    </Dialog>
  );
}
