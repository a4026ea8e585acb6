import pytest

from counterfire.orders import drop, fire, screen
from support.battles import SURE
from support.vehicles import (
    STEADY,
    arena,
    armed,
    at,
    built,
    conditions,
    effects,
    mount,
    onlooker,
    quarry,
    refusal,
    rolls,
    scratches,
    shoot,
    table_roll,
)

SHELLS = {"howitzer": {"standard": 1, "electrical": 1, "sonic": 1}}
ATTACKS = {
    "bullets": (mount("turret", "vehicle-mg"), None, 15),
    "laser": (mount("turret", "vehicle-hl"), None, 30),
    "flame": (mount("turret", "vehicle-ft"), None, 8),
    "electrical": (mount("turret", "howitzer", ammunition=SHELLS), "electrical", 5),
    "sonic": (mount("turret", "howitzer", ammunition=SHELLS), "sonic", 3),
}
# The dice stopped and the power used. The last three screens' costs are Counterfire's own.
STOPS = {
    "inertia": {"bullets": (7, 7), "flame": (4, 4)},
    "albedo": {"laser": (30, 60)},
    "gauss": {"electrical": (5, 5)},
    "sonic": {"sonic": (3, 3)},
    "shimmer": {name: (dice, 3 * dice) for name, (_, _, dice) in ATTACKS.items()},
    "holo": {},
}


@pytest.mark.parametrize("attack", ATTACKS)
def test_each_screen_stops_its_own_kinds_of_harm(attack):
    fitted, munition, dice = ATTACKS[attack]
    target = built("large-carriage", 220, screens=list(STOPS), images=["large-carriage"])
    for name, stops in STOPS.items():
        field = arena([built("ground-transport", 100, fitted, crew=4)], [target], rules=[STEADY])
        field.east.order(screen(field.foe, name, on=True))

        shoot(field, munition=munition)

        expected = [(name, *stops[attack])] if attack in stops else []
        assert [event[2:] for event in field.east.events("screened")] == expected
        unharmed = attack in stops and stops[attack][0] == dice
        assert (field.east.events("hit") == []) == unharmed
        assert not (unharmed and conditions(field.foe))


@pytest.mark.parametrize(("total", "effect"), [(19, []), (20, ["turning"])])
def test_the_hovercar_and_the_jetcopter(total, effect):
    laser = mount("universal-turret", "heavy-laser")
    car = built("hovercar", 500, laser, screens=["inertia"], armor_coats=4)
    copter = built("jetcopter", 500, mount("pod", "heavy-bomb"), screens=["albedo"])
    rules = [SURE, scratches("heavy-bomb"), table_roll(total - (25 - 8))]
    field = arena([car], [copter], rules=rules)

    shoot(field, power=20)
    assert field.east.events("screened")[0][2:] == ("albedo", 20, 40)
    assert (field.foe.power, field.east.events("hit")) == (210, [])

    field.east.order(fire(field.foe, quarry(field.east)))
    field.play()
    assert field.west.events("screened")[0][2:] == ("inertia", 25, 25)
    assert (field.own.power, effects(field.west)) == (250 - 20 - 25, effect)


@pytest.mark.parametrize(("total", "effect"), [(19, []), (20, ["turning"])])
def test_when_power_runs_out_each_10_points_through_add_1_to_the_roll(total, effect):
    """The screen pays for 10 dice of 20, at 3 points a die. The other 30 points add 3."""
    target = built("groundcar", 300, screens=["albedo"], force={"power": 20})
    rules = [SURE, {"weapons": {"heavy-laser": {"damage": "0d10+3"}}}, table_roll(total - 3)]
    field = arena([armed("heavy-laser")], [target], rules=rules)

    shoot(field)

    assert (field.foe.power, field.foe.screen, effects(field.east)) == (0, False, effect)


@pytest.mark.parametrize("name", STOPS)
def test_a_raised_screen_uses_1_power_a_minute_and_falls_without_it(name):
    car = built("groundcar", 100, screens=list(STOPS), images=["groundcar"], force={"power": 2})
    field = arena([car], [onlooker()])
    field.west.order(screen(field.own, name, on=True))

    field.play(20)
    assert (field.own.power, field.own.screen, field.own.screen_name) == (0, True, name)
    field.play(10)
    assert not field.own.screen
    assert refusal(field.west, screen(field.own, on=True)) == "no_power"


@pytest.mark.parametrize(("up_on", "used"), [(range(1, 6), 2), ([0], 0)])
def test_a_screen_pays_for_the_turns_that_it_is_up_whichever_they_are(up_on, used):
    field = arena([built("groundcar", 100, screens=["inertia"])], [onlooker()])

    for turn in range(1, 41):
        field.west.order(screen(field.own, on=turn % 10 in up_on))
        field.play()
        field.restart()

    assert field.own.power == 250 - used


def test_nothing_is_fired_or_dropped_from_a_shimmer_screen():
    mounts = mount("turret", "vehicle-mg"), mount("recessed", "minedropper")
    field = arena([built("groundcar", 100, *mounts, screens=["shimmer"])], [onlooker()])
    field.west.order(fire(field.own, at(300), rounds=2), screen(field.own, on=True))

    assert refusal(field.west, fire(field.own, at(300))) == "screened"
    assert refusal(field.west, drop(field.own)) == "screened"
    field.play(2)
    field.west.order(screen(field.own, on=False))
    field.play(2)
    assert field.west.turns_of("shot") == [3, 4]


def test_a_roll_of_5_or_less_goes_through_a_shimmer_screen():
    target = built("explorer", 300, screens=["shimmer"], power_packs=4, armor_coats=15)
    through = []
    for seed in range(15):
        field = arena([armed("vehicle-mg")], [target], seed=seed)
        field.east.order(screen(field.foe, on=True))
        shoot(field, 20, rounds=20)
        low = [roll.turn for roll in rolls(field.west) if roll.dice[0] <= 5]
        assert field.east.turns_of("hit") == low
        through += low

    assert 5 < len(through) < 30
