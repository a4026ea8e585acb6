"""Ways in which a careful client could work out more than it has sensed."""

import pytest

from counterfire.orders import carry, drop, fire, move, project, screen
from counterfire_engine.world.unit import BURNING
from support.battles import FINE, SURE, WILD, Field, m, unit

FAR = unit("spotter", 19_000, 7000)
HARMLESS = {"weapons": {"vehicle-mg": {"damage": "0d10", "table_dice": 1}}}
ALWAYS_FOOLS = {"gear": {"illusion_chance": 100}}


@pytest.mark.parametrize("beside", [-1, 1])
def test_the_order_of_impacts_does_not_say_where_a_struck_unit_really_is(beside):
    """A marker round just north or south of the truth would halve the error with each turn."""
    west = [unit("escort", 1000, 1000), unit("escort", 1000, 1400)]
    field = Field(west, [unit("explorer", 1800, 1000), FAR], catalogue=SURE | HARMLESS)
    gun, marker = field.west.units.values()

    field.west.order(
        fire(gun, field.west.contacts[0], direct=True),
        fire(marker, m(1500, 1000 + beside / 10), direct=True),
    )
    field.play()

    told = [(impact.y, impact.x) for impact in field.west.events("impact")]
    assert len(told) == 2
    assert told == sorted(told)


def test_a_near_miss_on_an_aircraft_is_not_shifted_by_the_contacts_error():
    """Scatter falls on rings, so the centre of a few shifted bursts would be the error itself."""
    catalogue = WILD | {"anti_air": {"near_miss": 200}}
    field = Field(
        [unit("gun-car", 1000, 1000)], [unit("jetcopter", 1900, 1000), FAR], catalogue=catalogue
    )

    field.west.order(fire(field.west.units[1], field.west.contacts[0], direct=True))
    field.play()

    (impact,) = field.west.events("impact")
    assert field.east.events("hit")
    assert (impact.x, impact.y) == field.shells[0][3:5]


def test_the_order_of_cleared_mines_says_nothing_of_the_enemys_roster():
    def cleared(lanes):
        west = [unit("escort", 1025, y) for y in (325, 525)]
        east = [unit("explorer", 1225, y) for y in lanes]
        catalogue = {"gunnery": {"mine_chance": 100}, "weapons": {"minedropper": {"mines": 1}}}
        field = Field(west, east, chart=FINE, catalogue=catalogue)
        field.west.order(*(drop(layer, "mines") for layer in field.west.units.values()))
        field.east.order(*(move(car, (m(700), car.y)) for car in field.east.units.values()))
        field.play(6)
        assert len(set(field.west.turns_of("cleared"))) == 1
        return field.west.events("cleared")

    assert len(cleared([325, 525])) == 2
    assert cleared([325, 525]) == cleared([525, 325])


def test_a_passenger_who_dies_aboard_leaves_nothing_to_be_seen():
    east = [unit("ground-transport", 2000, 1000), unit("spotter", 2000, 1000)]
    field = Field([unit("spotter", 1000, 1000)], east)
    field.east.order(carry(*field.east.units.values()))
    rider = field.east.knowledge.units[1]
    rider.stamina = 1
    rider.afflict(BURNING, 9)

    field.play(6)

    assert field.east.events("lost")
    assert not field.west.view.scars


def test_an_enemy_missiles_height_does_not_measure_its_flight():
    """It climbs or dives evenly towards its target, so an exact height would be a rangefinder."""

    def heights(x):
        west = [unit("explorer", 1000, 1000)]
        field = Field(west, [unit("raider", x, 1000)])
        field.east.order(fire(field.east.units[1], field.east.contacts[0], direct=True))
        field.play(2)
        return [sighting.z for sighting in field.west.events("missile")][:1]

    assert heights(2500) == heights(2800) != []


@pytest.mark.parametrize("x", [1700, 2100, 3000])
def test_a_disguise_is_seen_and_identified_at_the_ranges_of_what_it_shows(x):
    def known(kind):
        field = Field(
            [unit("infantry", 1000, 1000)],
            [unit(kind, x, 1000)],
            catalogue=ALWAYS_FOOLS,
            deploying=True,
        )
        if kind == "phantom":
            field.east.order(screen(field.east.units[1], on=True, image="groundcycle"))
        field.play(3)
        return field.west.frames

    assert known("phantom") == known("groundcycle")


def test_a_roll_does_not_show_the_gun_shield_under_a_disguise():
    design = {"name": "Mimic", "chassis": "medium-carriage", "screens": ["holo"]}
    designs = {"designs": {"mimic": design | {"images": ["groundcar"]}}}

    def rolls(kind):
        catalogue = ALWAYS_FOOLS | HARMLESS | designs
        field = Field([unit("escort", 1000, 1000)], [unit(kind, 1500, 1000)], catalogue=catalogue)
        field.west.order(fire(field.west.units[1], field.west.contacts[0], direct=True))
        field.play()
        return field.west.events("roll")

    assert rolls("mimic") == rolls("groundcar") != []
    assert rolls("medium-carriage") != rolls("groundcar")


def decoyed(**catalogue):
    """West's escort, and a camouflaged phantom that throws a car 20 m to its north."""
    catalogue |= ALWAYS_FOOLS
    east = [unit("phantom", 1500, 1000)]
    field = Field([unit("escort", 1000, 1020)], east, catalogue=catalogue, deploying=True)
    field.east.order(project(field.east.units[1], "groundcar", m(1500, 2000)))
    field.play()
    assert [contact.type for contact in field.west.contacts] == ["groundcar"]
    return field


def test_a_round_fired_through_a_decoy_is_seen_to_strike_it():
    field = decoyed(**SURE)
    (decoy,) = field.west.contacts
    assert abs(decoy.y - m(1020)) > m(3), "the gunner would refuse to fire through the contact"

    field.west.order(fire(field.west.units[1], m(1700, 1020), direct=True))
    field.play()

    (impact,) = field.west.events("impact")
    assert (impact.x, impact.y) == (decoy.x, decoy.y)


def test_the_engine_of_a_hidden_projector_is_taken_for_its_decoys():
    """A vehicle in sight is never reported by ear, so an engine beside one would be a tell."""
    field = decoyed()

    field.east.order(move(field.east.units[1], m(1500, 1600)))
    field.play(3)
    assert not field.west.heard("engine")

    field.east.order(project(field.east.units[1], None))
    field.play(2)
    assert field.west.heard("engine")


def test_a_seeker_that_has_lost_its_target_is_drawn_by_a_decoy():
    east = [unit("groundcar", 2600, 1200), unit("phantom", 2600, 1000)]
    catalogue = ALWAYS_FOOLS | SURE
    field = Field([unit("raider", 1000, 1000)], east, catalogue=catalogue, deploying=True)
    field.east.order(project(field.east.units[2], "groundcar", m(2600, 2000)))
    field.play()
    car = max(field.west.contacts, key=lambda contact: contact.y)
    field.west.order(fire(field.west.units[1], car, direct=True))
    field.play(2)
    assert field.west.events("launched")

    field.east.knowledge.units[0].put(field.setup.terrain, *m(9000, 1000))
    field.west.knowledge.eyes_changed = True
    field.play(5)

    assert [shell[3:5] for shell in field.shells] == [m(2600, 1020)]
