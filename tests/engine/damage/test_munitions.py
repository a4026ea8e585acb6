import pytest

from counterfire.orders import cover, fire, move, radar
from counterfire_engine.content.library import builtin_catalogue
from support.battles import SURE, Field, m, share, unit

FAR = unit("spotter", 19_000, 7000)
STOCK = {
    name: 3
    for name in builtin_catalogue()["weapons"]["howitzer"]["munitions"]
    if name != "standard"
}
HARDY = {"units": {"spotter": {"crew": {"stamina": 5000, "reaction": 0}}}}
# Every round lands on the aim point, and no hit is automatic.
AIMED = {
    "percentile": {"always_hits": 0, "always_misses": 101},
    "artillery": {"scatter_roll": "0d10"},
}


def shelled(munition, *targets, prone=False, catalogue=SURE, **scenario):
    """One howitzer round has just landed at 5000, 1000."""
    west = [unit("howitzer", 1000, 1000, stock=STOCK)]
    field = Field(west, [*targets, FAR], catalogue=HARDY | catalogue, **scenario)
    if prone:
        field.east.order(*[cover(own) for own in field.east.units.values()])
    again(field, munition)
    return field


def again(field, munition):
    field.west.order(fire(field.west.units[1], m(5000, 1000), munition=munition))
    field.play()


def at(kind="spotter", metres=0, **force):
    return unit(kind, 5000 + metres, 1000, **force)


def wounds(field):
    return [hit.stamina for hit in field.east.events("hit")]


def conditions(own):
    return {condition.name: condition.until for condition in own.conditions}


def test_lying_prone_cuts_blast_and_stun_by_three_quarters():
    standing, prone = (
        shelled("standard", at(), prone=p, catalogue=AIMED).east.events("hit")[0]
        for p in (False, True)
    )

    assert (prone.stamina, prone.stunned) == (standing.stamina // 4, standing.stunned // 4)


def test_lying_prone_is_no_help_against_an_automatic_hit():
    assert wounds(shelled("standard", at(), prone=True)) == wounds(shelled("standard", at())) != []


@pytest.mark.parametrize("munition", ["standard", "electrical", "incendiary"])
def test_nothing_reaches_the_prone_in_the_secondary_area(munition):
    assert wounds(shelled(munition, at(metres=30))) != []
    assert wounds(shelled(munition, at(metres=30), prone=True)) == []


@pytest.mark.parametrize("munition", ["electrical", "incendiary"])
def test_the_prone_count_as_in_the_secondary_area_of_a_shock_or_a_fire(munition):
    (full,) = wounds(shelled(munition, at(), catalogue=AIMED))

    assert wounds(shelled(munition, at(), prone=True, catalogue=AIMED)) == [full // 2]
    assert wounds(shelled(munition, at(metres=30), catalogue=AIMED)) == [full // 2]


def test_high_explosive_is_wider_and_half_as_bad_again_for_people():
    (standard,) = wounds(shelled("standard", at(), at(metres=44)))

    centre, _ = wounds(shelled("high-explosive", at(), at(metres=44)))

    assert centre == standard * 3 // 2


def test_heat_strikes_only_along_its_line():
    beside = unit("spotter", 5000, 1010)

    field = shelled("heat", at(metres=20), beside)

    assert [hit.unit for hit in field.east.events("hit")] == [1]


@pytest.mark.parametrize(("munition", "lost"), [("standard", 0), ("heat", 1)])
def test_heat_meets_a_tenth_of_the_armour(munition, lost):
    bunker = SURE | {"units": {"gun-car": {"protection": {"coats": 50}}}}

    field = shelled(munition, at("gun-car", power=0), catalogue=bunker)

    assert len(field.east.events("lost")) == lost


def test_an_electrical_shell_does_5d10():
    points = wounds(shelled("electrical", at(count=200)))

    assert min(points) >= 5
    assert sum(points) / 200 == pytest.approx(27.5, abs=1.5)


def test_an_electrical_shell_shorts_most_radars_and_nothing_insulated():
    field = shelled("electrical", at("laser-car"), at("radar", metres=30, count=100))
    radars = [own for own in field.east.units.values() if own.type == "radar"]
    shorted = next(own for own in radars if not own.radar)

    assert share(not own.radar for own in radars) == pytest.approx(0.65, abs=0.15)
    assert field.east.try_orders(radar(shorted, on=True))[0]["code"] == "no_power"
    assert (field.east.units[1].stamina, field.east.units[1].screen) == (45, True)


def test_an_incendiary_burns_for_three_turns_more():
    field = shelled("incendiary", at())

    field.play(6)

    assert field.east.turns_of("hit") == [1, 2, 3, 4]


def test_a_sonic_shell_stuns_without_wounding_but_not_robots_or_closed_armour():
    field = shelled("sonic", at(), at("camera"), at("gun-car"))

    (hit,) = field.east.events("hit")
    assert (hit.unit, hit.stamina, 3 <= hit.stunned <= 30) == (1, 0, True)


@pytest.mark.parametrize("kind", ["spotter", "gun-car"])
def test_a_tangled_unit_cannot_move_until_it_is_free_as_its_preview_says(kind):
    field = shelled("tangler", at(kind))
    own = field.east.units[1]
    free = conditions(own)["tangled"]
    step = move(own, m(5010, 1000))
    assert field.east.preview(step)["move"]["arrival_turn"] == free

    field.east.order(step)
    field.play(free - 2)
    assert own.x == m(5000)
    field.play()

    assert (own.x, own.conditions) == (m(5010), [])


def test_gas_lingers_and_chokes_the_prone_but_not_closed_armour():
    standing = shelled("gas", at(), at("gun-car"))
    prone = shelled("gas", at(), prone=True)

    for field in (standing, prone):
        field.play(10)

    assert wounds(standing) == wounds(prone)
    assert (len(wounds(prone)), {hit.unit for hit in standing.east.events("hit")}) == (4, {1})


def test_foam_blinds_a_gun_and_clogs_it():
    field = shelled("foam", at("field-gun"))
    gun = field.east.units[1]
    clear = conditions(gun)["foamed"]

    field.east.order(fire(gun, m(9000, 1000)))
    assert "blind fire" in field.east.modifiers(fire(gun, m(6000, 1000)))
    field.play(21)

    assert field.east.turns_of("shot") == [clear]


def test_foam_puts_out_a_fire_even_on_a_unit_that_is_foamed_already():
    rapid = {"weapons": {"howitzer": {"reload_turns": 1}}}
    field = shelled("foam", at(count=20), catalogue=SURE | rapid)
    again(field, "incendiary")
    assert "burning" in conditions(field.east.units[1])

    again(field, "foam")

    assert not any("burning" in conditions(own) for own in field.east.units.values())


def test_a_field_crusher_drops_a_screen_and_drains_power():
    car = shelled("field-crusher", at("gun-car", power=50)).east.units[1]

    assert (car.screen, car.power, car.structure) == (False, 0, 300)


def test_smoke_blocks_a_line_of_fire_until_it_clears():
    field = shelled("smoke", unit("rifle-car", 4000, 1000))
    shot = fire(field.east.units[1], m(5500, 1000))

    assert "Smoke blocks" in field.east.preview(shot)["refusal"]["text"]
    field.play(10)
    assert "fire" in field.east.preview(shot)


def test_a_flare_shows_what_the_night_hid():
    west = [unit("howitzer", 1000, 1000, stock=STOCK), unit("spotter", 4000, 1000)]
    field = Field(west, [at("scout-car")], catalogue=SURE, light="night")
    assert field.west.contacts == []

    again(field, "illumination")
    field.play()

    assert len(field.west.contacts) == 1


@pytest.mark.parametrize("munition", STOCK)
def test_a_restart_changes_nothing_that_a_munition_leaves(munition):
    targets = at(), at("radar"), at("gun-car"), at("field-gun"), at("camera")
    steady, restarted = (shelled(munition, *targets) for _ in range(2))

    for _ in range(12):
        restarted.restart()
        restarted.play()
    steady.play(12)

    assert restarted.east.frames == steady.east.frames
    assert restarted.east.fresh_view().units == restarted.east.units
