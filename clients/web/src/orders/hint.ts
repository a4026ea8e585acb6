/** One line that tells a newcomer what to do next. */

import { isGunfire } from "../log/log";
import { inSight } from "../match/knowledge";
import type { Match } from "../match/match";
import { contactLabel, count, distance, nameList } from "../match/words";
import type { Desk } from "./desk";
import type { Draft } from "./draft";
import { isAimed } from "./forms";
import { pointsWanted, weaponsOf } from "./mission";
import { nearestFirst, range } from "./places";

export function hint(match: Match, desk: Desk): string {
  const { briefing, knowledge } = match;
  if (match.result) return "The battle is over.";
  if (!match.playing)
    return `You are watching, and see what ${briefing.sides[match.side]?.name} sees.`;
  if (knowledge.defeated) return "Your side is out of the battle.";
  if (desk.lookout) {
    return desk.lookout.view
      ? "What is violet is in sight. Point to measure, or click to look from elsewhere."
      : "Click any place to see what is in sight from there.";
  }
  if (desk.selection.several) return "Pick units in the list or on the map, then press Done.";
  const mate = desk.unit && match.mateOf(desk.unit);
  if (mate) return `${mate} gives ${desk.unit?.name} its orders. Your own units are the blue ones.`;
  if (desk.draft) return draftHint(match, desk.draft);
  if (desk.contact)
    return `Pick a gun to fire at ${contactLabel(desk.contact.id)}. The best is first.`;
  const fuse = fuseHint(match);
  if (fuse) return fuse;
  if (match.ready && match.recess) return "The battle goes on when the clock is restarted.";
  if (match.ready) return "Waiting for the others, or for the clock. A new order takes Ready back.";
  if (match.deploying)
    return "Deployment: press Ready to start as you stand, or pick a unit to place it.";
  const fresh = [...knowledge.contacts.values()].filter(
    (contact) => !contact.wrecked && knowledge.age(contact) < briefing.window_turns,
  );
  const battery = fresh.findLast((contact) => contact.nature === "firing-position");
  if (battery && briefing.space && fresh.every(({ last_turn }) => last_turn !== null)) {
    return `A hidden ship fired from ${contactLabel(battery.id)}. Click it to guess at its square.`;
  }
  if (battery && !briefing.space) {
    return `Enemy shells came from ${contactLabel(battery.id)}. Click it to fire back.`;
  }
  const open = briefing.objectives.filter(({ side }) => (side ?? match.side) === match.side);
  for (const { name: objective, x, y, radius } of open) {
    const intruder = fresh.find(
      (contact) =>
        inSight(contact) && !contact.z && Math.hypot(contact.x - x, contact.y - y) <= radius,
    );
    if (intruder) {
      return `${contactLabel(intruder.id)} is in sight inside ${objective}, which denies you the point. Drive it out.`;
    }
  }
  if (fresh.length) return "You have a contact. Click it to see which guns can hit it.";
  if (match.recent.some(isGunfire)) {
    return "Wedges point towards what your units hear. The enemy is where they cross.";
  }
  const turns = count(briefing.window_turns, "turn");
  const [goal] = open;
  const [guarded] = briefing.objectives;
  if (goal?.vital)
    return `Each vital unit that halts in ${goal.name} scores. Ready plays ${turns}.`;
  const rival = briefing.sides[guarded?.side ?? -1]?.name;
  if (!goal && guarded?.vital) return `Destroy the vital units of ${rival}. Ready plays ${turns}.`;
  if (!goal && guarded) return `Stop ${rival} scoring in ${guarded.name}. Ready plays ${turns}.`;
  return knowledge.score === 0 && goal
    ? `Halt a ${briefing.space ? "ship" : "scout"} in the objective: it scores unless an enemy is in sight there. Ready plays ${turns}.`
    : `Give orders, then press Ready to play ${turns}.`;
}

/** The unit nearest to the next of its side's charges to burst. */
function fuseHint(match: Match): string | undefined {
  const { flying, units } = match.knowledge;
  for (const [kind, id, x, y, turn, , mount] of flying) {
    const sapper = kind === "shot" && units.get(id);
    if (!sapper || weaponsOf(match, sapper)[mount]?.delivery !== "charge") continue;
    const [nearest = sapper] = nearestFirst([...units.values()], { x, y });
    const away = distance(range(nearest, { x, y }));
    return `A charge bursts on turn ${turn}. Keep well clear: ${nearest.name} is ${away} from it.`;
  }
}

function draftHint(match: Match, draft: Draft): string {
  const { form, units, then } = draft;
  const names = nameList(units);
  if (draft.firing)
    return fireHint(
      draft,
      units.every((unit) => match.typeOf(unit)?.engages),
    );
  if (!isAimed(form)) return form.text;
  if (form.deployment)
    return `Click in the bright zone to place ${names}. Then pick another, or press Ready.`;
  if (form.kind === "face")
    return `Click where ${names} should look. It matters while sights are up.`;
  if (form.kind !== "move") return `${form.title}: click a place on the map. ${form.text}`;
  const manner = `${units.length > 1 ? " in formation" : ""}${then ? " next" : ""}`;
  return `Click where ${names} should go${manner}. Shift-click to add waypoints.`;
}

function fireHint(draft: Draft, engages: boolean): string {
  const { pinned, mission, units, able, dangerClose } = draft;
  const { delivery, family, volley, disarms } = draft.weapon ?? {};
  if (!pinned && disarms) return "Click a minefield that has been found.";
  if (!pinned && delivery === "missile" && !volley)
    return "Click a contact. A missile needs one to fly at.";
  if (!pinned) return "Click a contact, or any point on the map, to aim.";
  const wanted = pointsWanted(mission);
  if (wanted) return `Click ${count(wanted, "more aim point")}, one for each round.`;
  if (dangerClose) return "Your own units are near the aim. Confirm the risk, or aim elsewhere.";
  if (draft.waiting) return "It has no shot yet. Give the order anyway, and it fires when it can.";
  if (!able.length) return "Aim elsewhere, or pick another gun: the target stays.";
  if (delivery === "charge")
    return "It walks there and sets the fuse. Give it a move afterwards, or the blast will catch it.";
  if (disarms) return "Each attempt that succeeds lifts part of the field.";
  if (draft.forecasts.some(({ fire }) => fire?.area) && family === "d20")
    return "It covers the red square, and hits whatever is inside, seen or not.";
  if (family === "pool")
    return "Anyone inside the orange ring may hear the shot. Quieter rounds hit softer.";
  if (volley === "barrage" && delivery !== "bomb")
    return "The barrage covers the red square. The deeper a target is in it, the harder to dodge.";
  if (delivery === "bomb") return "The run over the target takes the place of its plan.";
  if (delivery) return "Its plan stands: it fires as it goes. Moving is a separate order.";
  if (engages && !draft.then && units.some(({ plan }) => plan.length))
    return "Indirect fire takes the place of its plan. Direct fire does not.";
  if (mission.method === "together")
    return "Each gun waits so that all the rounds land on one turn.";
  return units.every(({ reactions }) => reactions.includes("displace"))
    ? `Check the odds, then fire. Afterwards ${nameList(units)} will move off, to dodge the answer.`
    : "Check the odds, then fire. A gun that stays where it fired gets found.";
}
