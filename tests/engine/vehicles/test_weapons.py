import pytest

from counterfire.orders import fire, move, switch
from counterfire_engine.content.library import builtin_rules
from support.battles import SURE, m, patch, share, unit
from support.vehicles import (
    RANGE,
    STREET,
    TARMAC,
    Y,
    arena,
    armed,
    at,
    built,
    mount,
    onlooker,
    refusal,
    rolls,
    scratches,
    shoot,
    shot,
    table_roll,
)

BANDS = {"point-blank": 0, "short": -10, "medium": -20, "long": -40, "extreme": -80}

# The far edge of each band. Cannon and howitzer fire directly on the rocket's and the rifle's.
RANGES = {
    "flamethrower": (10, 20, 30, 45, 70),
    "vehicle-mg": (None, 100, 350, 700, 1500),
    "recoilless-rifle": (None, 200, 1250, 3000, 5000),
    "vehicle-rl": (None, 200, 500, 1000, 2000),
    "heavy-vehicle-rl": (None, 200, 500, 1000, 2000),
    "vehicle-hl": (None, 150, 750, 1500, 3000),
    "vehicle-ft": (None, 25, 50, 100, 150),
    "cannon": (None, 200, 500, 1000, 2000),
    "howitzer": (None, 200, 1250, 3000, 5000),
}
# Dice, turns a shot, and rounds; the portable weapons' loads are Counterfire's own.
GUNS = {
    "flamethrower": (3, 1, 10),
    "vehicle-mg": (15, 1, 20),
    "recoilless-rifle": (18, 2, 15),
    "vehicle-rl": (20, 2, 20),
    "heavy-vehicle-rl": (30, 2, 10),
    "vehicle-ft": (8, 1, 10),
    "cannon": (25, 2, 15),
    "howitzer": (75, 4, 10),
    "machine-gun": (10, 1, 20),
    "portable-recoilless": (12, 2, 10),
    "rocket-launcher": (15, 2, 10),
}
AIMED = [*GUNS, "vehicle-hl", "heavy-laser", "guided-missile", "self-guided-missile"]
AGAINST_AIRCRAFT = {"vehicle-mg", "machine-gun", "cannon", "howitzer", *AIMED[-4:]}
STURDY = {"workshop": {"structure_a_coat": 5000}}


@pytest.mark.parametrize("weapon", RANGES)
def test_each_range_band_ends_where_the_table_says(weapon):
    field = arena([armed(weapon)], [onlooker()], chart=RANGE)

    def order(metres):
        return fire(field.own, at(100 + metres), direct=True, danger_close=True)

    near = 1
    for (band, modifier), far in zip(BANDS.items(), RANGES[weapon], strict=True):
        for metres in (near, far) if far else ():
            forecast = field.west.preview(order(metres))["fire"]
            assert forecast["band"] == band
            assert dict(forecast["modifiers"]).get(f"{band} range", 0) == modifier
            near = far + 1
    assert refusal(field.west, order(near)) == "out_of_range"


@pytest.mark.parametrize("weapon", GUNS)
def test_each_gun_fires_its_load_at_its_rate(weapon):
    _, reload, rounds = GUNS[weapon]
    field = arena([armed(weapon)], [onlooker()], rules=[SURE])

    def order(count):
        return fire(field.own, at(165), rounds=count, direct=True, danger_close=True)

    assert refusal(field.west, order(rounds + 1)) == "no_ammunition"
    last = field.west.preview(order(rounds))["fire"]["last_fire_turn"]
    field.west.order(order(rounds))
    field.play(rounds * reload + 2)

    assert field.west.turns_of("shot") == list(range(1, rounds * reload + 1, reload))
    assert (field.west.turns_of("shot")[-1], field.own.mounts[0].ammo) == (last, 0)


@pytest.mark.parametrize(
    ("weapon", "dice"),
    [
        *((weapon, row[0]) for weapon, row in GUNS.items() if weapon != "howitzer"),
        *[("vehicle-hl", 30), ("heavy-laser", 20)],
        *[("guided-missile", 30), ("self-guided-missile", 60)],
    ],
)
def test_each_weapon_does_its_dice_of_damage(weapon, dice):
    target = built("ground-transport", 165, armor_coats=1)
    one_row = {"damage_table": {"ground": [{"roll": 0, "effect": "turning", "text": ""}]}}
    points = []
    for seed in range(20):
        field = arena([armed(weapon)], [target], rules=[SURE, STURDY, one_row], seed=seed)
        points.append(shoot(field, 4).east.events("hit")[0].structure)

    assert sum(points) / 20 == pytest.approx(5.5 * dice, abs=2 * dice**0.5)


@pytest.mark.parametrize("weapon", AIMED)
def test_each_weapon_strikes_a_vehicle_and_a_person(weapon):
    for target in (built("groundcycle", 165), unit("spotter", 165, Y)):
        field = arena([armed(weapon)], [target, onlooker()], rules=[SURE, table_roll(20)])

        hit = shoot(field, 4).east.events("hit")[0]

        assert hit.stamina > 0
        assert (hit.structure > 0) == ("design" in target)


@pytest.mark.parametrize("weapon", AIMED)
def test_each_weapon_strikes_an_aircraft_or_says_why_not(weapon):
    field = arena([armed(weapon)], [built("jetcopter", 130)], rules=[SURE, table_roll(20)])

    if weapon in AGAINST_AIRCRAFT:
        assert shoot(field, 4).east.events("hit")[0].structure > 0
    else:
        (refused,) = field.west.try_orders(shot(field))
        assert refused["code"] == "not_equipped" and "aircraft" in refused["text"]


def test_the_tests_cover_every_aimed_weapon_of_the_mounted_kinds():
    weapons = builtin_rules().weapons
    aimed = {key for key, w in weapons.items() if w.delivery in ("gun", "missile") and not w.bands}
    others = {key for key, w in weapons.items() if w.firearm or w.ordnance or w.ship}

    assert aimed - others - set(AIMED) == {"searchlight", "rifle-grenade", "mine-tools"}


@pytest.mark.parametrize(("weapon", "seen"), [("vehicle-mg", False), ("machine-gun", True)])
def test_the_vehicle_machine_gun_shows_no_flash_at_night(weapon, seen):
    field = arena([armed(weapon)], [unit("spotter", 1500, 10)], light="night")

    field.west.order(fire(field.own, at(300)))
    field.play()

    assert any(contact.quality == "seen" for contact in field.east.contacts) == seen


def test_a_gun_fires_one_mission_at_a_time_and_no_more_rounds_than_it_has():
    gun = mount("turret", "cannon", ammunition={"cannon": {"standard": 3}})
    field = arena([built("explorer", 100, gun)], [built("explorer", 400, armor_coats=15)])
    field.west.order(fire(field.own, at(1500), rounds=2))

    assert refusal(field.west, shot(field, rounds=2)) == "no_ammunition"
    shoot(field, 12)

    turns = field.west.turns_of("shot")
    assert (turns, field.own.mounts[0].ammo) == ([turns[0], turns[0] + 2, turns[0] + 4], 0)


@pytest.mark.parametrize(
    ("doing", "modifier"),
    [
        ("still", ("target still", 10)),
        ("driving", ("target moving", -10)),
        ("dodging", ("target dodging", -20)),
    ],
)
def test_the_roll_goes_by_what_the_target_is_doing(doing, modifier):
    field = arena([armed("vehicle-mg")], [built("groundcar", 300)])
    if doing != "still":
        field.east.order(
            move(field.foe, at(900)), switch(field.foe, "dodging", on=doing == "dodging")
        )

    (roll,) = rolls(shoot(field).west)

    assert modifier in [tuple(each) for each in roll.modifiers]
    assert roll.chance == 30 + 40 - 10 - 20 + modifier[1]


@pytest.mark.parametrize(
    ("weapon", "x", "ground", "chance"),
    [
        ("vehicle-mg", 400, "road", 50),
        ("vehicle-hl", 200, "woods", 50),
        ("vehicle-rl", 800, "road", 30),
    ],
)
def test_shots_hit_as_often_as_the_preview_says(weapon, x, ground, chance):
    chart = STREET | {"strips": [*TARMAC, patch(ground, (x + 10, Y), radius=5)]}
    rules = [STURDY, scratches(weapon), table_roll(0)]
    west, east = [armed(weapon)], [built("explorer", x + 1, armor_coats=15)]
    hits = []
    for seed in range(40):
        field = arena(west, east, chart=chart, rules=rules, seed=seed)
        order = shot(field, rounds=8)
        assert field.west.preview(order)["fire"]["chance"] == chance
        field.west.order(order)
        field.play(16)
        struck = {row[0] for row in field.shells if row[3:5] == (m(x + 1), m(Y))}
        hits += [turn in struck for turn in field.west.turns_of("shot")]

    assert len(hits) == 320
    assert share(hits) == pytest.approx(chance / 100, abs=0.07)
