"""Deceptions, played out under West's eyes and guns.

Each is staged in both of the twin worlds: the real thing in one, and its `twin` in the other.
"""

import math

from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.content.workshop.appraisal import build
from counterfire_engine.knowledge.bought import Bought, Designed, new_force
from counterfire_engine.sensing.aftermath import reveal
from counterfire_engine.world.scar import MINE, OIL
from counterfire_engine.world.terrain import Viewpoint
from counterfire_engine.world.traits import INFRARED, JAMMER, SEARCHLIGHT
from counterfire_engine.world.truth import Missile
from counterfire_engine.world.unit import CAMOUFLAGE, GEAR, RADAR, Journey, Unit
from support.battles import m
from support.exposure import DECOY
from support.infantry import soldier
from support.ships import STAGE_SHIPS

# No holo-screen fails, and no hit on a vehicle tells how well it is armoured.
UNHURT = [{"roll": 1000, "effect": "rolled", "text": "Never."}]
STAGE_RULES = {"gear": {"illusion_chance": 100}, "damage_table": {"ground": UNHURT}}
# Nobody stays on guard. A sleeper senses nothing, and steps on no mine.
SLEEPER = soldier(firearms=0, dodge="20D") | {"sensors": {"optics": 0}}
STAGE_RULES |= {"surprise": {"alert_turns": 0}, "units": {"sleeper": SLEEPER, **STAGE_SHIPS}}

STAGED = 900  # East's staged units have ids from here


class Stage:
    """West's gunners have a clear line to the spot `x`, `y`, and a car of East's beside them."""

    def __init__(self, world, rng, metres):
        self.world = world
        self.battle = world.battle
        self.setup = world.battle.world.setup
        self.rng = rng
        self.moving = rng.random() < 0.5
        post, (self.x, self.y) = self._find_line(m(metres))
        self._take_posts(*post)

    def _take_posts(self, x, y):
        self.gunners = [self.enter(0, kind, x, y) for kind in ("sentry", "escort", "raider")]
        self.gunners[0].running = SEARCHLIGHT
        for unit in self.battle.sides[0].units:
            unit.radar_on = False
            unit.running &= ~INFRARED
            unit.news |= RADAR | GEAR
        self.enter(1, "groundcar", x - (self.x - x) // 20, y - (self.y - y) // 20, STAGED + 9)

    def _find_line(self, length):
        terrain = self.setup.terrain
        wheels = self.setup.goings["wheels"]
        others = [(u.x, u.y) for side in self.battle.sides for u in side.units]
        for room in range(m(800), 0, -1):
            x, y = (self.rng.randrange(n * terrain.cell) for n in (terrain.width, terrain.height))
            angle = self.rng.uniform(0, math.tau)
            ends = (x, y), (x + int(length * math.cos(angle)), y + int(length * math.sin(angle)))
            if (
                all(terrain.holds(x + d, y + d) for x, y in ends for d in (-m(200), m(200)))
                and all(wheels.allows(*end) for end in ends)
                and wheels.straight(*ends[1], ends[1][0] + m(100), ends[1][1])
                and not any(
                    terrain.grounds[terrain.ground[terrain.cell_at(*e)]].cover for e in ends
                )
                and all(math.dist(end, other) > room for end in ends for other in others)
                and terrain.clear(*(Viewpoint().stand(terrain, *end, m(1)) for end in ends), set())
            ):
                return ends
        raise AssertionError("the map has no room for the stage")

    def enter(self, side, kind, x, y, unit_id=None):
        """`kind` names a type, or is a design. None acts by itself, and East's are blind."""
        setup, knowledge = self.setup, self.battle.sides[side]
        designed = None
        if isinstance(kind, dict):
            designed = Designed(setup, "Design-1-1", build(kind, setup.rules))
        kind = designed.kind if designed else setup.named_types[kind]
        zone = next(zone.index for zone in setup.zones[side] if zone.spots(kind.going))
        force = new_force(setup, side, setup.seat_sides.index(side), kind, zone, 1)
        knowledge.enlist([*knowledge.bought, Bought(force, designed)])
        if unit_id is None:
            unit_id = knowledge.units_raised = knowledge.units_raised + 1
        unit = Unit(side, unit_id, force, 1)
        unit.take_post(setup.terrain, x, y)
        unit.running = unit.reactions = 0
        unit.radar_on = False
        unit.power = unit.stamina = 999
        if side == 1:
            unit.optics = unit.heading = 0
        knowledge.units.append(unit)
        self.battle.trackers[1 - side].follow(unit)
        return unit

    def put(self, kind, unit_id=STAGED, north=0, still=False):
        """One of East's, at the spot. In half the battles it drives up and down."""
        x, y = self.x, self.y + north
        unit = self.enter(1, kind, x, y, unit_id)
        if self.moving and not still:
            unit.plan.append(Journey(vec[i64]([x, y, x + m(100), y]), True))
            unit.plan[0].speed = m(10)
        return unit

    def lay(self, what):
        hidden = self.battle.world.scar(what, self.x, self.y)
        hidden.layer = STAGED << 3 | 1
        hidden.weapon = self.setup.named_weapons["minedropper"].index
        return hidden

    def launch(self, weapon, number):
        """A missile over the spot, on its way east, that runs out of range in a few turns."""
        missile = Missile(1, number, STAGED, self.setup.named_weapons[weapon], 0)
        missile.x = missile.from_x = self.x
        missile.y = missile.from_y = missile.to_y = self.y
        missile.z = m(100)
        missile.to_x = self.x + m(2000)
        missile.range = m(901)
        self.battle.world.missiles.append(missile)
        self.battle.sides[1].missiles_launched = number
        return missile


def trick(metres, shown=False, once=None, askers=7, stage=Stage):
    """How far from the gunners it is staged, and whether they must identify something there.

    Its turns count only `once` that holds of the twin's world. `askers` ask the way there.
    """

    def note(function):
        function.metres = metres
        function.shown = shown
        function.once = once
        function.askers = askers
        function.stage = stage
        return function

    return note


@trick(300, shown=True)
def a_decoy_for_a_real_car(stage, twin):
    if twin:
        phantom = stage.put("phantom", north=-m(20))
        phantom.decoy = phantom.kind.spec.protection.images.index("groundcar")
        phantom.decoy_dy = m(20)
        phantom.running = JAMMER
    else:
        stage.put("groundcar", STAGED | DECOY).running = JAMMER


@trick(900, shown=True)
def a_disguise_for_the_real_thing(stage, twin):
    unit = stage.put("phantom" if twin else "explorer")
    if twin:
        unit.image = unit.kind.spec.protection.images.index("explorer")


@trick(900)
def a_small_disguise_too_far_off_to_identify(stage, twin):
    unit = stage.put("phantom" if twin else "groundcycle")
    if twin:
        unit.image = unit.kind.spec.protection.images.index("groundcycle")


@trick(500)
def camouflage_for_an_empty_place(stage, twin):
    if twin:
        unit = stage.put("phantom", still=True)
        unit.image = CAMOUFLAGE
        unit.running = JAMMER


@trick(400, shown=True)
def a_q_truck_for_a_plain_transport(stage, twin):
    stage.put("q-truck" if twin else "ground-transport")


@trick(400, shown=True)
def passengers_for_an_empty_truck(stage, twin):
    truck = stage.put("ground-transport")
    for number, kind in enumerate(["infantry", "spotter"] if twin else [], 1):
        rider = stage.put(kind, STAGED + number, still=True)
        rider.towed_by = truck.id
        rider.absent = True


@trick(400, shown=True)
def one_secret_design_for_another(stage, twin):
    design = {"name": "Hare", "chassis": "explorer", "armor_coats": 1}
    design["mounts"] = [{"kind": "turret", "weapons": ["vehicle-mg"]}]
    if twin:
        design |= {"name": "Tortoise", "armor_coats": 9, "screens": ["inertia", "albedo"]}
        design["equipment"] = ["infrared", "radar", "ejection-seat"]
        design["mounts"] = [
            {"kind": "universal-turret", "weapons": ["vehicle-hl"], "cyberlink": True},
            {"kind": "internal", "weapons": ["guided-missile"]},
        ]
    stage.put(design)


@trick(400, shown=True)
def a_jammer_for_none(stage, twin):
    stage.put("groundcar").running = JAMMER if twin else 0


@trick(1300)
def a_jammer_in_the_dark_for_an_empty_place(stage, twin):
    stage.gunners[0].running = INFRARED
    if twin:
        stage.put("groundcar", still=True).running = JAMMER


@trick(900)
def mines_and_oil_for_a_clear_road(stage, twin):
    if twin:
        for what, name in [(MINE, "mine"), (OIL, "oil")]:
            stage.lay(what)
            stage.world.oracle.mark(name, stage.x, stage.y)


@trick(900)
def a_spent_mine_for_one_that_west_knows(stage, twin):
    mine = stage.lay(MINE)
    reveal(stage.battle.trackers[0], mine)
    if twin:
        mine.spent = True
        stage.battle.world.traps.remove(mine)
        stage.world.oracle.mark("mine", stage.x, stage.y)


@trick(600)
def one_missile_for_another(stage, twin):
    missile = stage.launch(*(("self-guided-missile", 7) if twin else ("guided-missile", 1)))
    if twin:
        missile.odds = 95
        missile.from_x -= m(500)


TRICKS = [
    a_decoy_for_a_real_car,
    a_disguise_for_the_real_thing,
    a_small_disguise_too_far_off_to_identify,
    camouflage_for_an_empty_place,
    a_q_truck_for_a_plain_transport,
    passengers_for_an_empty_truck,
    one_secret_design_for_another,
    a_jammer_for_none,
    a_jammer_in_the_dark_for_an_empty_place,
    mines_and_oil_for_a_clear_road,
    a_spent_mine_for_one_that_west_knows,
    one_missile_for_another,
]
