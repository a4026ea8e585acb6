/** Saves the replay file, which `counterfire verify` checks. */

import type { Match } from "../match/match";
import { useTask } from "../ui/hooks";
import { saveFile } from "../ui/save-file";

export function Download({ match }: { match: Match }) {
  const task = useTask();
  const download = async () => saveFile(`${match.id}.cfreplay`, await match.replay());
  return (
    <>
      <button type="button" disabled={task.busy} onClick={() => task.run(download)}>
        Download replay
      </button>
      {task.error && <p role="alert">{task.error}</p>}
    </>
  );
}
