"""The veteran with soldiers, launchers and minefields."""

from typing import get_args

from counterfire_protocol.briefing import Volley
from support.watching import missing, watch


async def test_a_raid_is_fought_with_quiet_kit_charges_and_sentries():
    seen = await watch("raid", range(5))

    assert not missing(seen, "low-gas", "repeater", "sights", "kneeling", "prone", "patrol")
    assert not missing(seen, "Sniper rifle", "subsonic", "ball", "single", "burst", "charge")
    assert not missing(seen, "silent", "flare", "Guard", "Mortar team", "reinforced")


async def test_a_barrage_is_fought_with_every_kind_of_volley_and_with_minefields():
    seen = await watch("barrage", range(3))

    volleys = [f"{kind} missile" for kind in get_args(Volley)]
    assert not missing(seen, *volleys, "barrage bomb", "line", "area", "homing")
    assert not missing(seen, "minefield", "Mine tools", "dodged")
