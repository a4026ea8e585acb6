"""The veteran with vehicles and aircraft."""

from support.watching import missing, watch


async def test_a_convoy_is_fought_with_missiles_lasers_traps_and_disguises():
    seen = await watch("convoy", range(5))

    assert not missing(seen, "missile", "laser", "mines", "oil", "smokescreen", "decoy")
    assert not missing(seen, "masked", "unmasked", "passenger", "high road", "lake road", "scored")


async def test_a_night_strike_is_fought_with_bombs_missiles_and_night_gear():
    seen = await watch("night-strike", range(2))

    assert not missing(seen, "bomb", "missile", "flare", "camouflage", "decoy")
    assert not missing(seen, "infrared", "jammer", "searchlight")
