/** One line that tells a newcomer what to do next. */

import { isGunfire } from "../log/log";
import { inSight } from "../match/knowledge";
import type { Match } from "../match/match";
import { contactLabel, count } from "../match/words";
import type { Desk } from "./desk";
import { pointsWanted } from "./mission";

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
      return fireHint(desk);
    case "look":
      return `${name} would see a vehicle on the unshaded ground. Click to look from elsewhere.`;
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
  for (const { name: objective, x, y, radius } of briefing.objectives) {
    const intruder = fresh.find(
      (contact) =>
        inSight(contact) && !contact.z && Math.hypot(contact.x - x, contact.y - y) <= radius,
    );
    if (intruder) {
      return `${contactLabel(intruder.id)} is in sight inside ${objective}, which denies you the point. Drive it out.`;
    }
  }
  if (fresh.length) return "You have a contact. Pick a gun, then click the contact to aim at it.";
  if (match.recent.some(isGunfire)) {
    return "Wedges point towards what your units hear. The enemy is where they cross.";
  }
  const turns = count(briefing.window_turns, "turn");
  return knowledge.score === 0 && briefing.objectives.length
    ? `Halt a scout in the objective: it scores unless an enemy is in sight there. Ready plays ${turns}.`
    : `Give orders, then press Ready to play ${turns}.`;
}

function fireHint({ pinned, mission, unit }: Desk): string {
  if (!pinned) return "Click a contact, or any point on the map, to aim.";
  const wanted = pointsWanted(mission);
  if (wanted) return `Click ${count(wanted, "more aim point")}, one for each round.`;
  if (mission.partners.length) return "Each gun waits so that all the rounds land on one turn.";
  return unit?.reactions.includes("displace")
    ? `Check the odds, then fire. ${unit.name} moves off by itself when its plan ends.`
    : "Check the odds, then fire. A gun that stays where it fired gets found.";
}
