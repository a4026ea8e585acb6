import pytest

from counterfire.orders import fire
from support.battles import SURE, Field, m, unit

FAR = unit("spotter", 19_000, 7000)


def lone(kind="howitzer", east=(FAR,), **options):
    field = Field([unit(kind, 1000, 1000)], list(east), **options)
    return field, field.west.units[1]


def impact_turns(field):
    return [shell[5] for shell in field.shells if shell[1] == 0]


@pytest.mark.parametrize(
    ("kind", "shots"),
    [
        ("field-gun", [2, 4, 6]),
        ("howitzer", [4, 8, 12, 16, 20]),
        ("railgun", [1, 2, 3, 4, 5, 6]),
        ("mortar-team", [2, 4]),
    ],
)
def test_each_gun_lands_its_most_rounds_with_the_last(kind, shots):
    field, gun = lone(kind)
    salvo = fire(gun, m(5000, 1000), rounds=len(shots), together=True)
    too_many = field.west.preview(salvo | {"rounds": len(shots) + 1})
    forecast = field.west.preview(salvo)["fire"]

    field.west.order(salvo)
    field.play(21)

    assert too_many["refusal"]["code"] == "cannot_together"
    assert field.west.turns_of("shot") == shots
    assert impact_turns(field) == [shots[-1]] * len(shots)
    assert (forecast["fire_turn"], forecast["last_fire_turn"]) == (shots[0], shots[-1])
    assert forecast["impact_turn"] == shots[-1]


def test_rounds_land_together_only_at_medium_range_or_beyond():
    field, gun = lone("field-gun")

    short, medium = (fire(gun, m(x, 1000), rounds=2, together=True) for x in (2500, 2501))

    assert field.west.preview(short)["refusal"]["code"] == "cannot_together"
    assert field.west.preview(medium)["fire"]["band"] == "medium"


def test_each_round_has_its_own_aim_point():
    field, gun = lone("field-gun", catalogue=SURE)
    points = [m(5000, 1000), m(5100, 1200), m(8000, 1000)]

    field.west.order(fire(gun, points[0], rounds=3, together=True, spread=points[1:]))
    field.play(7)

    assert [shell[3:] for shell in field.shells] == [(*point, 7) for point in points]


def test_the_salvo_waits_for_an_early_round_with_far_to_fly():
    field, gun = lone("railgun")

    field.west.order(fire(gun, m(19_900, 1000), rounds=2, together=True, spread=[m(5000, 1000)]))
    field.play(5)

    assert impact_turns(field) == [4, 4]


def test_a_battery_shares_an_impact_turn():
    west = [unit("howitzer", 1000, 1000), unit("field-gun", 9000, 1000)]
    field = Field(west, [FAR])
    guns = field.west.units.values()

    field.west.order(*[fire(gun, m(14_000, 1000), rounds=2, impact_turn=12) for gun in guns])
    field.play(12)

    assert [(shell[2], shell[0]) for shell in field.shells] == [(1, 6), (1, 10), (2, 10), (2, 12)]
    assert impact_turns(field) == [12] * 4


def test_a_turn_that_is_too_soon_is_refused_with_the_earliest():
    field, gun = lone()

    (refusal,) = field.west.try_orders(fire(gun, m(9000, 1000), rounds=5, impact_turn=20))

    assert (refusal["code"], "earliest is turn 21" in refusal["text"]) == ("too_late", True)
    field.west.order(fire(gun, m(9000, 1000), rounds=5, impact_turn=21))


def test_a_delayed_gun_gives_up_a_round_that_could_not_fly_there_in_time():
    east = [unit("mortar-team", 3000, 1000, stock={"sonic": 1})]
    field, gun = lone(east=east, catalogue=SURE | {"munitions": {"sonic": {"turns": "1d1"}}})
    field.west.order(fire(gun, m(14_000, 1000), rounds=2, together=True))
    field.play(6)

    field.east.order(fire(field.east.units[1], m(1000, 1000), munition="sonic"))
    field.play(5)

    assert field.west.turns_of("shot") == [4]
    assert [event.code for event in field.west.events("aborted")] == ["too_late"]


def test_early_rounds_show_on_radar_so_counter_fire_lands_first_and_they_still_land():
    east = [unit("radar", 9000, 3000), unit("howitzer", 9000, 1000, reactions=["answer_guns"])]
    wide = SURE | {"weapons": {"howitzer": {"blast": 300}}}
    field = Field([unit("howitzer", 1000, 1000), FAR], east, catalogue=wide)

    field.west.order(fire(field.west.units[1], m(9000, 1000), rounds=5, together=True))
    field.play(21)

    assert (field.east.turns_of("track"), field.east.events("track")[0].impact_turn) == ([4], 21)
    assert (field.west.turns_of("lost"), field.east.turns_of("lost")) == ([6], [21])


def harm_to_troops(together, seed):
    """Sections stand 20 m apart, and drop once shells burst near them."""
    troops = [
        unit("infantry", 5000 + dx, 1000 + dy, reactions=["take_cover"])
        for dx in range(-60, 61, 20)
        for dy in range(-60, 61, 20)
    ]
    field = Field([unit("howitzer", 1000, 1000)], troops, seed=seed, window_turns=10)
    points = [m(5000 + dx, 1000 + dy) for dx, dy in [(0, 0), (40, 0), (0, 40), (-40, 0), (0, -40)]]
    gun = field.west.units[1]
    if together:
        field.west.order(fire(gun, points[0], rounds=5, together=True, spread=points[1:]))
    else:
        field.west.order(*[fire(gun, point, then=True) for point in points])
    field.play(2)
    return sum(hit.stamina for hit in field.east.events("hit"))


def test_time_on_target_does_more_harm_to_troops_than_the_same_shells_in_turn():
    together, in_turn = (sum(harm_to_troops(t, seed) for seed in range(25)) for t in (True, False))

    assert together > 1.1 * in_turn


def test_an_impact_turn_past_the_end_is_refused_and_spoils_no_other_order():
    field = Field([unit("howitzer", 1000, 1000)], [unit("spotter", 19_000, 7000)])
    gun = field.west.units[1]

    refused = field.west.try_orders(
        *(fire(gun, m(6000, 1000), impact_turn=turn) for turn in (2**31 - 1, 20))
    )

    assert [(refusal["index"], refusal["code"]) for refusal in refused] == [(0, "too_late")]
