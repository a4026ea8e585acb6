import { useEffect, useLayoutEffect, useReducer, useState } from "preact/hooks";
import { reasonOf } from "../net/link";
import type { Signal } from "../signal";

function useRedraw(): () => void {
  const [, bump] = useReducer<number, void>((renders) => renders + 1, 0);
  return bump;
}

/** Renders again whenever the signal fires. */
export function useSignal(signal: Signal): void {
  const redraw = useRedraw();
  useLayoutEffect(() => signal.listen(redraw), [signal, redraw]);
}

export function useInterval(milliseconds: number): void {
  const redraw = useRedraw();
  useEffect(() => {
    const timer = setInterval(redraw, milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds, redraw]);
}

/** Runs `load` once, and gives its value or the reason that it failed. */
export function useLoaded<T>(load: () => Promise<T>): { value?: T; error?: string } {
  const [outcome, setOutcome] = useState({});
  useEffect(() => {
    load().then(
      (value) => setOutcome({ value }),
      (error) => setOutcome({ error: reasonOf(error) }),
    );
  }, []);
  return outcome;
}

/** For a button that starts slow work: whether it is under way, and why it last failed. */
export function useTask() {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const run = (task: () => Promise<void>) => {
    setState({ busy: true });
    task().then(
      () => setState({ busy: false }),
      (error) => setState({ busy: false, error: reasonOf(error) }),
    );
  };
  return { ...state, run };
}

/** Shortcuts by lower-case key name. They rest while the player types or a dialog is open. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const action = actions[event.key.toLowerCase()];
      const typing = document.querySelector(
        "dialog[open], select:focus, input:not([type=checkbox], [type=range]):focus",
      );
      if (!action || typing || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

/** Hears an event before anything in the page does. */
export function useWindowEvent<K extends keyof WindowEventMap>(
  type: K,
  hear: (event: WindowEventMap[K]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(type, hear, true);
    return () => removeEventListener(type, hear, true);
  });
}
