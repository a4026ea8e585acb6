import pytest

from counterfire.orders import fire, move
from support.battles import merged
from support.infantry import carried, platform, soldier
from support.skirmishes import UNERRING, dummy, hulk, made, open_fire, rifleman, skirmish
from support.vehicles import Y, at

BLIND = {"sensors": {"optics": 0}}
SNIPER = rifleman("sniper-rifle", silencing="gas")
PLINKER = rifleman("light-pistol", crew={"firearms": 1})  # each hit fills one box


def raid(shooter, *east, **scenario):
    return skirmish([shooter], east, [UNERRING], **scenario)


def sentry(x=130, y=Y, **crew):
    return dummy(x, y, eyes=False, **({"body": 0, "stamina": 100} | crew))


def found(field):
    return [(turn, event.how) for turn, event in field.east.log if event.kind == "silent"]


@pytest.mark.parametrize(("eyes", "stamina"), [(True, 10), (False, 30)])
def test_an_unaware_target_resists_with_half_its_body(eyes, stamina):
    # Each die of Body succeeds: against one success, six take two levels off, and three one.
    shooter = rifleman("shotgun", crew={"firearms": 1})
    field = raid(shooter, dummy(130, eyes=eyes, stamina=100, body=6, vest=7))

    assert [hit.stamina for hit in open_fire(field, 2).east.events("hit")] == [stamina]


def test_it_reports_the_attack_only_after_the_next_turn():
    field = open_fire(raid(PLINKER, sentry()))
    assert (field.east.log, field.foe.stamina) == ([], 100)

    field.play()

    assert (field.east.turns_of("hit"), field.foe.stamina) == ([2], 90)


def test_if_it_dies_on_that_next_turn_it_never_does():
    shooter = rifleman("shotgun", crew={"firearms": 1})
    field = open_fire(open_fire(raid(shooter, sentry())), 5)

    assert field.west.contacts[0].wrecked
    assert (field.east.log, field.foe.stamina) == ([], 100)


def test_a_side_that_has_had_a_report_is_on_guard_for_twenty_turns():
    def delay(wait):
        field = open_fire(raid(PLINKER, sentry()), 2 + wait)
        fired = field.turn + 1
        return open_fire(field, 2).east.turns_of("hit")[1] - fired

    assert (delay(19), delay(20)) == (0, 1)


def test_a_shot_that_is_heard_puts_the_side_on_guard():
    listener = made(soldier(perception=30) | {"sensors": {"optics": 0, "hearing": 15}}, 900)
    field = open_fire(raid(PLINKER, sentry(), listener), target=90)

    assert open_fire(field).east.turns_of("hit") == [2]


def test_the_dead_go_through_their_plans_until_a_radio_check_even_over_a_restart():
    field = raid(SNIPER, sentry())
    field.east.order(move(field.foe, at(1900)))
    open_fire(field, 5).restart()
    field.play(14)
    assert (field.east.log, field.foe.x) == ([], at(130 + 19 * 30)[0])

    field.play()

    assert (found(field), field.east.turns_of("lost")) == ([(20, "check")], [20])


@pytest.mark.parametrize(("metres", "how"), [(60, ["remains"]), (61, [])])
def test_a_friend_who_comes_by_finds_the_body_as_it_would_a_prone_soldier(metres, how):
    field = open_fire(raid(SNIPER, sentry(), dummy(500), light="night"))
    assert found(field) == []

    field.west.order(move(field.own, at(0)))
    field.east.order(move(field.east.units[2], at(130 + metres)))
    field.play(15)

    assert [way for _, way in found(field)] == how


def test_a_dead_soldier_that_is_told_to_fire_does_not_answer():
    guard = made(soldier(carried("smg"), body=0) | BLIND, 130)
    field = open_fire(raid(SNIPER, guard))

    field.east.order(fire(field.foe, at(140)))
    field.play()

    assert (found(field), field.east.events("shot")) == ([(2, "answer")], [])


def test_the_end_of_the_battle_brings_the_news():
    field = open_fire(raid(SNIPER, sentry(), turn_limit=3), 3)

    assert found(field) == [(3, "end")]


def test_a_side_whose_vital_units_are_all_dead_loses_whether_it_knows_or_not():
    field = open_fire(raid(SNIPER, sentry() | {"vital": True}))

    assert field.result == (0, "destruction")


def test_a_dead_sentry_sees_nothing():
    field = raid(
        rifleman("sniper-rifle", silencing="gas", x=100), dummy(400, body=0), light="night"
    )
    field.west.knowledge.unit(1).optics = 400
    field.west.knowledge.eyes_changed = True
    field.west.order(move(field.own, at(101)))
    field.play()
    open_fire(field)

    field.west.order(move(field.own, at(390)))
    field.play(12)

    assert field.east.contacts == []


def truck(**changes):
    return made(merged(platform(), {"crew": {"body": 0}} | changes) | BLIND, 130)


def test_the_crew_of_a_halted_open_vehicle_can_be_surprised():
    field = open_fire(raid(SNIPER, truck()), 3)

    assert field.west.contacts[0].wrecked and field.east.log == []


@pytest.mark.parametrize("case", ["driving", "closed", "firing"])
def test_nobody_is_surprised_while_driving_firing_or_under_armour(case):
    guard = made(soldier(carried("smg")) | BLIND, 130)
    closed = hulk(130)
    closed["spec"] |= BLIND
    field = raid(SNIPER, {"driving": truck(), "closed": closed, "firing": guard}[case])
    if case == "driving":
        field.east.order(move(field.foe, at(150)))
    if case == "firing":
        field.east.order(fire(field.foe, at(140)))

    assert open_fire(field).east.turns_of("hit") == [1]
