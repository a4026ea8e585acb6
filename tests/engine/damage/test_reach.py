import random

from counterfire_engine.damage.reach import Reach
from counterfire_engine.world.truth import Shell
from support.battles import Field, unit


def test_a_burst_reaches_all_of_its_radius_wherever_it_falls_and_little_else():
    weapon = Field(*[[unit("spotter", 1000, 1000)]] * 2).setup.named_weapons["howitzer"]
    shell = Shell(0, 1, weapon, 0, 0)
    steps = (-weapon.secondary, 0, weapon.secondary)
    rng = random.Random(0)

    for _ in range(200):
        shell.x, shell.y = x, y = rng.randrange(-500, 9000), rng.randrange(-500, 9000)
        reach = Reach([shell])

        assert all(reach.holds(x + dx, y + dy) for dx in steps for dy in steps)
        assert not reach.holds(x + 2000, y) and not reach.holds(x, y + 2000)
