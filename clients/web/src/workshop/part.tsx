import type { ComponentChildren } from "preact";
import { type Bench, breachesAt, costAt } from "./bench";
import { Breaches } from "./controls";
import { credits } from "./words";

interface Props {
  bench: Bench;
  title: string;
  /** The design's fields that it covers. */
  places: string[];
  children: ComponentChildren;
}

/** A section of the designer, with what it costs and the rules that it breaks. */
export function Part({ bench, title, places, children }: Props) {
  const cost = costAt(bench, ...places);
  return (
    <section class="part" aria-label={title}>
      <header>
        <h3 class="caption">{title}</h3>
        {cost > 0 && <span class="price">{credits(cost)}</span>}
      </header>
      {children}
      <Breaches breaches={breachesAt(bench, ...places)} />
    </section>
  );
}
