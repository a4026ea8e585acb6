"""The veteran with starships."""

from support.watching import missing, watch


async def test_a_blockade_is_fought_with_links_missiles_cloaks_and_mines():
    seen = await watch("blockade", range(2))

    assert not missing(seen, "Particle beam", "Plasma cannon", "Rail cannon", "Needle driver")
    assert not missing(seen, "CHE missile launcher", "KE missile launcher")
    assert not missing(seen, "Nuclear missile launcher", "singly", "pairs", "auto", "guess")
    assert not missing(seen, "cloak", "stealth", "radar on", "radar off")
    assert not missing(seen, "cloaked-mine", "fused for huge", "fused for colossal", "pilot")


async def test_a_landing_is_shelled_from_orbit_and_railguns_answer():
    seen = await watch("landing", [0])

    assert not missing(seen, "Gauss gun", "CHE missile launcher", "High-angle railgun", "ship hit")
