"""Ships for tests, as rows of a catalogue's `units`."""

from support.battles import Field, patch

SQUARE = 152.4
VOID = {"width": 100, "height": 21, "cell": SQUARE}
SPACE = {"space": True, "atmosphere": "vacuum"}


def array(weapon, barrels=1, link="fixed", ammo=16, **more):
    joined = {"barrels": barrels, "link": link}
    return {"weapon": weapon, "ammo": ammo, "gunner": 1, "array": joined, **more}


def ship(*mounts, gear=(), hit_points=800, **figures):
    hull = {"size": "colossal", "defense": 7, "hardness": 30, "gunner": 8, "pilot": 10}
    radar = {"mast": 0, "range": 12_000, "shell_range": 12_000, "error": 150, "draw": 0}
    return {
        "title": "Ship",
        "role": "ship",
        "power": 500,
        "body": {"nature": "vehicle", "height": 10, "seen_within": 8000},
        "movement": {"going": "space", "speed": 6 * SQUARE},
        "sensors": {"optics": 100, "receiver": 5, "radar": radar},
        "mounts": list(mounts),
        "gear": list(gear),
        "protection": {"structure": hit_points, "closed": True},
        "ship": hull | figures,
        "crew": {"size": 20, "stamina": 45, "reaction": 50, "logic": 50, "vehicle_weapons": "5D"},
    }


# For the twin worlds' stage, where nobody must die of a lucky guess.
_STURDY = {"hit_points": 400_000}
STAGE_SHIPS = {
    "stage-gunner": ship(array("laser"), array("che-missile", ammo=64), **_STURDY),
    "stage-hulk": ship(**_STURDY),
    "stage-shade": ship(
        array("minelayer", stock={"cloaked-mine": 16}), gear=["cloak", "stealth"], **_STURDY
    )
    | {"body": {"nature": "vehicle", "height": 10, "seen_within": 1400}},
}


def fleet_action(seed):
    """Two fleets with every weapon, screen and mine; on odd seeds, over a ground battle."""
    barrage = {"volley": "barrage", "rate": 9}
    units = {
        "linked": ship(array("laser", 4, "variable"), array("rail-cannon", 2), attacks=2),
        "battery": ship(
            array("plasma-cannon", 5, "battery"), array("needle-driver"), gear=["stealth"]
        ),
        "racks": ship(array("che-missile", 2), array("nuclear-missile", launcher=barrage)),
        "volleys": ship(
            array("ke-missile", launcher={"volley": "committed", "rate": 9}),
            array("missile-launcher"),
        ),
        "layer": ship(
            array("minelayer", stock={"cloaked-mine": 9}), array("mass-cannon"), gear=["cloak"]
        ),
    }
    others = ["railgun", "gun-car", "spotter"] if seed % 2 else ["fusion-mine", "cloaked-mine"]
    lines = [
        {"type": k, "callsign": k, "zone": "All", "replaced_after": 3} for k in [*units, *others]
    ]
    rocks = patch("asteroids", (1500, 1500), radius=300)
    chart = {"width": 20, "height": 20, "cell": SQUARE, "strips": [rocks]}
    setting = {} if seed % 2 else SPACE
    rules = {"units": units}
    return Field(
        lines,
        lines,
        chart=chart,
        catalogue=rules,
        hit_points=30,
        seed=seed,
        deploying=True,
        **setting,
    )
