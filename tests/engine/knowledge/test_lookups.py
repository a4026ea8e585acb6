from support.battles import Field, m, unit


def test_each_of_many_units_and_contacts_is_found_by_its_id_and_no_other():
    crowd = [unit("spotter", 1000 + n, 1000) for n in range(100)]
    field = Field(crowd, [unit("spotter", 1000 + n, 1020) for n in range(100)], max_units=100)
    side = field.west.knowledge
    assert side.unit(60).x == m(1059)

    del side.units[10:70:3]
    side.set_contacts(side.contacts[1::2])

    assert len(side.contacts) == 50
    for things, find in ((side.units, side.unit), (side.contacts, side.contact)):
        known = {thing.id: thing for thing in things}
        assert all(find(number) is known.get(number) for number in [*range(103), 2**40])
