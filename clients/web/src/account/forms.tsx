/** Plain forms, with the names and hints by which a password manager knows them. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Account, currentAccount } from "../net/account";
import { loadName } from "../net/keyring";
import { SHORTEST_PASSWORD } from "../protocol.gen";
import { useTask } from "../ui/hooks";
import { Problem } from "../ui/sheet";
import { changePassword, logIn, logOut, register } from "./actions";

interface FormProps {
  action: string;
  send(field: (name: string) => string, form: HTMLFormElement): Promise<void>;
  children: ComponentChildren;
}

/** It is a `post`, so that no browser could ever put a password in the address. */
function Form({ action, send, children }: FormProps) {
  const task = useTask();
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const fields = new FormData(form);
    if (!task.busy) task.run(() => send((name) => String(fields.get(name)), form));
  };
  return (
    <form class="account-form" method="post" aria-label={action} onSubmit={submit}>
      {children}
      <Problem text={task.error} />
      <button type="submit" class="primary" aria-busy={task.busy}>
        {task.busy ? "One moment…" : action}
      </button>
    </form>
  );
}

function Username({ name, fixed = false }: { name: string; fixed?: boolean }) {
  const [first] = useState(name);
  return (
    <label class={fixed ? undefined : "field"} hidden={fixed}>
      Name
      <input
        type="text"
        name="username"
        autocomplete="username"
        autocapitalize="none"
        spellcheck={false}
        maxLength={32}
        defaultValue={first}
        readOnly={fixed}
        autofocus={!first}
        required
      />
    </label>
  );
}

function Password({ label, kind }: { label: string; kind: "current" | "new" }) {
  const fresh = kind === "new";
  return (
    <label class="field">
      <span>
        {label} {fresh && <small>at least {SHORTEST_PASSWORD} characters</small>}
      </span>
      <input
        type="password"
        name={kind}
        autocomplete={`${kind}-password`}
        minLength={fresh ? SHORTEST_PASSWORD : 1}
        maxLength={256}
        autofocus
        required
      />
    </label>
  );
}

export function LogInForm({ name = "", onDone }: { name?: string; onDone?(): void }) {
  return (
    <Form action="Log in" send={(field) => logIn(field("username"), field("current")).then(onDone)}>
      <Username name={name} />
      <Password label="Password" kind="current" />
      <small>If you have forgotten your password, the server's host can reset it.</small>
    </Form>
  );
}

export function RegisterForm({ onDone }: { onDone(): void }) {
  return (
    <Form
      action="Keep this name"
      send={(field) => register(field("username"), field("new")).then(onDone)}
    >
      <p>
        With a password the name is yours alone, and your rating and battles follow you to any
        device.
      </p>
      <Username name={currentAccount()?.name ?? loadName()} />
      <Password label="Password" kind="new" />
    </Form>
  );
}

export function MemberForms({ account, onDone }: { account: Account; onDone(): void }) {
  const [changed, setChanged] = useState(false);
  const leaving = useTask();
  const change = async (field: (name: string) => string, form: HTMLFormElement) => {
    setChanged(false);
    await changePassword(account, field("current"), field("new"));
    form.reset();
    setChanged(true);
  };
  return (
    <>
      <Form action="Change password" send={change}>
        <Username name={account.name} fixed />
        <Password label="Current password" kind="current" />
        <Password label="New password" kind="new" />
        {changed && <p role="status">Password changed. Your other devices are logged out.</p>}
      </Form>
      <div class="buttons">
        <button type="button" onClick={() => leaving.run(() => logOut(account, true).then(onDone))}>
          Log out on every device
        </button>
      </div>
      <Problem text={leaving.error} />
    </>
  );
}
