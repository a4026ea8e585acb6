/** The keys that choose units and contacts, and give orders. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Unit } from "../protocol.gen";
import { useKeys, useWindowEvent } from "../ui/hooks";
import type { Action } from "./actions";
import type { DeskProps, ListProps } from "./controls";
import type { Draft } from "./draft";
import { isIdle } from "./forms";
import { takeCandidate } from "./gun-list";

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** A letter that a form of the chosen units has is left to that form. */
export function useSpareKeys({ desk }: DeskProps, keys: Record<string, () => void>): void {
  const spare = ([key]: [string, unknown]) => !desk.offers.some(({ form }) => form.key === key);
  useKeys(Object.fromEntries(Object.entries(keys).filter(spare)));
}

export function goTo({ desk, camera }: ListProps, unit: Unit | undefined, adding = false): void {
  if (!unit) return;
  desk.selection.pick(unit, adding);
  camera.reveal(unit);
}

export function nextIdle(props: ListProps): void {
  goTo(
    props,
    props.desk.selection.neighbour(1, (unit) => isIdle(props.match, unit)),
  );
}

export function useChoosingKeys(props: ListProps): void {
  const { match, desk } = props;
  const { selection, draft, advice } = desk;
  const free = (unit: Unit) => !selection.has(unit);
  const digit = (number: number) => {
    const candidate = advice.candidates?.[number - 1];
    if (draft?.firing) draft.setRounds(number);
    else if (candidate?.fire) takeCandidate(desk, candidate);
    else goTo(props, match.forces[number - 1]);
  };
  useSpareKeys(props, {
    ...Object.fromEntries(DIGITS.map((number) => [number, () => digit(number)])),
    "]": () => goTo(props, selection.neighbour(1)),
    "[": () => goTo(props, selection.neighbour(-1)),
    "}": () => goTo(props, selection.neighbour(1, free), true),
    "{": () => goTo(props, selection.neighbour(-1, free), true),
    "*": () => selection.takeKin(),
    i: () => nextIdle(props),
  });
}

/** Presses the button that fires, once the forecast has caught up with a quick typist. */
function useCommit(draft: Draft | null): () => void {
  const [wanted, want] = useState<Draft | null>(null);
  useLayoutEffect(() => {
    if (!wanted || (wanted === draft && !wanted.settled)) return;
    want(null);
    if (wanted !== draft) return;
    const button = document.querySelector<HTMLElement>("[data-order=commit]");
    // A slip of the finger must not shell one's own side, so danger close takes a second key.
    if (wanted.dangerClose) button?.focus();
    else button?.click();
  });
  return () => want(draft);
}

export function useOrderKeys(props: DeskProps, actions: Action[]): void {
  const { desk } = props;
  const { draft, courier, selection } = desk;
  const commit = useCommit(draft);
  const back = () => {
    if (courier.refusals.size) courier.dismiss();
    if (desk.lookout || (draft && !draft.form.deployment)) desk.putDown();
    else {
      selection.setSeveral(false);
      desk.select(null);
    }
  };
  useKeys({
    ...Object.fromEntries(actions.map(({ key, act }) => [key, act])),
    // Once a mission is aimed, its key gives it.
    ...(draft?.pinned && { [draft.form.key]: commit }),
    escape: back,
  });
  useSpareKeys(props, { u: () => courier.undo() });
  useWindowEvent("keydown", (event) => {
    const undo = (event.ctrlKey || event.metaKey) && event.key === "z";
    if (!undo || document.querySelector("dialog[open], input:read-write:focus")) return;
    event.preventDefault();
    courier.undo();
  });
}
