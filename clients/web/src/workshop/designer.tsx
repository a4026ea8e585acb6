/** The designer: which design is open, and what can be done with it as a whole. */

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { reasonOf } from "../net/link";
import { tabMemory } from "../net/memory";
import type { Design, Wares } from "../protocol.gen";
import { useSignal } from "../ui/hooks";
import { DesignList, type Opened } from "./design-list";
import { Editor } from "./editor";
import { exportDesign, importDesign } from "./files";
import { type Owned, portfolio } from "./portfolio";
import type { Shop } from "./shop";
import "./workshop.css";
import "./designer.css";
import "./appraisal.css";

const LAST_OPENED = "designing";

interface Notice {
  text: string;
  bad?: boolean;
  deleted?: Owned;
}

interface Props {
  shop: Shop;
  /** The design to open, if not the one that this tab had last. */
  first?: Opened;
  /** The way out, for the end of the top bar. */
  children: ComponentChildren;
}

export function Designer({ shop, first, children }: Props) {
  const { wares } = shop;
  const [held, setHeld] = useState(() => first ?? lastOpened(wares));
  // Rises with each design that is opened, but not when a stock one becomes the player's own.
  const [visit, setVisit] = useState(0);
  const [listing, setListing] = useState(false);
  const [notices, setNotices] = useState<Notice[]>([]);
  const chooser = useRef<HTMLInputElement>(null);
  useSignal(portfolio.changed);

  // Another tab may have changed it. If one has deleted it, it stays on the bench.
  const stored = portfolio.find(held.id);
  const opened: Opened = stored ? { id: held.id, design: stored } : { design: held.design };
  const { id, design } = opened;

  const hold = (next: Opened) => {
    tabMemory.save(LAST_OPENED, next.id ?? null);
    setHeld(next);
  };
  const open = (next: Opened, ...said: Notice[]) => {
    hold(next);
    setVisit((visits) => visits + 1);
    setListing(false);
    setNotices(said);
  };
  const named = (next: Design, owner?: string) => {
    const stock = Object.values(wares.stock).map(({ title }) => title);
    return { ...next, name: portfolio.freeName(next.name, stock, owner) };
  };
  const save = (next: Design) => {
    if (!id) return hold(portfolio.add(named(next)));
    const kept = next.name === design.name ? next : named(next, id);
    portfolio.save(id, kept);
    hold({ id, design: kept });
  };
  const remove = (deleted: Owned) => {
    portfolio.remove(deleted.id);
    open(lastOpened(wares), { text: `${deleted.design.name} is deleted.`, deleted });
  };
  const restore = (deleted: Owned) => {
    portfolio.save(deleted.id, named(deleted.design));
    open(deleted);
  };
  const importAll = async (files: File[]) => {
    const said: Notice[] = [];
    let last: Owned | undefined;
    for (const file of files) {
      try {
        last = portfolio.add(named(await importDesign(file, shop)));
        said.push({ text: `${file.name} is imported as ${last.design.name}.` });
      } catch (error) {
        said.push({ text: `${file.name} was not imported. ${reasonOf(error)}`, bad: true });
      }
    }
    if (last) open(last, ...said);
    else setNotices(said);
  };

  const { unsaved } = portfolio;
  const isUnsaved = unsaved.some((each) => each.id === id);
  return (
    <div class="workshop designer" data-listing={listing}>
      <header class="workshop-bar">
        <h2 class="wordmark">Designer</h2>
        <div class="buttons">
          <button
            type="button"
            class="lister"
            aria-expanded={listing}
            aria-controls="design-list"
            onClick={() => setListing(!listing)}
          >
            Designs
          </button>
          <button type="button" onClick={() => open(portfolio.add(named(blank(wares))))}>
            New
          </button>
          <button type="button" onClick={() => open(portfolio.add(named(design)))}>
            Duplicate
          </button>
          <button type="button" disabled={!id} onClick={() => id && remove({ id, design })}>
            Delete
          </button>
          <button type="button" onClick={() => chooser.current?.click()}>
            Import
          </button>
          <button type="button" onClick={() => exportDesign(design)}>
            Export
          </button>
          <input
            type="file"
            accept=".toml"
            multiple
            hidden
            ref={chooser}
            onChange={({ currentTarget }) => {
              void importAll([...(currentTarget.files ?? [])]);
              currentTarget.value = "";
            }}
          />
        </div>
        <div class="way-out">{children}</div>
      </header>
      <div class="notices" aria-live="polite">
        {unsaved.length > 0 && (
          <p class="problem" role="alert">
            This browser's storage is full or blocked. Export{" "}
            {unsaved.map((each) => each.design.name).join(", ")} before you close the page, or the
            changes are lost.
          </p>
        )}
        {notices.map(({ text, bad, deleted }, index) => (
          <p key={text} class={bad ? "problem" : undefined} role={bad ? "alert" : undefined}>
            {text}
            {deleted && (
              <button type="button" onClick={() => restore(deleted)}>
                Undo
              </button>
            )}
            <button
              type="button"
              class="dismiss"
              onClick={() => setNotices(notices.toSpliced(index, 1))}
            >
              Dismiss
            </button>
          </p>
        ))}
      </div>
      <DesignList wares={wares} opened={opened} open={open} />
      <Editor
        key={visit}
        shop={shop}
        design={design}
        save={save}
        note={noteOn(held, opened, isUnsaved)}
      />
    </div>
  );
}

function noteOn(held: Opened, opened: Opened, unsaved: boolean): string {
  if (opened.id) return unsaved ? "Not saved." : "Yours. Each change is saved in this browser.";
  return `${held.id ? "Deleted in another tab" : "To start from"}. Change it, and you have a copy of your own.`;
}

function blank(wares: Wares): Design {
  return { name: "New design", chassis: Object.keys(wares.chassis)[0] ?? "" };
}

function lastOpened(wares: Wares): Opened {
  const own = portfolio.all;
  const id = tabMemory.load<string>(LAST_OPENED);
  const stock = Object.values(wares.designs)[0] ?? blank(wares);
  return own.find((each) => each.id === id) ?? own.at(-1) ?? { design: stock };
}
