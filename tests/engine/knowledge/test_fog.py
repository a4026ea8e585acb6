import pytest

from counterfire.orders import deploy, fire, move
from counterfire_engine.content.library import builtin_catalogue
from counterfire_engine.knowledge.briefing import briefing
from counterfire_engine.knowledge.frames import snapshot
from counterfire_protocol.codec import pack
from support.battles import SURE, Field, m, unit

FAR = unit("spotter", 19_000, 7000)


def test_no_enemy_name_is_sent_and_a_type_only_once_it_is_identified():
    catalogue = SURE | {"units": {"zebra": builtin_catalogue()["units"]["howitzer"]}}
    west = [unit("radar", 1000, 1000), unit("scout-car", 1000, 2000), unit("spotter", 1000, 3000)]
    east = [unit("zebra", 5000, 2000, callsign="Quagga"), FAR | {"callsign": "Okapi"}]
    field = Field(west, east, catalogue=catalogue)
    field.east.order(fire(field.east.units[1], m(1000, 3000), rounds=2))

    def told():
        return pack([field.west.frames, snapshot(field.west.knowledge)])

    field.play(8)
    assert {"found", "track", "heard", "hit", "lost"} <= {e.kind for _, e in field.west.log}
    assert b"zebra" not in told()

    field.west.order(move(field.west.units[2], m(4500, 2000)))
    field.play(30)
    assert b"zebra" in told()
    for name in (b"Quagga", b"Okapi"):
        assert name not in told() + pack(briefing(field.setup))
        assert name in pack(field.east.frames)


@pytest.mark.parametrize("deploying", [True, False])
def test_an_empty_spot_and_a_secretly_occupied_one_answer_alike(deploying):
    def answers(east):
        west = [unit("howitzer", 1000, 1000), unit("scout-car", 1000, 1000)]
        field = Field(west, east, deploying=deploying)
        gun, car = field.west.units.values()
        spot = m(6000, 1000)
        orders = [
            fire(gun, spot),
            {"kind": "fire", "unit": gun.id, "contact": 1},
            move(car, m(9000, 1000)),
            move(car, spot),
            deploy(car, spot),
        ]
        previews = [field.west.preview(order) for order in orders]
        return pack([previews, field.west.try_orders(*orders), snapshot(field.west.knowledge)])

    assert answers([FAR]) == answers([unit("howitzer", 6000, 1000), FAR])


def test_an_unseen_enemy_in_an_objective_does_not_show_in_the_score():
    def frames(east):
        hill = {"name": "Hill", "at": [5000, 1000], "radius": 900}
        field = Field([unit("spotter", 4200, 1000)], east, objectives=[hill])
        field.play(5)
        assert field.west.view.score == 5
        return field.west.frames

    assert frames([FAR]) == frames([unit("spotter", 5800, 1000)])


def test_a_fight_between_two_sides_is_unknown_to_a_distant_third_even_after_its_defeat():
    def frames(fighting):
        west, east = [unit("gun-car", 1000, 1000)], [unit("scout-car", 2000, 1000), FAR]
        field = Field(west, east, [unit("spotter", 12_000, 1000)], catalogue=SURE)
        field.battle.resign(2)
        if fighting:
            field.west.order(fire(field.west.units[1], m(2000, 1000)))
        field.play(10)
        assert bool(field.east.events("lost")) == fighting
        return field.sides[2].frames

    assert frames(fighting=True) == frames(fighting=False)


def test_no_frame_tells_of_what_the_enemy_does_unsensed():
    def frames(*busy):
        field = Field([unit("spotter", 1000, 1000)], [FAR, *busy], atmosphere="vacuum")
        if busy:
            _, gun, drone, victim = field.east.units.values()
            field.east.order(
                fire(gun, (victim.x, victim.y), munition="smoke"),
                fire(gun, (victim.x, victim.y), rounds=4, danger_close=True, then=True),
                move(drone, m(12_000, 1000)),
            )
        field.play(30)
        told = {event.kind for _, event in field.east.log}
        assert not busy or told >= {"shot", "roll", "hit", "lost", "reinforced", "reacted"}
        return field.west.frames

    assert frames() == frames(
        unit("howitzer", 15_000, 1000, stock={"smoke": 1}, reactions=["displace"]),
        unit("drone", 15_000, 2000),
        unit("spotter", 17_000, 1000, replaced_after=2),
    )


def test_a_round_at_a_contact_goes_to_the_estimate_and_not_to_the_unit():
    west = [unit("howitzer", 1000, 1000), unit("radar", 1000, 1000)]
    field = Field(west, [unit("scout-car", 5500, 1000), FAR], catalogue=SURE)
    (blip,) = field.west.contacts
    estimate = blip.x, blip.y

    field.west.order(fire(field.west.units[1], blip))
    field.play()

    assert [shell[3:5] for shell in field.shells] == [estimate] != [m(5500, 1000)]
