/** A list that the server gives a page at a time. Only the page on show is kept fresh. */

import { useState } from "preact/hooks";
import { Problem } from "../ui/sheet";
import { usePolled } from "./use-polled";

interface Page {
  next: string | null;
}

export function usePages<P extends Page>(load: (after: string | undefined) => Promise<P>) {
  const [trail, setTrail] = useState<string[]>([]);
  const after = trail.at(-1);
  return { ...usePolled(after ?? "", () => load(after)), trail, setTrail };
}

interface Props {
  pages: ReturnType<typeof usePages<Page>>;
  /** What to say, if the page has come with nothing on it. */
  empty: string | false;
}

/** What stands under a list: why it is bare, and the way to its other pages. */
export function PageFoot({ pages, empty }: Props) {
  const { value, error, trail, setTrail, refresh } = pages;
  const next = value?.next;
  return (
    <>
      {!value && !error && <p role="status">Asking the server…</p>}
      {value && empty && <p class="bare">{trail.length ? "There are no more." : empty}</p>}
      <Problem text={error} />
      {(error || next || trail.length > 0) && (
        <div class="buttons pager">
          {error && (
            <button type="button" onClick={refresh}>
              Try again
            </button>
          )}
          {(next || trail.length > 0) && (
            <>
              <Turn label="Previous" to={trail.length ? trail.slice(0, -1) : null} set={setTrail} />
              <small>Page {trail.length + 1}</small>
              <Turn label="Next" to={next ? [...trail, next] : null} set={setTrail} />
            </>
          )}
        </div>
      )}
    </>
  );
}

/** Never `disabled`, which would drop the keyboard's focus as each page loads. */
function Turn({ label, to, set }: { label: string; to: string[] | null; set(to: string[]): void }) {
  return (
    <button type="button" aria-disabled={!to} onClick={() => to && set(to)}>
      {label}
    </button>
  );
}
