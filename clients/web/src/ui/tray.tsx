/** On a small screen the four panels share one tray, which folds away. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Match } from "../match/match";
import { capital } from "../match/words";
import { tabMemory } from "../net/memory";
import type { Desk } from "../orders/desk";

const TABS = ["forces", "orders", "contacts", "log"] as const;
type Tab = (typeof TABS)[number];

interface Tray {
  /** Null while the tray is folded. */
  tab: Tab | null;
  open(tab: Tab | null): void;
}

/** Keeps the tab and the chosen unit across a reload, and turns to Orders when a unit is picked. */
export function useTray(match: Match, desk: Desk): Tray {
  const key = `tray/${match.id}/${match.seat}`;
  const [kept] = useState(() => tabMemory.load<{ tab: Tab | null; unit?: number }>(key));
  const [wanted, open] = useState(kept ? kept.tab : "forces");
  const tab = wanted === "orders" && !match.commanding ? "forces" : wanted;

  useLayoutEffect(() => {
    const unit = match.knowledge.units.get(kept?.unit ?? -1);
    if (unit) desk.select(unit);
    let chosen = desk.unit?.id;
    return desk.changed.listen(() => {
      if (desk.unit && desk.unit.id !== chosen) open("orders");
      chosen = desk.unit?.id;
    });
  }, []);
  useLayoutEffect(() => tabMemory.save(key, { tab, unit: desk.unit?.id }), [tab, desk.unit?.id]);
  return { tab, open };
}

export function Tabs({ tray, match }: { tray: Tray; match: Match }) {
  const contacts = match.knowledge.contacts.size;
  return (
    <nav class="tabs" aria-label="Panels">
      {TABS.filter((tab) => tab !== "orders" || match.commanding).map((tab) => (
        <button
          key={tab}
          type="button"
          data-tab={tab}
          aria-controls={`pane-${tab}`}
          aria-expanded={tab === tray.tab}
          onClick={() => tray.open(tab === tray.tab ? null : tab)}
        >
          {capital(tab)} {tab === "contacts" && contacts > 0 && <small>{contacts}</small>}
        </button>
      ))}
      <button
        type="button"
        class="fold"
        aria-label={tray.tab ? "Fold the panel away" : "Open the panel"}
        onClick={() => tray.open(tray.tab ? null : "forces")}
      />
    </nav>
  );
}
