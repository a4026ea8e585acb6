/** The frame and the shared parts of the screens that come before a battle. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { currentAccount } from "../net/account";
import { loadName, NAMELESS } from "../net/keyring";
import { Frontispiece } from "./frontispiece";
import "./sheet.css";

export const NOT_LOADED = "Part of the page did not load. Reload it.";

export function Sheet({ children }: { children: ComponentChildren }) {
  return (
    <main class="sheet paper">
      <div class="margin">
        <header>
          <h1 class="wordmark">Counterfire</h1>
          <p>Find their guns before they find yours.</p>
        </header>
        {children}
      </div>
      <Frontispiece />
    </main>
  );
}

export function Problem({ text }: { text: string | undefined }) {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}

export function DeadEnd({ text }: { text: string }) {
  return (
    <Sheet>
      <Problem text={text} />
      <a href="./">Start a new battle</a>
    </Sheet>
  );
}

/** A member plays under their own name, and a guest under the last that they gave. */
export function useName(): [name: string, setName: (name: string) => void] {
  const [typed, setTyped] = useState<string>();
  const account = currentAccount();
  return [account?.member ? account.name : (typed ?? loadName()), setTyped];
}

export function NameField({ name, onChange }: { name: string; onChange(name: string): void }) {
  return (
    <label class="field">
      Your name
      <input
        type="text"
        placeholder={NAMELESS}
        readOnly={currentAccount()?.member}
        maxLength={32}
        autocomplete="nickname"
        value={name}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}
