/** Saves the replay file, which `counterfire verify` checks. */

import type { Match } from "../match/match";
import { useTask } from "../ui/hooks";

// The browser reads the file after the click returns.
const DOWNLOAD_GRACE_MS = 60_000;

export function Download({ match }: { match: Match }) {
  const task = useTask();
  const download = async () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await match.replay());
    link.download = `${match.id}.cfreplay`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE_MS);
  };
  return (
    <>
      <button type="button" disabled={task.busy} onClick={() => task.run(download)}>
        Download replay
      </button>
      {task.error && <p role="alert">{task.error}</p>}
    </>
  );
}
