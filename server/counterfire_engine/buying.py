"""Forces that are bought with a budget. Nothing here reads or tells of another side."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.command.hitches import unhitch
from counterfire_engine.content.budgets import is_kept, out_of_place
from counterfire_engine.content.workshop.appraisal import BadDesign, build
from counterfire_engine.forces import muster
from counterfire_engine.knowledge.bought import Bought, Designed, new_force
from counterfire_engine.knowledge.picture import Knowledge, Reinforcement
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.world.setup import Force, Setup
from counterfire_engine.world.traits import UnitType
from counterfire_engine.world.truth import World
from counterfire_protocol.codec import pack
from counterfire_protocol.designs import MAX_BOUGHT, MAX_DESIGNS, Purchase
from counterfire_protocol.errors import RequestError

_MOST_WEAPONS: Final = 128  # on all of a seat's designs; each is built, described and sent
_FULL_SEATS: Final = 8  # more than this share their units and designs, which bounds a turn's work


def ration(setup: Setup, most: int) -> int:
    """A seat's part of `MAX_BOUGHT` or `MAX_DESIGNS`."""
    return most * _FULL_SEATS // max(len(setup.seat_sides), _FULL_SEATS)


def share(setup: Setup, side: i64, budget: i64) -> i64:
    seats: i64 = setup.scenario.sides[side].seats
    return budget // seats


def open_zones(setup: Setup, side: i64) -> list[int]:
    """Those in which the scenario's own forces start."""
    return sorted({f.zone.index for f in _starting(setup, side)})


def survey(setup: Setup) -> None:
    """Find beforehand where anything can stand, which on a large map is too slow for a request."""
    for side, zones in enumerate(setup.zones):
        for index in open_zones(setup, side):
            for going in setup.goings.values():
                zones[index].spots(going)


def affordable(setup: Setup, side: i64, budget: i64) -> list[Force]:
    """The scenario's own force as far as each seat's share goes, one entry a unit."""
    spent = [0] * len(setup.seat_sides)
    units = [0] * len(setup.seat_sides)
    listed: list[Force] = []
    for force in setup.forces[side]:
        count: int = 0 if force.reserve else force.spec.count
        if not is_kept(force.spec, setup.rules):
            price = force.kind.spec.price
            left: int = share(setup, side, budget) - spent[force.seat]
            count = min(count, left // price, ration(setup, MAX_BOUGHT) - units[force.seat])
            spent[force.seat] += count * price
            units[force.seat] += count
        listed += [force] * count
    return listed


def price_force(setup: Setup, seat: int, purchases: list[Purchase], budget: int) -> list[Bought]:
    """Raises `RequestError` unless the seat can have all of it."""
    side = setup.seat_sides[seat]
    units = sum([purchase["count"] for purchase in purchases])
    most = ration(setup, MAX_BOUGHT)
    if units > most:
        raise _refusal(f"That is {units} units. A seat can buy {most}.")
    starting = [force for force in _starting(setup, side) if force.seat == seat]
    if not units and not any(is_kept(force.spec, setup.rules) for force in starting):
        raise _refusal("Buy at least one unit.")
    designs: dict[bytes, Designed] = {}
    lines: list[Bought] = []
    for number, purchase in enumerate(purchases):
        try:
            lines.append(_line(setup, side, seat, purchase, designs))
        except RequestError as error:
            raise _refusal(f"Purchase {number + 1}: {error.text}") from None
    cost = sum([line.force.spec.count * line.force.kind.spec.price for line in lines])
    allowed: int = share(setup, side, budget)
    if cost > allowed:
        raise _refusal(f"That force costs {cost:,} credits, and this seat has {allowed:,}.")
    return lines


def replace_force(
    world: World,
    side: Knowledge,
    trackers: list[Tracker],
    seat: i64,
    lines: list[Bought],
    keeping: bool = True,
) -> None:
    """The seat's new units take the place of all that it had but those that are kept."""
    scripted = len(side.setup.forces[side.side])
    for unit in list(side.units):
        force = unit.force
        kept = keeping and force.index < scripted and is_kept(force.spec, side.setup.rules)
        if force.seat == seat and not kept:
            side.units.remove(unit)
            for tracker in trackers:
                if tracker.side != side.side and not unit.kind.orbits:
                    tracker.drop(unit)
    side.enlist([line for line in side.bought if line.force.seat != seat] + lines)
    world.take_stock([tracker.knowledge.forces for tracker in trackers])
    for unit in side.units:
        if unit.number > side.callsigns[unit.force.callsign]:
            side.callsigns[unit.force.callsign] = unit.number
        if unit.towed_by and side.unit(unit.towed_by) is None:
            unhitch(unit)
    for line in lines:
        side.awaited += [Reinforcement(line.force, 0) for _ in range(line.force.spec.count)]
    muster(world, side, trackers)


def _starting(setup: Setup, side: i64) -> list[Force]:
    return [f for f in setup.forces[side] if f.spec.arrives_turn == 0 and not f.reserve]


def _line(
    setup: Setup, side: i64, seat: i64, purchase: Purchase, designs: dict[bytes, Designed]
) -> Bought:
    if ("type" in purchase) == ("design" in purchase):
        raise _refusal("Give either a `type` or a `design`.")
    zones = open_zones(setup, side)
    if purchase["zone"] not in zones:
        named = ", ".join([f"{index} ({setup.zones[side][index].name})" for index in zones])
        raise _refusal(f"Nothing can start in zone {purchase['zone']}. Choose from {named}.")
    designed: Designed | None = None
    if "design" in purchase:
        designed = _design(setup, seat, purchase, designs)
    kind = _stock(setup, purchase["type"]) if designed is None else designed.kind
    if fault := out_of_place(kind.spec, setup.theatre):
        raise _refusal(f"{kind.spec.title} is not for sale here. {fault}")
    zone = setup.zones[side][purchase["zone"]]
    if len(zone.spots(kind.going)) == 0:
        raise _refusal(f"{zone.name} has no ground on which {kind.spec.title} can stand.")
    return Bought(new_force(setup, side, seat, kind, zone.index, purchase["count"]), designed)


def _stock(setup: Setup, name: str) -> UnitType:
    kind = setup.named_types.get(name)
    if kind is None or not kind.spec.price:
        raise _refusal(f"There is no {name!r} for sale. The workshop lists what is.")
    return kind


def _design(
    setup: Setup, seat: i64, purchase: Purchase, designs: dict[bytes, Designed]
) -> Designed:
    design = purchase["design"]
    key = pack(design)
    if key in designs:
        return designs[key]
    if len(designs) == ration(setup, MAX_DESIGNS):
        raise _refusal(f"A seat can bring {len(designs)} designs.")
    try:
        table = build(design, setup.rules)
    except BadDesign as error:
        faults = " ".join([breach["text"] for breach in error.breaches])
        raise _refusal(f"{design['name']} cannot be built. {faults}") from None
    if len(table["mounts"]) + sum([len(d.kind.weapons) for d in designs.values()]) > _MOST_WEAPONS:
        raise _refusal(f"A seat's designs can have {_MOST_WEAPONS} weapons between them.")
    # The catalogue's keys are in lower case, so none can be the same.
    designs[key] = Designed(setup, f"Design-{seat}-{len(designs) + 1}", table)
    return designs[key]


def _refusal(text: str) -> RequestError:
    return RequestError("bad_force", text)
