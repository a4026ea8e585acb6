import pytest

from counterfire.orders import fire, posture
from support.battles import unit
from support.skirmishes import DENTS, PLACED, battery, dummy, forecast, hulk, open_fire, skirmish
from support.vehicles import Y, built, conditions, quarry


def dice_on_each(*east, munition, target=None):
    """The mean damage to each of East's units in D, at four d10 to a D."""
    points = [0] * len(east)
    for seed in range(40):
        field = skirmish([battery()], east, [PLACED, DENTS], seed=seed)
        for hit in open_fire(field, target=target, munition=munition).east.events("hit"):
            points[hit.unit - 1] += hit.structure
    return [total / 40 / 22 for total in points]


@pytest.mark.parametrize(("munition", "dice"), [("concussion", 7), ("torpedo", 9)])
def test_a_plain_warhead_hurts_only_what_it_hits(munition, dice):
    assert forecast(skirmish([battery()], [hulk(400)]), munition=munition)["damage"] == f"{dice}D"
    assert dice_on_each(hulk(400), hulk(401), munition=munition) == pytest.approx(
        [dice, 0], abs=0.4
    )


def test_a_blast_loses_a_die_for_each_increment():
    row = [hulk(400 + metres) for metres in (0, 9, 10, 25, 39, 40)]

    assert dice_on_each(*row, munition="cluster", target=400) == pytest.approx(
        [4, 4, 3, 2, 1, 0], abs=0.3
    )


def test_a_multiple_warhead_is_three_hits():
    field = open_fire(skirmish([battery()], [hulk(400)], [PLACED, DENTS]), munition="multiple")

    assert len(field.east.events("hit")) == 3


@pytest.mark.parametrize(
    ("kind", "shorted"), [("radar", True), ("laser-car", False), ("spotter", False)]
)
def test_an_ion_warhead_shorts_electronics_that_are_not_insulated_and_hurts_nobody(kind, shorted):
    field = open_fire(skirmish([battery()], [unit(kind, 400, Y)], [PLACED]), munition="ion")

    assert ("shorted" in conditions(field.foe)) == shorted
    assert field.east.events("hit") == [] and not field.foe.radar


def test_a_screen_meets_a_missile_as_four_d10_a_die():
    field = skirmish([battery()], [built("groundcar", 400, screens=["inertia"])], [PLACED])

    (screened,) = open_fire(field).east.events("screened")

    assert (screened.dice, screened.power) == (14, 14)


def test_lying_down_takes_three_quarters_off_a_blast():
    def lost(name):
        field = skirmish([battery()], [dummy(405, stamina=900, reaction=0)], [PLACED])
        field.east.order(posture(field.foe, name))
        return open_fire(field, target=400, munition="cluster").east.events("hit")[0].stamina

    assert lost("prone") == lost("standing") // 4 > 0


def test_two_batteries_can_destroy_each_other():
    field = skirmish([battery()], [battery(x=1800)], [PLACED])

    for side in field.sides:
        side.order(fire(side.units[1], quarry(side), munition="torpedo"))
    field.play(3)

    assert [side.turns_of("lost") for side in field.sides] == [[2], [2]]
