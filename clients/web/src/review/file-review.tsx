/** The replay screen for a file, which stays in the browser. */

import type { ComponentChild } from "preact";
import { useErrorBoundary, useState } from "preact/hooks";
import { useLoaded, useWindowEvent } from "../ui/hooks";
import { readReplay } from "./replay-file";
import { Reviewed } from "./review";

interface Props {
  file: File;
  /** What to show while there is no replay on show. */
  meanwhile(problem: string | undefined): ComponentChild;
}

export function FileReview({ file, meanwhile }: Props) {
  const { value, error } = useLoaded(() => readReplay(file));
  const [broken] = useErrorBoundary();
  // The map is painted outside any render, where the boundary cannot catch it.
  const [unpainted, setUnpainted] = useState(false);
  useWindowEvent("error", (event) => {
    if (!event.error) return;
    event.preventDefault();
    console.info(event.error);
    setUnpainted(true);
  });
  if (broken || unpainted) return meanwhile(`Cannot show ${file.name}: it is damaged.`);
  return value ? <Reviewed {...value} onClose={() => location.assign("#")} /> : meanwhile(error);
}
