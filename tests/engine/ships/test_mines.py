"""Ships' mines: laid, armed, conditioned, piloted past, shot and set off."""

import pytest

from counterfire.orders import deploy, drop, fire, fuse, move
from support.battles import m, share, unit
from support.duels import ROW, duel, hulk, losses, middle, square, warship
from support.ships import SQUARE, array
from support.vehicles import refusal, rolls

BLAST = 275  # the average of 5d10 x 10
RAILS = array("minelayer", ammo=8, stock={"cloaked-mine": 8})
LAYERS = [warship(RAILS, column=10, speed=1, hit_points=9000, hardness=0, pilot=0)] * 2


def mine(column=10, kind="fusion-mine"):
    return unit(kind, *middle(column))


def mines(side):
    return [own for own in side.units.values() if own.fuse]


def blasts(side):
    return [(hit.unit, hit.structure) for hit in side.events("hit")]


def laying():
    return duel(LAYERS, [hulk(14, pilot=0)])


def minefield(*east, west=(), laid=1, **more):
    """West's first units are the mines, and it has a ship to watch them."""
    return duel([*[mine()] * laid, warship(), *west], list(east), **more)


def test_a_layer_lays_a_mine_a_turn_in_its_own_square_and_four_at_most():
    field = laying()

    field.west.order(drop(field.own, rounds=6))
    counts = [field.play() or len(mines(field.west)) for _ in range(6)]

    assert counts == [1, 2, 3, 4, 4, 4]
    assert {(own.x, own.y) for own in mines(field.west)} == {square(10)}
    field.west.order(move(field.own, square(11)))
    field.play(2)
    assert len(mines(field.west)) == 6


def test_two_layers_cannot_overfill_a_square():
    field = laying()
    field.west.order(drop(field.own, rounds=3))
    field.play(3)

    field.west.order(drop(field.own), drop(field.west.units[2]))
    field.play()

    assert len(mines(field.west)) == 4
    assert sum(field.west.units[n].mounts[0].stock[0] for n in (1, 2)) == 16 - 4


def test_nor_can_a_fifth_be_deployed_there():
    field = minefield(hulk(30), west=[mine(20)], laid=4, play=False)

    assert refusal(field.west, deploy(field.west.units[6], square(10))) == "too_close"
    assert refusal(field.west, deploy(field.own, square(10))) is None
    assert refusal(field.west, deploy(field.west.units[6], square(11))) is None


def test_a_mine_is_armed_only_once_its_layer_has_left_the_nine_squares():
    field = laying()
    field.west.order(drop(field.own), move(field.west.units[2], square(0)))
    field.east.order(move(field.foe, square(11)))
    field.play(2)

    field.west.order(move(field.own, square(9)))
    field.play(2)
    assert (mines(field.west)[0].fuse.armed, blasts(field.east)) == (False, [])

    field.west.order(move(field.own, square(8)))
    field.play(2)
    assert blasts(field.east) == [(1, BLAST)]
    assert mines(field.west) == []


def test_a_layer_sets_the_conditions_and_may_lay_a_cloaked_mine():
    field = laying()

    field.west.order(drop(field.own, "cloaked-mine", size="colossal", ships=2))
    field.play(2)

    (laid,) = mines(field.west)
    assert (laid.type, *laid.fuse) == ("cloaked-mine", "colossal", 2, False)
    assert [contact.nature for contact in field.east.contacts].count("minefield") == 0


def test_it_hits_every_ship_of_either_side_in_three_squares_by_three():
    inside = [hulk(9, row=ROW - 1, pilot=0), hulk(11, row=ROW + 1, pilot=0)]
    outside = [hulk(12), hulk(10, row=ROW + 2)]
    field = minefield(*inside, *outside, west=[hulk(10, pilot=0, hardness=30)])

    field.play(2)

    assert blasts(field.east) == [(1, BLAST), (2, BLAST)]
    assert blasts(field.west) == [(3, BLAST - 30)]


def test_a_friend_does_not_set_it_off_but_an_enemy_that_only_passes_through_does():
    field = minefield(hulk(13, pilot=0), west=[hulk(10)])
    field.play(2)
    assert blasts(field.west) == []

    field.east.order(move(field.foe, square(7)))
    field.play()

    assert (blasts(field.east), field.foe.x) == ([(1, BLAST)], square(7)[0])


def test_a_mine_is_armed_by_the_loss_of_its_layer():
    west = [warship(RAILS, column=10, hit_points=1), warship()]
    field = duel(west, [warship(array("mass-cannon"), column=14)])
    field.west.order(drop(field.own))
    field.play()

    field.east.order(fire(field.foe, square(10)))
    field.play(2)

    assert field.west.turns_of("lost") == [2]
    assert [laid.fuse.armed for laid in mines(field.west)] == [True]


def test_a_cloak_neither_slips_past_a_mine_nor_turns_its_blast():
    field = minefield(*[hulk(11, pilot=0, gear=["cloak"])] * 10)

    field.play()

    assert [lost for _, lost in blasts(field.east)] == [BLAST] * 10


def test_one_mines_burst_leaves_the_next_alone():
    field = minefield(hulk(11, pilot=0), laid=4)
    field.west.order(*(fuse(field.west.units[number], ships=2) for number in (2, 3, 4)))

    field.play(3)

    assert blasts(field.east) == [(1, BLAST)]
    assert [own.id for own in mines(field.west)] == [2, 3, 4]


def test_four_in_a_square_burst_together():
    field = minefield(hulk(11, pilot=0), laid=4)

    field.play()

    assert blasts(field.east) == [(1, BLAST)] * 4


@pytest.mark.parametrize(
    ("condition", "turn"), [({}, 1), ({"size": "colossal"}, 2), ({"ships": 3}, 3)]
)
def test_it_waits_for_its_conditions(condition, turn):
    field = minefield(hulk(13, size="gargantuan"), hulk(13), hulk(13))
    field.west.order(fuse(field.own, **condition))

    for ship in list(field.east.units.values()):
        field.east.order(move(ship, square(11)))
        field.play()

    assert field.east.turns_of("hit") == [turn] * turn


def test_a_pilot_check_of_25_halves_the_damage():
    made = []
    for seed in range(12):
        field = minefield(*[hulk(11, pilot=14)] * 10, seed=seed)
        field.play()
        lost = dict(blasts(field.east))
        for roll in rolls(field.east, "pilot"):
            assert (roll.chance, roll.success) == (50, roll.dice[0] + 14 >= 25)
            assert lost[roll.unit] == (BLAST // 2 if roll.success else BLAST)
            made.append(roll.success)

    assert len(made) == 120
    assert share(made) == pytest.approx(0.5, abs=0.12)


def test_its_rolled_damage_is_5d10_times_ten():
    field = minefield(*[hulk(11, pilot=0)] * 10, average=False)

    field.play()

    dealt = {lost for _, lost in blasts(field.east)}
    assert len(dealt) > 3 and dealt <= set(range(50, 501, 10))


def sweeping(weapon, **more):
    """West has a gun, and East a mine with a ship beside it."""
    return duel([warship(array(weapon), column=7)], [mine(), hulk(11, pilot=0)], **more)


def test_it_has_defense_5_hardness_10_and_50_hit_points():
    field = sweeping("laser", rules=[{"starships": {"mine_set_off": 0}}])
    order = fire(field.own, min(field.west.contacts, key=lambda contact: contact.x), rounds=9)
    assert "against Defense 5," in field.west.preview(order)["fire"]["test"]

    field.west.order(order)
    field.play(9)

    assert [(len(roll.dice), roll.success) for roll in rolls(field.west)] == [(1, True)] * 3
    assert len(field.west.events("wrecked")) == 1  # by the third hit of 27 - 10
    assert blasts(field.east) == []


def test_each_hit_sets_it_off_half_the_time():
    fields = (sweeping("laser", seed=seed) for seed in range(80))

    burst = [losses(field) == [BLAST] for field in fields]

    assert share(burst) == pytest.approx(0.95 * 0.5, abs=0.12)


def test_a_cloaked_mine_is_found_only_by_a_guess():
    field = duel([warship(array("laser"), column=7)], [mine(kind="cloaked-mine"), hulk(11)])
    assert "minefield" not in [contact.nature for contact in field.west.contacts]

    assert losses(field, 10, square(9)) == []
    losses(field, 20, square(10))

    assert [fact[2:4] for fact in field.facts if fact[0] == "loss"] == [[1, 1]]


@pytest.mark.parametrize("how", [{"mode": "auto"}, {"mount": 1, "rounds": 4}])
def test_autofire_and_a_barrage_sweep_for_cloaked_mines(how):
    barrage = array("nuclear-missile", launcher={"volley": "barrage", "rate": 4})
    sweeper = warship(array("needle-driver", 2), barrage, column=4)
    field = duel([sweeper], [mine(10, "cloaked-mine"), mine(11, "cloaked-mine"), hulk(30)])

    losses(field, 1, m(11 * SQUARE, 3 * SQUARE), **how)

    assert sorted(fact[3] for fact in field.facts if fact[0] == "loss") == [1, 2]


def test_orders_that_do_not_suit_a_mine_or_a_layer_are_refused():
    field = laying()
    ground = duel([warship(RAILS, array("minedropper"))], [hulk(14)], space=False)

    assert refusal(field.west, fuse(field.own)) == "not_equipped"
    assert refusal(field.west, fire(field.own, square(12))) == "not_equipped"
    assert refusal(field.west, drop(field.own, rounds=9)) == "no_ammunition"
    assert refusal(ground.west, drop(ground.own, mount=0)) == "not_equipped"
    assert refusal(ground.west, drop(ground.own, mount=1, ships=2)) == "not_equipped"
    assert refusal(ground.west, drop(ground.own, mount=1)) is None
