"""The oracle's part for starships and their mines."""

from support.battles import m

SQUARE = m(152.4)


def shows_within(spec):
    """How far off plain optics could see a person, a mine, or a ship that is not firing; else 0."""
    if spec.ship is None:
        return 0 if spec.body.nature == "vehicle" or spec.minefield else 2 * spec.body.seen_within
    return spec.body.seen_within * 13 // 10 + (spec.minefield.side if spec.minefield else 0)


def landing(row, enemies, types):
    """What West could learn from a shell that is on one of East's ships or mines; else None."""
    _, turn, side, gun, x, y, _, _, delivery = row
    struck = [unit for unit in enemies if types[unit.type].ship and (unit.x, unit.y) == (x, y)]
    if delivery == "mines":  # the burst has a row of its own, at the mine
        return [] if struck and not any(types[unit.type].minefield for unit in struck) else None
    if side == 1 or not struck:
        return None
    if all("cloak" in unit.running for unit in struck):
        return [(turn, gun, x // SQUARE, y // SQUARE)]
    return [(turn, gun, x, y)]
