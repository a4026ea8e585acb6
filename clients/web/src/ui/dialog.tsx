import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./dialog.css";

interface Props {
  title: string;
  onClose(): void;
  /** The words on the button that closes it. */
  back?: string;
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

export function Dialog({ title, onClose, back = "Back to the map", children }: Props) {
  const dialog = useModal();
  return (
    <dialog class="paper" ref={dialog} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <button type="button" onClick={onClose}>
          {back}
        </button>
      </header>
      {children}
    </dialog>
  );
}
