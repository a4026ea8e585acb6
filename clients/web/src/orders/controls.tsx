/** The small controls that the lists and the forms share. */

import type { ComponentChildren } from "preact";
import type { Camera } from "../map/camera";
import type { Match } from "../match/match";
import type { Desk } from "./desk";
import type { Draft } from "./draft";

export interface DeskProps {
  match: Match;
  desk: Desk;
}

export interface DraftProps extends DeskProps {
  draft: Draft;
}

export interface ListProps extends DeskProps {
  camera: Camera;
}

interface PressProps {
  act(): void;
  children: ComponentChildren;
  shortcut?: string;
  pressed?: boolean | "mixed";
  disabled?: boolean;
  label?: string;
  title?: string;
  look?: string;
  order?: string;
}

/** A button that shows its key. */
export function Press({
  act,
  children,
  shortcut,
  pressed,
  label,
  look,
  order,
  ...rest
}: PressProps) {
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      aria-pressed={pressed}
      aria-keyshortcuts={shortcut || undefined}
      data-order={order}
      onClick={() => act()}
      {...rest}
    >
      {children}
      {shortcut && (
        <span class="shortcut" aria-hidden="true">
          {shortcut.toUpperCase()}
        </span>
      )}
    </button>
  );
}

export function Choices({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <fieldset class="choices">
      <legend>{title}</legend>
      {children}
    </fieldset>
  );
}

interface SliderProps {
  title: string;
  text?: string | undefined;
  steps: number[];
  value: number;
  set(value: number): void;
  /** What the value counts. */
  children: ComponentChildren;
}

export function Slider({ title, text, steps, value, set, children }: SliderProps) {
  return (
    <label class="blank power" title={text}>
      <span>{title}</span>
      <input
        type="range"
        aria-label={title}
        aria-valuetext={String(value)}
        max={steps.length - 1}
        value={steps.indexOf(value)}
        onInput={({ currentTarget }) => set(steps[currentTarget.valueAsNumber] ?? value)}
      />
      <small>
        <b>{value}</b> {children}
      </small>
    </label>
  );
}

/** Each line is one unit's, and names it. */
export function Refusals({ lines }: { lines: [name: string, text: string][] }) {
  return lines.length === 0 ? null : (
    <div class="refusals" role="alert">
      {lines.map(([name, text]) => (
        <p key={name}>{text.includes(name) ? text : `${name}: ${text}`}</p>
      ))}
    </div>
  );
}
