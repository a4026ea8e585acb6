"""Tricks with starships and their mines, staged as those in `tricks` are."""

import math
from functools import partial

from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.world.traits import CLOAK, STEALTH
from counterfire_engine.world.unit import RADAR, Journey
from support import tricks
from support.battles import m
from support.ship_clues import SQUARE
from support.stealth import facts, fire_on
from support.tricks import STAGED, Stage


class ShipStage(Stage):
    """Two of West's ships bear on the spot, the middle of a square. One of East's is by them."""

    def _take_posts(self, x, y):
        for unit in self.battle.sides[0].units:
            unit.radar_on = False
            unit.news |= RADAR
        self.gunners = [self.enter(0, "stage-gunner", x, y + north) for north in (0, SQUARE)]
        self.gunners[0].radar_on = True
        self.enter(1, "stage-hulk", x, y - SQUARE, STAGED + 9)

    def _find_line(self, length):
        terrain = self.setup.terrain
        others = [(u.x, u.y) for side in self.battle.sides for u in side.units]
        for room in range(m(6000), 0, -m(10)):
            x, y = (self.rng.randrange(n * terrain.cell) for n in (terrain.width, terrain.height))
            ends = (x - length, y), tuple(at // SQUARE * SQUARE + SQUARE // 2 for at in (x, y))
            if all(terrain.holds(x + d, y + d) for x, y in ends for d in (-m(700), m(700))) and all(
                math.dist(ends[1], other) > room for other in others
            ):
                return ends
        raise AssertionError("the map has no room for the stage")

    def ship(self, device, unit_id=STAGED, east=0, kind="stage-shade"):
        unit = self.enter(1, kind, self.x + east, self.y, unit_id)
        unit.running = device
        return unit

    def mine(self, unit_id=STAGED):
        return self.ship(CLOAK, unit_id, kind="cloaked-mine")

    def patrol(self, unit, east):
        unit.plan.append(Journey(vec[i64]([unit.x, unit.y, unit.x + east, unit.y]), True))

    def passer_by(self, squares):
        """One of West's goes to and fro, this far north of the spot."""
        ship = self.enter(0, "stage-hulk", self.x - m(600), self.y + squares * SQUARE)
        self.patrol(ship, m(1200))


trick = partial(tricks.trick, askers=1, stage=ShipStage)


def has_burst(world):
    return any(row[8] == "mines" for row in facts(world, "shell"))


def has_laid(world):
    return world.east.units[STAGED].mounts[0].stock[1] < 16


def was_hit(world):
    ship = world.east.units[STAGED]
    return any(tuple(row[4:6]) == (ship.x, ship.y) for row in facts(world, "shell"))


@trick(900)
def a_cloaked_ship_in_plain_view_for_an_empty_square(stage, twin):
    """In half the battles it keeps still, where guesses are sure to fall."""
    if twin:
        shade = stage.ship(CLOAK)
        if stage.moving:
            stage.patrol(shade, m(400))


@trick(900, once=has_laid)
def a_cloaked_ship_sowing_cloaked_mines_for_an_idle_one(stage, twin):
    layer = stage.ship(CLOAK)
    if twin:
        fire_on(layer, layer.x, layer.y, 3).munition = 1


@trick(900, once=was_hit)
def one_corner_of_a_guessed_square_for_another(stage, twin):
    stage.ship(CLOAK, east=m(60) if twin else -m(60))
    gunner = stage.enter(0, "stage-gunner", stage.x - m(500), stage.y)
    fire_on(gunner, stage.x + m(30), stage.y, 25)


@trick(900)
def a_cloaked_mine_beside_a_ships_path_for_none(stage, twin):
    stage.passer_by(2)
    if twin:
        stage.mine()


@trick(900)
def one_mines_conditions_for_anothers(stage, twin):
    """It is in sight, and a lone ship keeps crossing it."""
    stage.passer_by(1)
    mine = stage.ship(0, kind="fusion-mine")
    mine.fuse = 2 << 3 | 4 if twin else 3


@trick(900, once=has_burst)
def three_cloaked_ships_in_a_mines_burst_for_one(stage, twin):
    stage.enter(0, "cloaked-mine", stage.x, stage.y)
    for number, east in enumerate([-170, 110, 200] if twin else [150]):
        stage.ship(CLOAK, STAGED + number, m(east))


@trick(8000)
def a_stealthy_ship_that_radar_would_reach_for_an_empty_square(stage, twin):
    if twin:
        stage.ship(STEALTH)


@trick(700, shown=True)
def one_secret_ship_for_another_of_its_hull(stage, twin):
    design = {"name": "Lamb", "chassis": "battleship"}
    design["mounts"] = [{"kind": "bank", "weapons": ["laser"]}]
    if twin:
        design |= {"name": "Wolf", "licence": "strategic", "equipment": ["cloak", "stealth"]}
        design["mounts"] = [
            {"kind": "battery", "weapons": ["plasma-cannon"] * 5},
            {"kind": "bank", "weapons": ["nuclear-missile"]},
        ]
    stage.ship(0, kind=design)


@trick(900)
def a_cloaked_ship_overhead_for_an_empty_sky(stage, twin):
    """It passes over a spotter, and over a radar that is on."""
    for kind in ("spotter", "radar"):
        stage.enter(0, kind, stage.x + m(200), stage.y).radar_on = kind == "radar"
    if twin:
        shade = stage.ship(CLOAK)
        assert shade.z > 0
        stage.patrol(shade, m(400))


IN_SPACE = [
    a_cloaked_ship_in_plain_view_for_an_empty_square,
    a_cloaked_ship_sowing_cloaked_mines_for_an_idle_one,
    one_corner_of_a_guessed_square_for_another,
    a_cloaked_mine_beside_a_ships_path_for_none,
    one_mines_conditions_for_anothers,
    three_cloaked_ships_in_a_mines_burst_for_one,
    a_stealthy_ship_that_radar_would_reach_for_an_empty_square,
    one_secret_ship_for_another_of_its_hull,
]
OVERHEAD = [a_cloaked_ship_overhead_for_an_empty_sky, one_secret_ship_for_another_of_its_hull]
