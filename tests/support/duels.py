"""Tiny battles between hand-made ships, along one row of squares. Damage is average by default."""

from counterfire.orders import deploy, fire
from support.battles import m, merged
from support.ships import SPACE, SQUARE, VOID, ship
from support.skirmishes import made, nearest
from support.vehicles import arena

ROW = 2
STRIP = VOID | {"width": 140, "height": 5}
FEET = 0.3048


def middle(column, row=ROW):
    return (column + 0.5) * SQUARE, (row + 0.5) * SQUARE


def square(column, row=ROW):
    return m(*middle(column, row))


def warship(*mounts, column=0, row=ROW, speed=6, seen=40_000, **figures):
    """Unless told otherwise it is identified anywhere, and misses only on a 1."""
    spec = ship(*mounts, **({"gunner": 50} | figures))
    changes = {"body": {"seen_within": seen}, "movement": {"speed": speed * SQUARE}}
    return made(merged(spec, changes), *middle(column, row))


def hulk(column=4, **figures):
    """It outlasts any test, and each hit shows its whole damage."""
    return warship(column=column, **({"hit_points": 90_000, "hardness": 0} | figures))


def duel(west, east, *, average=True, feet=None, space=True, play=True, **scenario):
    """`feet` moves East's first unit to that range. Without `play`, it is still deploying."""
    setting = SPACE if space else {}
    field = arena(west, east, deploying=True, **({"chart": STRIP} | setting | scenario))
    field.battle.world.average_damage = average
    if feet is not None:
        field.east.order(deploy(field.foe, (field.own.x + m(feet * FEET), field.own.y)))
    field.play(int(play))
    return field


def broadside(field, at=None, **how):
    """From West's first unit, at its nearest contact unless `at` is a place."""
    return fire(field.own, nearest(field.west) if at is None else at, **how)


def odds(field, at=None, **how):
    return field.west.preview(broadside(field, at, **how))["fire"]


def losses(field, turns=1, at=None, **how):
    """The hit points that each hit costs East, as West fires for that many turns."""
    before = len(field.east.events("hit"))
    field.west.order(broadside(field, at, **({"rounds": turns} | how)))
    field.play(turns)
    return [hit.structure for hit in field.east.events("hit")[before:]]


def usual(amounts):
    """The commonest, which leaves out critical hits."""
    return max(amounts, key=amounts.count)
