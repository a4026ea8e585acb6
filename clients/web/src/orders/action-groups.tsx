/** A vehicle's or a soldier's lesser orders, in a labelled row for each sort. */

import { capital } from "../match/words";
import type { Action } from "./actions";
import { Choices, Press } from "./controls";

export function ActionGroups({ actions }: { actions: Action[] }) {
  return [...new Set(actions.flatMap(({ group }) => group ?? []))].map((title) => (
    <Choices key={title} title={title}>
      {actions
        .filter(({ group }) => group === title)
        .map(({ id, kind, label, text, key, on, picked, act }) => (
          <Press
            key={id}
            look={on === undefined ? "lesser" : "tick"}
            order={kind}
            label={label}
            title={text}
            shortcut={key}
            pressed={on ?? picked}
            act={act}
          >
            {on !== undefined && <i aria-hidden="true" />}
            {capital(label.replace(`${title} `, ""))}
          </Press>
        ))}
    </Choices>
  ));
}
