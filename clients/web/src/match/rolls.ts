/** Dice rolls, explained. */

import type { Roll } from "../protocol.gen";
import { phrase, signed } from "./words";

export function rollText([, , purpose, turn, dice, chance, success, modifiers]: Roll): string {
  const sum = modifiers.map(([name, value]) => `${phrase(name)} ${signed(value)}`).join(", ");
  const outcome = `rolled ${dice.join(" + ")}, needing ${chance} or less: ${success ? "success" : "failure"}`;
  return `${purpose} on turn ${turn}, ${outcome}. ${sum}.`;
}
