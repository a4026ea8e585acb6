"""A unit that was killed unawares tells its side nothing, and does nothing for it."""

import ast
from pathlib import Path

import pytest

import counterfire_engine
import counterfire_server
from counterfire.orders import carry, drop, fire, move
from counterfire_engine.knowledge.frames import snapshot
from support.battles import FINE, SURE, Field, m, ridge, unit
from support.infantry import soldier
from support.unawares import harm_unawares

FAR = unit("spotter", 19_000, 7000)
HILL = {"name": "Hill", "at": [5000, 1000], "radius": 200}


def kill(field, number):
    harm_unawares(field.battle, field.west.knowledge.unit(number))


def silences(side):
    return [(event.unit, event.how) for event in side.events("silent")]


@pytest.mark.interpreted
def test_only_code_that_holds_the_truth_asks_whether_a_unit_is_hushed():
    """The flag is on an object that a side's own code has, so no import rule can guard it."""
    askers = set()
    for package in (counterfire_engine, counterfire_server):
        root = Path(package.__file__).parent
        for path in root.rglob("*.py"):
            nodes = list(ast.walk(ast.parse(path.read_text())))
            if any("hushed" in (getattr(n, "attr", ""), getattr(n, "value", "")) for n in nodes):
                imported = {n.module for n in nodes if isinstance(n, ast.ImportFrom)}
                if "counterfire_engine.world.truth" not in imported:
                    askers.add(path.relative_to(root).as_posix())

    assert askers == {"world/truth.py", "world/unit.py"}
    source = (Path(counterfire_engine.__file__).parent / "world/unit.py").read_text()
    assert source.count("hushed") == 1


def shelled(dead, aim_at):
    west = [unit("howitzer", 1000, 1000), unit("spotter", 9000, 1000), unit("spotter", 9000, 7000)]
    field = Field(west, [FAR])
    if dead:
        kill(field, 2)
    order = fire(field.west.units[1], m(*aim_at), danger_close=True)
    forecast = field.west.preview(order)
    field.west.order(order)
    field.play(2)
    (shot,) = field.west.events("shot")
    return forecast, shot.chance, silences(field.west)


def test_a_dead_spotter_guides_no_shell_and_is_missed_when_the_gun_calls_it():
    forecast, chance, _ = shelled(False, (9500, 1000))

    assert chance > 5
    assert shelled(True, (9500, 1000)) == (forecast, 5, [(2, "answer")])


def test_a_gun_does_not_call_a_spotter_that_it_has_no_need_of():
    assert shelled(True, (9500, 7000)) == shelled(False, (9500, 7000))


def test_a_dead_radar_crew_lays_no_gun():
    def answered(dead):
        west = [unit("howitzer", 1000, 1000), unit("radar", 1000, 5000)]
        field = Field(west, [unit("howitzer", 11_000, 1000)])
        field.east.order(fire(field.east.units[1], m(5000, 7000)))
        field.play(2)
        if dead:
            kill(field, 2)
        field.west.order(fire(field.west.units[1], field.west.contacts[0]))
        field.play(2)
        return field.west.events("shot")[0].chance, silences(field.west)

    assert answered(False)[0] > 5
    assert answered(True) == (5, [(2, "answer")])


def test_a_dead_gunner_steers_no_missile():
    west = [unit("raider", 1000, 1000), unit("spotter", 2400, 2600)]
    field = Field(west, [unit("groundcar", 2600, 1000), FAR])
    field.west.order(fire(field.west.units[1], field.west.contacts[0], direct=True))
    field.play(2)
    assert field.west.events("launched")

    kill(field, 1)
    field.play()

    assert silences(field.west) == [(1, "answer")]


def test_a_dead_driver_takes_nobody_anywhere():
    field = Field([unit("ground-transport", 1000, 1000), unit("spotter", 1000, 1000)], [FAR])
    truck, rider = field.west.units.values()
    kill(field, 1)
    field.play()

    field.west.order(carry(truck, rider), move(truck, m(3000, 1000)))
    field.play()

    assert list(field.west.units) == [2]
    assert (rider.x, rider.y, rider.towed_by) == (*m(1000, 1000), None)


@pytest.mark.parametrize("stamina", [1, None])
def test_a_passenger_with_an_unreported_wound_is_lost_once_with_its_carrier(stamina):
    west = [unit("ground-transport", 1000, 1000), unit("spotter", 1000, 1000), FAR]
    field = Field(west, [unit("howitzer", 1500, 1000)], catalogue=SURE)
    truck, rider = field.west.knowledge.units[:2]
    truck.structure = 1
    rider.stamina = 2
    harm_unawares(field.battle, rider, stamina)
    field.play(0 if stamina else 1)

    field.west.order(carry(field.west.units[1], field.west.units[2]))
    field.east.order(fire(field.east.units[1], m(1000, 1000), direct=True))
    field.play(3)

    assert sorted(event.unit for event in field.west.events("lost")) == [1, 2]


def test_a_dead_sentry_does_not_see_a_mine_go_off_even_after_a_restart():
    west = [unit("escort", 1025, 525), unit("spotter", 100, 100)]
    catalogue = {"gunnery": {"mine_chance": 100}, "weapons": {"minedropper": {"mines": 1}}}
    chart = FINE | {"ridges": [ridge(500, radius=150)]}
    field = Field(west, [unit("explorer", 1425, 525)], chart=chart, catalogue=catalogue)
    field.west.order(drop(field.west.units[1], "mines"))
    field.play()
    kill(field, 1)
    field.east.order(move(field.east.units[1], m(900, 525)))

    for _ in range(10):
        field.restart()
        field.play()

    assert field.east.events("hit")
    assert not field.west.events("cleared")


def holding(**scenario):
    west = [unit("spotter", 5000, 1000), unit("spotter", 1000, 7000)]
    field = Field(west, [FAR], objectives=[HILL], **scenario)
    field.play(2)
    kill(field, 1)
    return field


def test_the_dead_seem_to_score_but_win_no_match():
    field = holding(points_to_win=8)

    field.play(5)
    assert (field.west.view.score, silences(field.west)) == (7, [])

    field.restart()
    field.play()
    assert field.result is None
    assert (field.west.view.score, silences(field.west)) == (2, [(1, "answer")])


def test_what_the_dead_scored_is_struck_off_at_the_turn_limit():
    field = holding(turn_limit=25)

    field.play(25)

    assert silences(field.west) == [(1, "check")]
    assert field.west.view.score == 2


def test_a_side_that_is_out_of_the_match_learns_nothing_of_its_minefields():
    west = [unit("spotter", 1000, 1000), unit("pressure-mines", 9000, 1000)]
    field = Field(west, [FAR], [unit("spotter", 19_000, 1000)])
    kill(field, 2)
    kill(field, 1)

    field.play(3)

    assert field.west.view.defeated
    assert list(field.west.units) == [2]


def test_a_sound_waits_for_a_sentry_whether_or_not_it_lives():
    """Or reinforcements would hear it in one case, and not in the other."""

    def heard(dead):
        late = unit("spotter", 7000, 1000, arrives_turn=4)
        west = [unit("spotter", 1000, 4000), unit("sentinel", 15_000, 1000), late]
        deaf = {"sensors": {"optics": 0, "hearing": 0}}
        sentinel = soldier() | deaf
        catalogue = {"units": {"sentinel": sentinel}}
        field = Field(west, [unit("howitzer", 1000, 1000)], catalogue=catalogue, light="night")
        if dead:
            kill(field, 2)
        field.east.order(fire(field.east.units[1], m(1000, 7900)))
        field.play(6)
        return field.west.heard("artillery")

    assert len(heard(False)) == 2
    assert heard(True) == heard(False)


@pytest.mark.parametrize(("stamina", "turns"), [(None, 19), (5, 0)])
def test_until_it_is_missed_a_sentry_answers_every_question_as_if_unhurt(stamina, turns):
    def told(harmed):
        field = Field([unit("infantry", 1000, 1000), unit("spotter", 9000, 7000)], [FAR])
        own = field.west.units[1]
        if harmed:
            harm_unawares(field.battle, field.west.knowledge.unit(1), stamina)
        orders = [fire(own, m(1900, 1000)), move(own, m(1500, 1000))]
        answers = [field.west.preview(order) for order in orders]
        answers += [field.west.look(own, m(1900, 1000)), field.west.try_orders(orders[1])]
        field.play(turns)
        field.restart()
        return answers, field.west.frames, snapshot(field.west.knowledge), field

    (*harmed, field), (*unhurt, _) = told(True), told(False)

    assert harmed == unhurt
    field.play()
    assert field.west.events("hit" if stamina else "silent")
