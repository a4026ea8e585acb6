/** Takes a replay file from the disk, by a button or a drop. */

import { useRef } from "preact/hooks";
import { useLoaded, useWindowEvent } from "./hooks";
import { NOT_LOADED, Problem, Sheet } from "./sheet";

interface Props {
  onFile(file: File): void;
}

export function OpenReplay({ onFile }: Props) {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <div class="buttons open-replay">
      <button type="button" onClick={() => chooser.current?.click()}>
        Open a replay
      </button>
      <small>Or drop its file on this page. Nothing is uploaded.</small>
      <input
        type="file"
        hidden
        ref={chooser}
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          if (file) onFile(file);
          currentTarget.value = "";
        }}
      />
    </div>
  );
}

/** With no `onFile`, drops are left to the browser. */
export function useDroppedFile(onFile: Props["onFile"] | null): void {
  const take = (event: DragEvent) => {
    if (!onFile || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file && event.type === "drop") onFile(file);
  };
  useWindowEvent("dragover", take);
  useWindowEvent("drop", take);
}

/** After a reload there is no `file`, so it is asked for again. */
export function ReplayPage({ file, onFile }: Props & { file: File | undefined }) {
  const { value: screen, error } = useLoaded(() => import("../review/file-review"));
  const meanwhile = (problem: string | undefined) => (
    <Sheet>
      <Problem text={problem} />
      {file && !problem && <p role="status">Reading {file.name}…</p>}
      <OpenReplay onFile={onFile} />
      <a href="./">Start a new battle</a>
    </Sheet>
  );
  if (file && screen) return <screen.FileReview file={file} meanwhile={meanwhile} />;
  return meanwhile(error && NOT_LOADED);
}
