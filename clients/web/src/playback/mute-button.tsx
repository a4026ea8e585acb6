/** Turns the battle's sounds off and on. */

export function MuteButton() {
  return null;
}
