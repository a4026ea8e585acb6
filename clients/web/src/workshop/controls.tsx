/** The small controls that the designer and the force picker are made of. */

import type { ComponentChildren } from "preact";
import type { Breach } from "../protocol.gen";
import { credits } from "./words";

interface StepperProps {
  label: string;
  value: number;
  least?: number;
  most: number;
  by?: number;
  set(value: number): void;
}

/** The buttons are for a pointer. A keyboard has the arrow keys. */
export function Stepper({ label, value, least = 0, most, by = 1, set }: StepperProps) {
  const put = (wanted: number) => set(Math.max(least, Math.min(most, Math.round(wanted))));
  const step = (way: number, word: string, sign: string, spent: boolean) => (
    <button
      type="button"
      tabIndex={-1}
      aria-label={`${word}: ${label}`}
      disabled={spent}
      onClick={() => put(value + way * by)}
    >
      {sign}
    </button>
  );
  return (
    <span class="stepper">
      {step(-1, "Fewer", "−", value <= least)}
      <input
        type="number"
        aria-label={label}
        min={least}
        max={most}
        step={by}
        value={value}
        onInput={({ currentTarget }) => currentTarget.value && put(currentTarget.valueAsNumber)}
        onBlur={({ currentTarget }) => {
          currentTarget.value = String(value);
        }}
      />
      {step(1, "More", "+", value >= most)}
    </span>
  );
}

export function Row({
  title,
  text,
  children,
}: {
  title: string;
  text?: string;
  children: ComponentChildren;
}) {
  return (
    <div class="part-row">
      <span>
        {title}
        {text && <small>{text}</small>}
      </span>
      {children}
    </div>
  );
}

export type Option<T> = [value: T, title: string];

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: Option<T>[];
  set(value: T): void;
}

export function Choice<T>({ label, value, options, set }: ChoiceProps<T>) {
  return (
    <label class="field">
      <small>{label}</small>
      <select
        value={options.findIndex(([each]) => each === value)}
        onChange={({ currentTarget }) =>
          set((options[currentTarget.selectedIndex] as Option<T>)[0])
        }
      >
        {options.map(([each, title], index) => (
          <option key={String(each)} value={index}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

interface TickProps {
  title: string;
  text?: string;
  price?: number;
  on: boolean;
  set(on: boolean): void;
}

export function Tick({ title, text, price, on, set }: TickProps) {
  return (
    <label class="part-tick">
      <input type="checkbox" checked={on} onChange={(event) => set(event.currentTarget.checked)} />
      <span>
        {title}
        {text && <small>{text}</small>}
      </span>
      {price ? <span class="price">{credits(price)}</span> : null}
    </label>
  );
}

export function Gauge({
  title,
  used,
  of,
  unit = "",
}: {
  title: string;
  used: number;
  of: number;
  unit?: string;
}) {
  const over = used > of;
  return (
    <div class={over ? "gauge over" : "gauge"}>
      <span>
        <small>{title}</small> {credits(used)} of {credits(of)}
        {unit}
        {over && <strong>: over</strong>}
      </span>
      <span class="bar">
        <span style={{ width: `${Math.min(100, (100 * used) / (of || 1))}%` }} />
      </span>
    </div>
  );
}

export function Breaches({ breaches }: { breaches: Breach[] }) {
  return (
    <>
      {breaches.map(({ place, text }) => (
        <p key={place + text} class="problem breach" tabIndex={-1}>
          {text}
        </p>
      ))}
    </>
  );
}
