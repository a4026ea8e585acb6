import pytest

from counterfire.orders import face, switch
from support.battles import Field, m, unit


@pytest.mark.parametrize(("towards", "seen"), [((2000, 1000), True), ((1000, 2000), False)])
def test_a_night_sight_shows_less_to_the_side_while_the_sights_are_up(towards, seen):
    field = Field([unit("sniper", 1000, 1000)], [unit("spotter", 1700, 1000)], light="night")
    own = field.west.units[1]
    field.west.order(switch(own, "infrared", on=True))
    field.play()
    (contact,) = field.west.contacts

    field.west.order(switch(own, "sights", on=True), face(own, m(*towards)))
    field.play()

    assert (contact.last_turn is None) == seen
