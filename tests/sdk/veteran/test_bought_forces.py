"""The veteran with forces that no scenario fields."""

import pytest

from counterfire.designs import buy
from support.watching import missing, watch

STRAFER = {
    "name": "Strafer",
    "chassis": "jetcopter",
    "mounts": [{"kind": "pod", "weapons": ["vehicle-rl"]}],
}
MORTAR_CAR = {
    "name": "Mortar car",
    "chassis": "groundcar",
    "mounts": [
        {"kind": "recessed", "weapons": ["sprayer"]},
        {"kind": "turret", "weapons": ["mortar"]},
    ],
}


async def test_it_fights_with_soldiers_launchers_and_minefields_that_it_has_bought():
    bought = ["rocket-battery", "hailstorm", "bomber", "rocketeer", "sapper", "heat-mines"]
    seen = await watch("duel", range(3), [buy(name) for name in [*bought, "scout-car"]])

    assert not missing(seen, "Rocket battery", "Hailstorm")


@pytest.mark.parametrize("design", [STRAFER, MORTAR_CAR], ids=lambda design: design["name"])
async def test_it_fights_with_designs_of_its_own_in_any_scenario(design):
    seen = await watch("duel", [0], [buy(design, 3), buy("chaser", 2), buy("howitzer")])

    assert not missing(seen, design["name"], "Chaser")


async def test_it_fights_with_ships_that_it_has_bought():
    seen = await watch("landing", [0], [buy("interceptor"), buy("high-angle-railgun", 2)])

    assert not missing(seen, "Interceptor", "High-angle railgun")
