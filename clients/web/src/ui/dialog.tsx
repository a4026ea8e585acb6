import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./dialog.css";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** Keeps a dialog open for as long as it is rendered. */
export function useModal() {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    // A dialog that leaves the page unclosed does not hand the focus back.
    return () => queueMicrotask(() => opener?.focus());
  }, []);
  return dialog;
}

export function Dialog({ title, onClose, children }: Props) {
  const dialog = useModal();
  return (
    <dialog class="paper" ref={dialog} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <button type="button" onClick={onClose}>
          Back to the map
        </button>
      </header>
      {children}
    </dialog>
  );
}
