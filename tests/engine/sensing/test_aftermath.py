from counterfire.orders import fire, move
from support.battles import SURE, Field, m, unit

GUN = unit("howitzer", 1000, 1000)
EAST = [unit("scout-car", 9000, 1000), unit("spotter", 19_000, 7000)]


def scars(side):
    return [(scar.what, scar.x, scar.y) for scar in side.view.scars]


def strike(*west, east=EAST):
    field = Field([GUN, *west], east, catalogue=SURE)
    field.west.order(fire(field.west.units[1], m(9000, 1000)))
    field.play(2)
    return field


def test_a_watched_kill_shows_the_burst_the_crater_and_the_wreck():
    field = strike(unit("spotter", 9000, 3000))

    assert field.west.events("impact") == [("impact", *m(9000, 1000), 1)]
    assert field.west.turns_of("wrecked") == [2]
    assert field.west.contacts[0].wrecked
    assert scars(field.west) == [("crater", *m(9000, 1000)), ("wreck", *m(9000, 1000))]


def test_an_unwatched_kill_reads_exactly_like_a_round_into_empty_ground():
    kill, miss = strike(), strike(east=EAST[1:])
    for field in (kill, miss):
        field.play(20)

    assert kill.east.turns_of("lost") == [2]
    assert kill.west.frames == miss.west.frames
    assert scars(kill.west) == []


def test_a_burst_can_be_seen_from_too_far_to_see_what_it_did():
    field = strike(unit("spotter", 9000, 5500))

    assert scars(field.west) == [("crater", *m(9000, 1000))]
    assert field.west.contacts == []


def test_an_enemy_burst_does_not_name_its_gun():
    field = strike(east=[unit("spotter", 9000, 2000)])

    assert field.east.events("impact") == [("impact", *m(9000, 1000), None)]


def test_a_wreck_is_found_by_going_to_look():
    field = strike(unit("scout-car", 9000, 6500))

    field.west.order(move(field.west.units[2], m(9000, 2500)))
    field.play(20)
    assert scars(field.west) == []

    field.play(15)
    assert scars(field.west) == [("wreck", *m(9000, 1000))]


def test_a_wreck_found_later_does_not_tell_its_age():
    def found(died_on):
        west = [unit("howitzer", 1000, 1000), unit("scout-car", 9000, 6500)]
        field = Field(
            west, [unit("spotter", 9000, 1000), unit("spotter", 19_000, 1000)], catalogue=SURE
        )
        field.play(died_on)
        field.west.order(fire(field.west.units[1], m(9000, 1000)))
        field.play(10 - died_on)
        field.west.order(move(field.west.units[2], m(9000, 2500)))
        field.play(100)
        field.restart()
        assert field.west.view.scars == field.west.fresh_view().scars
        return field.west.view.scars

    assert found(0) == found(5) != []


def test_a_crater_fades():
    field = strike(unit("spotter", 9000, 5500))

    field.play(field.setup.rules.scars["crater"].turns - 1)
    assert len(scars(field.west)) == 1

    field.play()
    assert field.west.view.scars == field.west.fresh_view().scars == []
