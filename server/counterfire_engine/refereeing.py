"""A referee's acts on the world. A side learns of one only as it learns of anything else."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.command.hitches import unhitch
from counterfire_engine.content.budgets import out_of_place
from counterfire_engine.forces import bury, post
from counterfire_engine.knowledge.bought import Bought, posted_force
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.sensing.illusions import new_phantom, phantom_id
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.world.setup import Force, Setup
from counterfire_engine.world.truth import World
from counterfire_engine.world.unit import Unit
from counterfire_protocol.acts import Act, PlaceUnit, PlantContact
from counterfire_protocol.errors import RequestError

# Each is sensed, saved and sent on every turn.
MOST_PLACED: Final = 64
MOST_PLANTED: Final = 32


def check_act(trackers: list[Tracker], act: Act, waiting: list[Act]) -> None:
    """Raises `RequestError` unless it can follow those that are `waiting`."""
    setup = trackers[0].setup
    require_side(setup, act["side"])
    tracker = trackers[act["side"]]
    side = tracker.knowledge
    name = setup.scenario.sides[side.side].name
    alike = len([a for a in waiting if a["kind"] == act["kind"] and a["side"] == act["side"]])
    if act["kind"] == "remove":
        if side.unit(act["unit"]) is None:
            raise _refusal(f"{name} has no unit {act['unit']}.")
        if act in waiting:
            raise _refusal("That unit is already to be removed.")
        return
    if side.defeated:
        raise _refusal(f"{name} is out of the battle.")
    _require_ground(setup, act["type"], act["x"], act["y"])
    if act["kind"] == "place":
        seats = [seat for seat, own in enumerate(setup.seat_sides) if own == act["side"]]
        if _commander(setup, act) not in seats:
            raise _refusal(f"That seat is not {name}'s. Choose from {seats}.")
        if alike + len([unit for unit in side.units if unit.force.posted]) >= MOST_PLACED:
            raise _refusal(f"A side can have {MOST_PLACED} placed units at a time.")
        return
    require_side(setup, _seems(setup, act))
    if _seems(setup, act) == act["side"]:
        raise _refusal(f"A false contact must seem to be an enemy of {name}.")
    if setup.named_types[act["type"]].orbits:
        raise _refusal("Nothing can sense a satellite, true or false.")
    if alike + len(tracker.phantoms) >= MOST_PLANTED:
        raise _refusal(f"A side can have {MOST_PLANTED} false contacts at a time.")


def require_side(setup: Setup, side: int) -> None:
    if not 0 <= side < len(setup.forces):
        raise _refusal(f"There is no side {side}. Choose from 0 to {len(setup.forces) - 1}.")


def enact(world: World, trackers: list[Tracker], acts: list[Act]) -> None:
    """Since they were checked, a side may have resigned, or bought another force."""
    placings: list[list[PlaceUnit]] = [[] for _ in trackers]
    for act in acts:
        tracker = trackers[act["side"]]
        if act["kind"] == "plant":
            _plant(world, tracker, act)
        elif act["kind"] == "place":
            placings[act["side"]].append(act)
        else:
            unit = tracker.knowledge.unit(act["unit"])
            if unit is not None:
                _remove(world, trackers, unit)
    for tracker in trackers:
        if placings[tracker.side] and not tracker.knowledge.defeated:
            _place(world, tracker.knowledge, trackers, placings[tracker.side])


def _place(world: World, side: Knowledge, trackers: list[Tracker], acts: list[PlaceUnit]) -> None:
    setup = world.setup
    lines: dict[tuple[int, str], Force] = {}
    for force in side.forces:
        if force.posted:
            lines[force.seat, force.kind.name] = force
    added: list[Bought] = []
    for act in acts:
        seat = _commander(setup, act)
        if (seat, act["type"]) not in lines:
            force = posted_force(setup, side.side, seat, setup.named_types[act["type"]])
            lines[seat, act["type"]] = force
            added.append(Bought(force, None))
    if added:
        side.attach(added)
        world.take_stock([tracker.knowledge.forces for tracker in trackers])
    for act in acts:
        force = lines[_commander(setup, act), act["type"]]
        unit = post(world, side, trackers, force, act["x"], act["y"])
        world.facts.append(("placed", world.turn, side.side, unit.id))


def _remove(world: World, trackers: list[Tracker], unit: Unit) -> None:
    side = trackers[unit.side].knowledge
    if not world.fallen(unit):  # or the enemy has already lost it, and only its side has not
        world.note_loss(unit, "referee")
        for tracker in trackers:
            if tracker.side != unit.side and not unit.kind.orbits:
                tracker.miss(tracker.drop(unit))
    if unit.hushed:
        world.hushes.remove(world.hush_of(unit))
        unit.hushed = False
    unit.destroyed = True
    bury(side)
    for load in [other for other in side.units if other.towed_by == unit.id]:
        if load.kind.going.allows(load.x, load.y):
            unhitch(load)
        else:
            _remove(world, trackers, load)


def _plant(world: World, tracker: Tracker, act: PlantContact) -> None:
    setup = world.setup
    kind = setup.named_types[act["type"]]
    x: i64 = act["x"]
    y: i64 = act["y"]
    unit = new_phantom(setup, _seems(setup, act), phantom_id(kind, x, y, world.turn), kind, x, y)
    unit.moved = not tracker.knowledge.deploying  # as any unit that has just arrived
    until = world.turn + act["turns"]
    tracker.plant(unit, until)
    planted = "planted", world.turn, tracker.side, unit.side, unit.id
    world.facts.append((*planted, kind.name, x, y, until))


def _require_ground(setup: Setup, name: str, x: i64, y: i64) -> None:
    kind = setup.named_types.get(name)
    if kind is None:
        raise _refusal(f"There is no type {name!r}. The briefing lists them.")
    if fault := out_of_place(kind.spec, setup.theatre):
        raise _refusal(f"{kind.spec.title} has no place here. {fault}")
    if not setup.terrain.holds(x, y):
        raise _refusal("That place is off the map.")
    if not kind.going.allows(x, y):
        raise _refusal(f"{kind.spec.title} cannot stand there. Pick other ground.")


def _commander(setup: Setup, act: PlaceUnit) -> int:
    return act.get("seat", setup.seat_sides.index(act["side"]))


def _seems(setup: Setup, act: PlantContact) -> int:
    return act.get("seems", (act["side"] + 1) % len(setup.forces))


def _refusal(text: str) -> RequestError:
    return RequestError("bad_act", text)
