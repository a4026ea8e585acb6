from counterfire.orders import fire
from support.battles import Field, unit

TRIALS = 150


def kills(*, registered):
    """How many single rounds destroy a gun car that a spotter has in sight."""
    destroyed = 0
    for seed in range(TRIALS):
        west = [unit("howitzer", 1000, 1000, stock={"sonic": 2}), unit("spotter", 6000, 3500)]
        field = Field(west, [unit("gun-car", 6000, 1000)], seed=seed)
        gun, (car,) = field.west.units[1], field.west.contacts
        if registered:  # sonic rounds do nothing to closed armour, but their bursts are seen
            field.west.order(fire(gun, car, rounds=2, munition="sonic"))
        field.play(8)
        field.west.order(fire(gun, car))
        field.play()
        destroyed += not field.east.units
    return destroyed


def test_a_registered_gun_kills_far_more_often_than_one_firing_its_first_round():
    assert kills(registered=True) > 1.5 * kills(registered=False) > 0
