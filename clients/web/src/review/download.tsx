/** What can be taken away from a finished match: its replay file, and a link for anyone. */

import { useState } from "preact/hooks";
import type { Connection } from "../net/connection";
import { watchLink } from "../route";
import { useTask } from "../ui/hooks";
import { LinkField } from "../ui/invite-link";
import { saveFile } from "../ui/save-file";

interface Props {
  id: string;
  connection: Connection;
}

/** `counterfire verify` checks the file. */
export function Download({ id, connection }: Props) {
  const task = useTask();
  const download = async () => {
    const pieces: BlobPart[] = [];
    for (let part = 0, parts = 1; part < parts; part++) {
      const reply = await connection.ask({ type: "replay", part });
      pieces.push(reply.data.slice());
      parts = reply.parts;
    }
    saveFile(`${id}.cfreplay`, new Blob(pieces, { type: "application/octet-stream" }));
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

export function Share({ id, connection }: Props) {
  const task = useTask();
  const [link, setLink] = useState("");
  const share = async () => {
    const { key } = connection.ticket ?? (await connection.ask({ type: "share" }));
    setLink(watchLink(id, key));
  };
  if (link) return <LinkField link={link} label="Anyone with this link sees everything" atOnce />;
  return (
    <>
      <button type="button" disabled={task.busy} onClick={() => task.run(share)}>
        Share
      </button>
      {task.error && <p role="alert">{task.error}</p>}
    </>
  );
}
