import type { ComponentChildren } from "preact";

interface Props {
  href: string;
  title: string;
  /** How the battle stands, in a few words. */
  state: string;
  urgent?: boolean;
  children?: ComponentChildren;
}

/** A battle in a list. */
export function Row({ href, title, state, urgent, children }: Props) {
  return (
    <li>
      <a href={href}>
        <strong>{title}</strong> <span class={urgent ? "state urgent" : "state"}>{state}</span>{" "}
        {children}
      </a>
    </li>
  );
}
