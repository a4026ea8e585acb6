/** One line that tells a newcomer what to do next. */

import type { Desk } from "./desk";
import { isBearing } from "./log";
import type { Match } from "./match";
import { contactLabel, count } from "./words";

export function hint(match: Match, desk: Desk): string {
  const { briefing, knowledge } = match;
  if (match.result) return "The battle is over.";
  if (!match.playing)
    return `You are watching, and see what ${briefing.sides[match.side]?.name} sees.`;
  if (knowledge.defeated) return "Your side is out of the battle.";
  const name = desk.unit?.name;
  switch (desk.tool) {
    case "deploy":
      return `Click inside the bright zone to place ${name}. Press Ready when all are placed.`;
    case "move":
      return desk.options.then
        ? `Click where ${name} goes afterwards. Shift-click to add waypoints.`
        : `Click where ${name} should go. Shift-click to add waypoints.`;
    case "fire":
      return desk.pinned
        ? "Check the odds, then fire. A gun that stays where it fired gets found."
        : "Click a contact, or any point on the map, to aim.";
  }
  if (match.ready) return "Waiting for the other side, or for the clock.";
  if (match.deploying)
    return "Deployment: pick a unit to place it and give it orders, then press Ready.";
  const fresh = [...knowledge.contacts.values()].filter(
    (contact) => !contact.wrecked && knowledge.age(contact) < briefing.window_turns,
  );
  const battery = fresh.findLast((contact) => contact.nature === "firing-position");
  if (battery) {
    return `Enemy shells came from ${contactLabel(battery.id)}. Pick a gun, then click it to fire back.`;
  }
  if (fresh.length) return "You have a contact. Pick a gun, then click the contact to aim at it.";
  if (match.recent.some((event) => isBearing(event) && event[6] === "artillery")) {
    return "Wedges point towards what your units hear. The enemy is where they cross.";
  }
  const turns = count(briefing.window_turns, "turn");
  return knowledge.score === 0 && briefing.objectives.length
    ? `Halt a scout in the objective to score and spot. Ready plays ${turns}.`
    : `Give orders, then press Ready to play ${turns}.`;
}
