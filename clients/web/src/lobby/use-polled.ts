import { useEffect, useState } from "preact/hooks";
import { reasonOf } from "../net/link";

// A list can be a second behind its matches, so the second look comes soon.
const FIRST_PAUSE_MS = 1500;
const PAUSE_MS = 10_000;

export interface Polled<T> {
  value?: T;
  error?: string;
  /** When the value came, on this browser's clock. */
  at?: number;
}

/**
 * Runs `load` now and then while the tab is on show, and afresh when `subject` changes.
 * A failure keeps the last value. Asking stops once a value is `settled`.
 */
export function usePolled<T>(
  subject: string,
  load: () => Promise<T>,
  settled?: (value: T) => boolean,
): Polled<T> & { refresh(): void } {
  const [state, setState] = useState<Polled<T> & { subject?: string }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let [live, asking, pause, timer] = [true, false, FIRST_PAUSE_MS, 0];
    const ask = async () => {
      asking = true;
      const outcome: Polled<T> = await load().then(
        (value) => ({ value, error: undefined, at: Date.now() }),
        (error) => ({ error: reasonOf(error) }),
      );
      asking = false;
      if (!live) return;
      setState((old) => ({ ...(old.subject === subject && old), ...outcome, subject }));
      if (outcome.value && settled?.(outcome.value)) return stop();
      timer = window.setTimeout(wake, pause);
      pause = Math.min(PAUSE_MS, 2 * pause);
    };
    const wake = () => {
      clearTimeout(timer);
      if (!asking && !document.hidden) void ask();
    };
    const stop = () => {
      live = false;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", wake);
    };
    document.addEventListener("visibilitychange", wake);
    void ask();
    return stop;
  }, [subject, round]);
  return { ...(state.subject === subject && state), refresh: () => setRound(round + 1) };
}
