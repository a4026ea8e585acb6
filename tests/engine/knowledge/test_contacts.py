import dataclasses

import pytest

from counterfire.orders import fire, move, radar
from support.battles import SURE, Field, m, unit

FAR = unit("spotter", 19_000, 7000)


def lost_blip(**scenario):
    """West's radar has a car on turn 0, and is then switched off."""
    west = [unit("radar", 1000, 1000), unit("howitzer", 1000, 1000)]
    field = Field(west, [unit("scout-car", 5500, 1000), FAR], **scenario)
    field.west.order(radar(field.west.units[1], on=False))
    field.play()
    return field


def test_a_ghost_stays_where_it_was_last_sensed():
    field = lost_blip()
    ghost = dataclasses.replace(field.west.contacts[0])

    field.east.order(move(field.east.units[1], m(7000, 3000)))
    field.play(30)

    assert ghost.last_turn == 0
    assert field.west.contacts == list(field.west.fresh_view().contacts.values()) == [ghost]


def test_a_ghost_outlives_a_unit_that_dies_unseen():
    field = lost_blip(catalogue=SURE)
    ghost = dataclasses.replace(field.west.contacts[0])

    field.west.order(fire(field.west.units[2], m(5500, 1000)))
    field.play(5)

    assert field.east.turns_of("lost") == [2]
    assert field.west.contacts == [ghost]
    assert "blind fire" in field.west.modifiers(fire(field.west.units[2], ghost))


def test_a_ghost_is_forgotten_after_sixty_turns_and_a_mission_at_it_ends():
    field = lost_blip()
    field.play(57)
    field.west.order(fire(field.west.units[2], field.west.contacts[0], rounds=2))

    field.play()
    assert len(field.west.contacts) == 1

    field.play()
    assert field.west.contacts == []

    field.play(3)
    assert [aborted.code for aborted in field.west.events("aborted")] == ["unknown_contact"]


@pytest.mark.parametrize(("lost_for", "ids"), [(9, {1: None}), (10, {1: 0, 2: None})])
def test_a_track_lost_for_ten_turns_comes_back_as_a_new_contact(lost_for, ids):
    field = lost_blip()
    field.play(lost_for - 1)

    field.west.order(radar(field.west.units[1], on=True))
    field.play()

    assert {contact.id: contact.last_turn for contact in field.west.contacts} == ids


def test_a_contact_improves_under_one_id_and_keeps_its_identity():
    field = Field([unit("radar", 1000, 1000)], [unit("scout-car", 4500, 1000)])
    car = field.east.units[1]
    field.east.order(move(car, m(2000, 1000)), move(car, m(4500, 1000), then=True))

    stages = []
    for _ in range(42):
        (contact,) = field.west.contacts
        if (contact.quality, contact.type) not in stages:
            stages.append((contact.quality, contact.type))
        field.play()

    assert stages == [
        ("blip", None),
        ("seen", None),
        ("identified", "scout-car"),
        ("blip", "scout-car"),
    ]


@pytest.mark.parametrize("roster", [(1000, 2000, 3000), (3000, 1000, 2000)])
def test_contacts_are_numbered_by_place_without_gaps_whatever_the_roster(roster):
    east = [line for y in roster for line in (FAR, unit("scout-car", 2000, y))]

    field = Field([unit("spotter", 1000, 2000)], east)

    numbered = [(contact.id, round(contact.y / m(1000))) for contact in field.west.contacts]
    assert numbered == [(1, 1), (2, 2), (3, 3)]
