/** Dice rolls, explained. */

import { phrase, signed } from "../match/words";
import type { Roll } from "../protocol.gen";

export function rollText([, , purpose, turn, dice, chance, success, modifiers]: Roll): string {
  const sum = modifiers.map(([name, value]) => `${phrase(name)} ${signed(value)}`).join(", ");
  const outcome = `rolled ${dice.join(" + ")}, needing ${chance} or less: ${success ? "success" : "failure"}`;
  return `${purpose} on turn ${turn}, ${outcome}. ${sum}.`;
}
