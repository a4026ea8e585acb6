/** Small pictures for the controls and the log. Drawn, since fonts differ in what they have. */

const PATHS = {
  play: "M4 2v12l10-6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  back: "M3 3h2v10H3zM13 3v10L6 8z",
  on: "M11 3h2v10h-2zM3 3v10l7-5z",
  forward: "M1 3v10l7-5zM8 3v10l7-5z",
  rewind: "M15 3v10L8 8zM8 3v10L1 8z",
  stop: "M3 3h10v10H3z",
  again: "M8 0v2a6.5 6.5 0 1 1-6.5 6.5h2A4.5 4.5 0 1 0 8 4v2L4 3z",
  sound:
    "M1 5.5h3L8 2v12l-4-3.5H1zM10 5a3.5 3.5 0 0 1 0 6zM11.5 1.5a7.5 7.5 0 0 1 0 13l-.7-1.3a6 6 0 0 0 0-10.4z",
  muted: "M1 5.5h3L8 2v12l-4-3.5H1zM9.5 6l1-1 2 2 2-2 1 1-2 2 2 2-1 1-2-2-2 2-1-1 2-2z",
  alarm: "M8 1l8 14H0zM7 6v5h2V6zM7 12v2h2v-2z",
  enemy: "M8 1.5 14.5 8 8 14.5 1.5 8z",
  own: "M1 3.5h14v9H1zM3 5.5v5h10v-5z",
  good: "M1 9l2-2 3 3 7-7 2 2-9 9z",
  quiet: "M6 8a2 2 0 1 0 4 0 2 2 0 0 0-4 0z",
  loss: "M1 3.5 3.5 1 8 5.5 12.5 1 15 3.5 10.5 8l4.5 4.5-2.5 2.5L8 10.5 3.5 15 1 12.5 5.5 8z",
  firing: "M6.5 3h3v10h-3z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="glyph" viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
      <path d={PATHS[name]} fill="currentColor" fill-rule="evenodd" />
    </svg>
  );
}

interface Props {
  icon: IconName;
  label: string;
  shortcut?: string;
  /** It keeps the keyboard's focus, as a disabled button would not. */
  idle?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, shortcut, idle = false, onClick }: Props) {
  return (
    <button
      type="button"
      class="glyph-button"
      aria-label={label}
      aria-disabled={idle}
      title={shortcut ? `${label} (${shortcut})` : label}
      onClick={() => idle || onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}
