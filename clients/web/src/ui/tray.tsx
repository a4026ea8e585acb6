/** On a small screen the panels share one tray, which folds away. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Match } from "../match/match";
import { capital } from "../match/words";
import { tabMemory } from "../net/memory";
import type { Desk } from "../orders/desk";
import { Unread } from "../talk/chat-panel";
import { useWindowEvent } from "./hooks";

const TABS = ["forces", "orders", "contacts", "log", "chat"] as const;
type Tab = (typeof TABS)[number];

export interface Tray {
  /** Null while the tray is folded. */
  tab: Tab | null;
  open(tab: Tab | null): void;
}

/** What the Orders panel is about. While several units are being picked, the list must stay. */
function picked({ selection, unit, contact, lookout }: Desk): string {
  if (selection.several || !(unit || contact || lookout)) return "";
  return `${unit?.id}/${contact?.id}/${Boolean(lookout)}`;
}

/** Keeps the tab and the chosen units across a reload, and turns to Orders when something is picked. */
export function useTray(match: Match, desk: Desk): Tray {
  const key = `tray/${match.id}/${match.seat}`;
  const [kept] = useState(() => tabMemory.load<{ tab: Tab | null; units: number[] }>(key));
  const [wanted, open] = useState(kept ? kept.tab : "forces");
  const tab = wanted === "orders" && !match.commanding ? "forces" : wanted;

  useLayoutEffect(() => {
    desk.selection.set((kept?.units ?? []).flatMap((id) => match.knowledge.units.get(id) ?? []));
    let before = picked(desk);
    return desk.changed.listen(() => {
      const now = picked(desk);
      if (now && now !== before) open("orders");
      before = now;
    });
  }, []);
  // Picking the unit that is already in hand changes nothing on the desk.
  useWindowEvent("click", ({ target }) => {
    const row = (target as Element).closest("#pane-forces [data-unit][aria-pressed=true]");
    if (row && !desk.selection.several) open("orders");
  });
  const units = desk.selection.units.map(({ id }) => id);
  useLayoutEffect(() => tabMemory.save(key, { tab, units }), [tab, units.join()]);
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
          {tab === "chat" && <Unread talk={match.talk} />}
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
