import pytest

from counterfire.orders import climb, fire
from support.battles import SURE, Field, m, share, unit

FAR = unit("spotter", 19_000, 7000)


def raid(gun="flak-gun", height=300, catalogue=None, below=(), **force):
    """A drone hovers 800 m from the gun, and is easy to see."""
    drone = {"movement": {"flight": {"cruise": height}}, "body": {"seen_within": 9000}}
    catalogue = catalogue or {}
    drone |= catalogue.get("drone", {})
    rules = {key: value for key, value in catalogue.items() if key != "drone"}
    east = [unit("drone", 1800, 1000), FAR, *below]
    west = [unit(gun, 1000, 1000, **force)]
    field = Field(west, east, catalogue=rules | {"units": {"drone": drone}})
    return field, field.west.units[1], next(c for c in field.west.contacts if c.z)


def verdict(field, order):
    return field.west.preview(order).get("refusal", {}).get("code")


def test_an_aircraft_is_fired_at_directly_at_minus_15():
    field, gun, drone = raid()

    assert field.west.modifiers(fire(gun, drone))["aircraft"] == -15
    assert field.west.preview(fire(gun, drone))["fire"]["direct"]


@pytest.mark.parametrize(
    ("kind", "height", "code"),
    [
        ("flak-gun", 3000, None),  # 60% of 5,000 m
        ("flak-gun", 3100, "too_high"),
        ("gun-car", 100, None),
        ("gun-car", 200, "too_high"),
        ("mortar-team", 50, "not_equipped"),
    ],
)
def test_high_targets_need_a_universal_mount_and_the_ceiling_limits_even_that(kind, height, code):
    field, gun, drone = raid(kind, height)

    assert verdict(field, fire(gun, drone)) == code


@pytest.mark.parametrize(
    ("munition", "code"), [("high-explosive", None), ("heat", "wrong_munition")]
)
def test_only_proximity_shells_serve_against_aircraft(munition, code):
    field, gun, drone = raid(stock={munition: 1})

    assert verdict(field, fire(gun, drone, munition=munition)) == code


def test_an_air_burst_downs_the_drone_and_spares_the_ground_below():
    field, gun, drone = raid(catalogue=SURE, below=[unit("spotter", 1800, 1000)])

    field.west.order(fire(gun, drone))
    field.play()

    assert [hit.unit for hit in field.east.events("hit")] == [1]
    assert [lost.unit for lost in field.east.events("lost")] == [1]


def test_a_shell_on_the_ground_does_not_reach_an_aircraft():
    field, gun, _ = raid("howitzer", catalogue=SURE)

    field.west.order(fire(gun, m(1800, 1000)))
    field.play()

    assert (len(field.shells), field.east.events("hit")) == (1, [])


def test_a_drone_that_climbs_out_of_reach_ends_the_mission():
    field, gun, drone = raid("gun-car", 100, {"weapons": {"cannon": {"blast": 0}}})

    field.west.order(fire(gun, drone, rounds=5))
    field.east.order(climb(field.east.units[1], m(500)))
    field.play(4)

    assert [event.code for event in field.west.events("aborted")] == ["too_high"]


def test_shots_hit_as_previewed_and_a_miss_by_5_or_less_is_secondary_blast():
    tough = {"crew": {"stamina": 10**6}, "protection": {"structure": 10**6}}
    scratch = {"roll": 20, "effect": "turning", "text": ""}
    field, gun, drone = raid(
        catalogue={"drone": tough, "damage_table": {"air": [scratch]}}, count=20
    )
    chance = field.west.preview(fire(gun, drone))["fire"]["chance"]

    field.west.order(*[fire(own, drone, rounds=25) for own in field.west.units.values()])
    field.play(50)

    rolls = [roll.dice[0] for roll in field.west.events("roll")]
    struck = [hit.structure > 0 for hit in field.east.events("hit")]
    assert (chance, len(rolls)) == (60, 500)
    assert sum(struck) / 500 == pytest.approx(0.60, abs=0.07)
    assert share(roll <= chance for roll in rolls) == sum(struck) / 500
    assert struck.count(False) == sum(chance < roll <= chance + 5 for roll in rolls) > 0
