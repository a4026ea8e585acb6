"""A new player who does what the page's guide says, and at a given rate does not."""

import math
import random

from counterfire import METRE, orders
from counterfire.geometry import at, centre
from counterfire_arena import Arena

LESSONS = ["spotting", "registering", "listening", "moving", "finishing"]


class Learner:
    def __init__(self, briefing, dice, slips):
        west = briefing["sides"][0]
        self.hill, self.ridge = map(centre, west["surveyed"])
        self.line = west["zones"][0]
        self.dice, self.slips = dice, slips
        self.taught = ["spotting"]
        self.shot = None  # the turn and place of the last round since the enemy began to listen
        self.answered = False

    def orders(self, view):
        units = {unit.type: unit for unit in view.units.values()}
        gun, scout = units.get("howitzer"), units.get("scout-car")
        contacts = list(view.contacts.values())
        quarry = next((c for c in view.enemies if c.nature == "vehicle"), None)
        fix = next((c for c in reversed(contacts) if c.nature == "firing-position"), None)
        self.learn(view, contacts, fix)
        if self.slip():
            return []
        lesson = self.taught[-1]
        planned = []
        goal = self.hill if lesson in LESSONS[:2] else self.ridge if fix or self.shot else None
        if scout and self.slip():
            planned.append(orders.move(scout, self.astray(scout), near=True))
        elif scout and goal and not scout.plan and math.dist(at(scout), goal) > 60 * METRE:
            planned.append(orders.move(scout, goal))
        if lesson == "listening" and fix:
            self.taught.append("moving")
        if gun and not (gun.plan and gun.plan[0].kind in ("fire", "move")):
            planned += self.gunnery(view, gun, quarry, fix)
        return planned

    def learn(self, view, contacts, fix):
        if self.taught[-1] == "spotting" and contacts:
            self.taught.append("registering")
        if self.taught[-1] == "registering" and (fix or any(c.wrecked for c in contacts)):
            self.taught.append("listening")
        if self.taught[-1] == "moving" and self.shot:
            turn, place = self.shot
            bursts = [e for _, e in view.events if e.kind == "impact" and e.unit is None]
            self.answered = any(math.dist((e.x, e.y), place) < 300 * METRE for e in bursts)
            if self.answered or view.turn > turn + 20:
                self.taught.append("finishing")

    def gunnery(self, view, gun, quarry, fix):
        lesson = self.taught[-1]
        if lesson == "registering" and quarry:
            return [orders.fire(gun, quarry, rounds=2, danger_close=True)]
        target = (quarry or fix) if lesson == "moving" and not self.shot else None
        if not (target := quarry if lesson == "finishing" else target):
            return []
        self.shot = view.turn, at(gun)
        fire = orders.fire(gun, target, danger_close=True)
        return [fire] if self.slip() else [fire, orders.move(gun, self.refuge(gun), then=True)]

    def refuge(self, gun):
        west, east, south, north = (self.line[k] for k in ("west", "east", "south", "north"))
        share = 1 / 6 if gun.y > (south + north) / 2 else 5 / 6
        return (west + east) / 2, south + (north - south) * share

    def astray(self, unit):
        return tuple(here + self.dice.randint(-600, 600) * METRE for here in at(unit))

    def slip(self):
        return self.dice.random() < self.slips


def take_lesson(seed, slips):
    """The learner, whether it won, and the last view."""
    with Arena("first-battle", opponent="instructor", seat=0) as arena:
        view, done = arena.reset(seed=seed), False
        learner = Learner(arena.briefing(), random.Random(seed), slips)
        while not done:
            view, reward, done, _ = arena.step(learner.orders(view))
    return learner, reward == 1, view
