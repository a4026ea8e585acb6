import pytest

from counterfire.orders import cover, fire, move
from support.battles import DUDS, SURE, Field, m, patch, ridge, share, unit

FAR = unit("spotter", 19_000, 7000)


def duel(gun="howitzer", *enemies, friends=(), **options):
    field = Field([unit(gun, 1000, 1000), *friends], [*enemies, FAR], **options)
    return field, field.west.units[1]


def directly(gun, target, **how):
    return fire(gun, target, direct=True, danger_close=True, **how)


@pytest.mark.parametrize(("kind", "reach"), [("gun-car", 2000), ("howitzer", 5000)])
def test_direct_fire_has_its_own_shorter_range(kind, reach):
    field, gun = duel(kind)

    assert field.west.preview(directly(gun, m(1000 + reach, 1000)))["fire"]["direct"]
    refusal = field.west.preview(directly(gun, m(1001 + reach, 1000)))["refusal"]
    assert refusal["code"] == "out_of_range"


@pytest.mark.parametrize(
    ("metres", "band", "modifier"),
    [(200, "short", -10), (1250, "medium", -20), (3000, "long", -40), (3001, "extreme", -80)],
)
def test_the_range_band_changes_the_chance_of_direct_fire(metres, band, modifier):
    field, gun = duel()

    assert field.west.modifiers(directly(gun, m(1000 + metres, 1000))) == {
        "logic": 30,
        "skill": 30,
        "heavy weapon": -10,
        f"{band} range": modifier,
        "target still": 10,
    }


def test_a_moving_target_is_harder_to_hit():
    field, gun = duel("howitzer", unit("scout-car", 2000, 1000))
    field.east.order(move(field.east.units[1], m(2000, 3000)))
    field.play(2)

    modifiers = field.west.modifiers(directly(gun, field.west.contacts[0]))

    assert (modifiers["target moving"], "target still" in modifiers) == (-10, False)


@pytest.mark.parametrize(
    ("target", "ground", "expected"),
    [
        ("scout-car", "open", {}),
        ("spotter", "woods", {"soft cover": -10}),
        ("spotter", "buildings", {"hard cover": -20}),
        ("field-gun", "open", {"hard cover": -20}),
        ("pack-gun", "open", {}),
    ],
)
def test_woods_are_soft_cover_and_walls_and_gun_shields_hard(target, ground, expected):
    low = {"cover": 1, "concealment": 100}
    field, gun = duel(
        "howitzer",
        unit(target, 1450, 1100),
        chart={"strips": [patch(ground, (1450, 1100), radius=250)]},
        catalogue={"grounds": {"woods": low, "buildings": low}},
    )

    modifiers = field.west.modifiers(directly(gun, field.west.contacts[0]))

    assert {name: value for name, value in modifiers.items() if "cover" in name} == expected


def test_projectile_skill_serves_for_direct_fire_only():
    field = Field([unit("gun-car", 1000, 1000, artillery=0)], [FAR])
    gun = field.west.units[1]

    modifiers = field.west.modifiers(directly(gun, m(2000, 1000)))

    assert (modifiers["dexterity"], modifiers["skill"]) == (30, 40)
    assert field.west.preview(fire(gun, m(2000, 1000)))["refusal"]["code"] == "untrained"


def test_a_hill_blocks_direct_fire_but_not_indirect():
    field, gun = duel(chart={"ridges": [ridge(2000)]})

    assert field.west.preview(directly(gun, m(3000, 1000)))["refusal"]["code"] == "no_line"
    assert "fire" in field.west.preview(fire(gun, m(3000, 1000)))


def test_a_known_enemy_in_the_line_blocks_it():
    field, gun = duel("howitzer", unit("scout-car", 2000, 1000))
    (car,) = field.west.contacts

    refusal = field.west.preview(directly(gun, (2 * car.x - gun.x, 2 * car.y - gun.y)))["refusal"]

    assert f"Contact {car.id} blocks" in refusal["text"]


def test_a_hidden_unit_in_the_line_takes_the_shell_and_the_preview_does_not_betray_it():
    field, gun = duel("howitzer", unit("spotter", 2900, 1000), catalogue=SURE)
    empty, _ = duel(catalogue=SURE)
    shot = directly(gun, m(3500, 1000))
    assert field.west.preview(shot) == empty.west.preview(shot)

    field.west.order(shot)
    field.play()

    assert [lost.unit for lost in field.east.events("lost")] == [1]


def test_a_gun_is_caught_in_its_own_burst():
    field, gun = duel(catalogue=SURE)

    field.west.order(directly(gun, m(1020, 1000)))
    field.play()

    assert [lost.unit for lost in field.west.events("lost")] == [gun.id]


def test_direct_fire_needs_no_emplacing_but_never_comes_in_the_turn_of_a_move():
    field, gun = duel()
    field.west.order(move(gun, m(1010, 1000)))
    shot = directly(gun, m(2000, 1000), then=True)
    forecast = field.west.preview(shot)["fire"]

    field.west.order(shot)
    field.play(4)

    assert field.west.turns_of("shot") == [forecast["fire_turn"]] == [forecast["impact_turn"]]
    assert (forecast["fire_turn"], gun.stance) == (4, "mobile")


def test_a_roll_is_told_with_the_modifiers_of_its_preview():
    field, gun = duel("howitzer", unit("scout-car", 2000, 1000))
    shot = directly(gun, field.west.contacts[0])
    forecast = field.west.preview(shot)["fire"]

    field.west.order(shot)
    field.play()

    (roll,) = field.west.events("roll")
    assert (roll.chance, roll.modifiers) == (forecast["chance"], forecast["modifiers"])
    assert roll.success == (roll.dice[0] <= roll.chance)
    assert field.east.events("roll") == []


def test_the_roll_tells_of_cover_that_only_the_gunner_saw():
    field, gun = duel("howitzer", unit("spotter", 1400, 1000))

    field.east.order(cover(field.east.units[1]))
    field.west.order(directly(gun, field.west.contacts[0]))
    field.play()

    assert ["hard cover", -20] in field.west.events("roll")[0].modifiers


def test_a_hit_is_seen_where_the_contact_is_and_not_where_the_unit_is():
    field, gun = duel("howitzer", unit("gun-car", 3000, 1000), catalogue=SURE | DUDS)
    contact = field.west.contacts[0]
    believed = contact.x, contact.y

    field.west.order(directly(gun, contact))
    field.play()

    assert field.shells[0][3:5] == m(3000, 1000) != believed
    assert field.west.events("impact")[0][1:3] == believed
    assert field.west.view.scars == []


@pytest.mark.parametrize("munition", ["standard", "smoke"])
def test_a_shot_does_not_pinpoint_a_hidden_unit_in_its_way(munition):
    west = [unit("howitzer", 1000, 1000, stock={"smoke": 1})]
    field = Field(west, [unit("camera", 2900, 1001), FAR], catalogue=SURE)

    field.west.order(directly(field.west.units[1], m(3500, 1000), munition=munition))
    field.play()

    told = [event[1:3] for event in field.west.events("impact") + field.west.view.scars]
    assert told
    assert m(2900, 1001) not in told


@pytest.mark.parametrize(("spotter_x", "rolls"), [(8000, 1), (1000, 0)])
def test_an_indirect_roll_is_told_only_if_the_burst_is_seen(spotter_x, rolls):
    field, gun = duel(friends=[unit("spotter", spotter_x, 1000)])

    field.west.order(fire(gun, m(9000, 1000)))
    field.play()
    assert field.west.events("roll") == []
    field.play()

    assert [roll.turn for roll in field.west.events("roll")] == [1] * rolls


def test_direct_shots_land_on_their_target_as_often_as_previewed():
    west = [unit("howitzer", 1000, 1000, count=50)]
    field = Field(west, [unit("gun-car", 2000, 1000)], catalogue=DUDS)
    shots = [directly(gun, field.west.contacts[0], rounds=10) for gun in field.west.units.values()]
    chance = field.west.preview(shots[0])["fire"]["chance"]

    field.west.order(*shots)
    field.play(40)

    assert (chance, len(field.shells)) == (40, 500)
    assert share(shell[3:5] == m(2000, 1000) for shell in field.shells) == pytest.approx(
        0.40, abs=0.07
    )
