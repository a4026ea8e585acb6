import pytest

from counterfire.orders import fire, move, switch
from support.battles import SURE, m, merged, share, unit
from support.infantry import carried, platform, soldier
from support.skirmishes import DENTS, PLACED, attack, battery, made, open_fire, skirmish
from support.vehicles import Y, at, refusal

LONE = {"minefield": {"chain": 0}}
HIDDEN = {"body": {"seen_within": 0}}
CLUMSY = {"crew": {"dodge": "0D", "stamina": 9000}}
TRUCK = merged(platform(), CLUMSY | {"protection": {"structure": 9000, "closed": True}})
CROSSERS = {
    "walker": merged(soldier(), CLUMSY),
    "runner": merged(soldier(), CLUMSY),
    "truck": TRUCK,
    "jammed truck": merged(TRUCK, {"gear": ["jammer"], "power": 100}),
    "hovercraft": merged(TRUCK, {"movement": {"hovers": True}}),
    "low aircraft": merged(platform(flies=True), CLUMSY | {"movement": {"flight": {"cruise": 30}}}),
    "high aircraft": merged(
        platform(flies=True), CLUMSY | {"movement": {"flight": {"cruise": 31}}}
    ),
}


def mined(*west, trigger="pressure", changes=LONE, rules=(), east=(), **scenario):
    """The field is a square of 150 m, from 425 to 575 along the street."""
    kind = f"{trigger}-mines"
    changed = [DENTS, {"units": {kind: changes}}, *rules]
    return skirmish(west, [unit(kind, 500, Y), *east], changed, **scenario)


def drive(field, to, turns=1, **how):
    field.west.order(move(field.own, to, **how))
    field.play(turns)
    return field


def mines(field):
    return next(contact for contact in field.west.contacts if contact.nature == "minefield")


@pytest.mark.parametrize(
    ("trigger", "victims"),
    [
        ("pressure", {"walker", "runner", "truck", "jammed truck"}),
        ("motion", set(CROSSERS) - {"high aircraft"}),
        ("heat", {"truck", "hovercraft", "low aircraft"}),
        ("sound", set(CROSSERS) - {"walker", "high aircraft"}),
    ],
)
def test_each_trigger_has_its_victims(trigger, victims):
    def trips(name):
        field = mined(made(CROSSERS[name], 420), trigger=trigger)
        if name == "jammed truck":
            field.west.order(switch(field.own, "jammer", on=True))
        pace = {"speed": m(10)} if name == "walker" else {}
        return bool(drive(field, at(450), **pace).west.events("hit"))

    assert set(filter(trips, CROSSERS)) == victims


@pytest.mark.parametrize(
    ("trigger", "silencing", "trips"),
    [("sound", "none", True), ("sound", "gas", False), ("motion", "none", False)],
)
def test_a_loud_shot_sets_off_a_sound_mine(trigger, silencing, trips):
    shooter = merged(soldier(carried("smg", kit={"silencing": silencing})), CLUMSY)
    field = open_fire(mined(made(shooter, 450), trigger=trigger), target=400)

    assert bool(field.west.events("hit")) == trips


def test_a_side_knows_the_lanes_through_its_own():
    field = mined(made(TRUCK, 100), east=[made(TRUCK, 420)])

    field.east.order(move(field.east.units[2], at(600)))
    field.play(3)

    assert field.east.events("hit") == []


def test_a_fast_unit_cannot_cut_a_corner_but_can_go_round():
    def trips(start, end):
        field = mined(made(merged(TRUCK, {"movement": {"speed": 400}}), *start))
        return bool(drive(field, at(*end)).west.events("hit"))

    assert trips((400, Y + 125), (700, Y + 25))
    assert not trips((400, Y + 76), (700, Y + 76))


# The chances that 4D, one of them wild, make 10, 15 and 20.
@pytest.mark.parametrize(
    ("inside", "changes", "chance"),
    [(9, HIDDEN, 0.90), (10, HIDDEN, 0.48), (25, HIDDEN, 0.15), (25, {}, 0.90)],
)
def test_the_dodge_rises_with_the_depth_unless_the_field_has_been_found(inside, changes, chance):
    crowd = [made(soldier(dodge="4D", stamina=9000), 424)] * 20

    def through(seed):
        field = mined(*crowd, changes=LONE | changes, seed=seed)
        field.west.order(*(move(field.west.units[i], at(425 + inside)) for i in range(1, 21)))
        field.play()
        assert field.west.events("dodged") == []
        return 20 - sum(fact[0] == "shell" for fact in field.facts)

    assert sum(map(through, range(15))) / 300 == pytest.approx(chance, abs=0.07)


def test_one_mine_has_no_bonus_from_the_rest_and_its_owner_is_not_told():
    fields = [drive(mined(made(TRUCK, 400), seed=seed), at(500)) for seed in range(40)]

    points = [hit.structure for field in fields for hit in field.west.events("hit")]

    assert sum(points) / 40 / 22 == pytest.approx(4, abs=0.3)
    assert fields[0].foe.stamina == 600


def test_a_field_is_spent_after_its_twenty_mines():
    field = drive(mined(made(TRUCK, 450)), at(550), 25, patrol=True)

    assert field.west.turns_of("hit") == list(range(1, 21))


def test_a_mine_can_set_off_the_whole_field_as_a_barrage():
    points = [0, 0, 0]
    for seed in range(30):
        west = made(TRUCK, 420), made(TRUCK, 500), made(TRUCK, 570)
        field = mined(*west, changes={"minefield": {"chain": 100}}, seed=seed)
        drive(field, at(430), 3, patrol=True)
        assert set(field.west.turns_of("hit")) == {1}
        assert field.west.events("barrage")[0][1:] == (*at(500), 0, m(150), m(150))
        for hit in field.west.events("hit"):
            points[hit.unit - 1] += hit.structure

    assert [total / 30 / 22 for total in points] == pytest.approx([4 + 4, 4 + 7, 4], abs=0.5)


def test_that_happens_one_time_in_five():
    fields = (mined(made(TRUCK, 420), changes={}, seed=seed) for seed in range(200))

    chained = share(bool(drive(field, at(430)).west.events("barrage")) for field in fields)

    assert chained == pytest.approx(0.2, abs=0.07)


@pytest.mark.parametrize(("light", "metres"), [("day", 200), ("night", 20)])
def test_a_field_is_found_by_eye_from_near_its_edge(light, metres):
    def natures(x):
        return [contact.nature for contact in mined(made(soldier(), x), light=light).west.contacts]

    assert (natures(425 - metres), natures(424 - metres)) == (["minefield"], [])


SAPPER = made(merged(soldier(carried("mine-tools"), carried("smg")), CLUMSY), 410)


@pytest.mark.parametrize(("successes", "safe"), [(2, False), (3, True)])
def test_three_successes_with_mine_tools_lift_it_from_outside(successes, safe):
    field = open_fire(mined(SAPPER, rules=[SURE]), 6, rounds=successes)
    field.restart()
    assert (field.west.events("hit"), field.east.log) == ([], [])

    assert (drive(field, at(440)).west.events("hit") == []) == safe


def test_tools_are_only_for_minefields_and_bullets_are_not():
    field = mined(SAPPER)

    assert refusal(field.west, attack(field, 450)) == "no_target"
    assert refusal(field.west, fire(field.own, mines(field), mount=1)) == "wrong_munition"


@pytest.mark.parametrize("gun", [unit("howitzer", 1500, Y), battery("rapid", 1400)])
def test_shells_and_missiles_clear_it(gun):
    field = mined(made(TRUCK, 350), gun, rules=[SURE, PLACED])
    field.west.order(fire(field.west.units[2], mines(field), rounds=6, danger_close=True))
    field.play(24)

    assert drive(field, at(450)).west.events("hit") == []
