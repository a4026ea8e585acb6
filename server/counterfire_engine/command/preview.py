"""What an order would do: it is given to a copy of the unit, which then acts it out alone."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.command.aiming import Aim, take_aim
from counterfire_engine.command.engagements import aim_mount, engage, spend_shot
from counterfire_engine.command.orders import give
from counterfire_engine.command.refusal import RefusalError, too_much_routing
from counterfire_engine.command.timetable import (
    TURNS_A_NODE,
    afford,
    rehearse_round,
    rehearse_turn,
    usual_relay,
)
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.movement.routing import Budget
from counterfire_engine.weapons.crews import reload_turns
from counterfire_engine.weapons.indirect import register
from counterfire_engine.weapons.missile_flight import flight_time
from counterfire_engine.weapons.ordnance import warhead_damage
from counterfire_engine.weapons.sixes import code_text
from counterfire_engine.weapons.twenties import roll_text, ship_damage
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import D20
from counterfire_engine.world.unit import EMPLACED, Journey, Mission, Mount, Target, Unit
from counterfire_protocol.orders import Order

Fields = dict[str, object]

_TURNS_TO_WAIT: Final = 30
_UNITS_A_NODE: Final = 16


def preview(
    side: Knowledge, unit: Unit, order: Order, budget: Budget, beside: list[Order] | None = None
) -> Fields:
    """A `Forecast`, with the orders `beside` it given too. It raises what giving it would."""
    copy = unit.understudy(side.setup.terrain)
    for other in beside or []:
        budget.nodes -= 1
        try:
            give(side, copy, other, budget)
        except RefusalError:
            continue
    last = give(side, copy, order, budget)
    if order["kind"] not in ("move", "fire"):
        return {}
    if isinstance(last, Mission) and last.engaged:
        return {"fire": _engagement(side, copy, last, budget)}
    route: list[int] = []
    if isinstance(last, Journey):
        last.patrol = False  # the forecast is for the first arrival
        route = list(last.route[2:])
    turn = side.turn
    unwatched: Target | None = None
    while copy.plan:
        turn += 1
        if not afford(budget, turn):
            raise too_much_routing()
        mission = rehearse_turn(side.setup, copy, turn)
        if mission is not None:
            if mission is last:
                aim = take_aim(side, copy, mission, turn)
                gap = reload_turns(copy, aim.weapon) + usual_relay(side.setup, copy)
                return {"fire": _fire_forecast(side.setup, aim, turn, (mission.rounds - 1) * gap)}
            rehearse_round(side.setup, copy, mission, turn)
        if isinstance(last, Mission) and copy.laid_on is not None and copy.laid_on is not unwatched:
            spotted = copy.spotted
            register(side, copy)
            budget.nodes -= len(side.units) // TURNS_A_NODE
            if copy.spotted == spotted and copy.stance == EMPLACED:
                unwatched = copy.laid_on  # or fully registered: either way, no more will come
    if copy.top_speed == 0:
        raise RefusalError(
            "disabled", f"{copy.name()}'s engine will die on the way. Pick a nearer place."
        )
    return {"move": {"route": route, "arrival_turn": turn}}


def _engagement(side: Knowledge, copy: Unit, mission: Mission, budget: Budget) -> Fields:
    """Its first shot, if the target stays where it is."""
    mount = copy.mounts[mission.mount]
    first: RefusalError | None = None
    turn = side.turn
    waited: i64 = 0
    while waited < _TURNS_TO_WAIT or (mount.weapon.visits and copy.plan):
        turn += 1
        budget.nodes -= (
            1 + (len(side.units) + len(side.contacts)) * len(copy.mounts) // _UNITS_A_NODE
        )
        if budget.nodes < 0:
            raise too_much_routing()
        planned = rehearse_turn(side.setup, copy, turn)
        if planned is not None:
            rehearse_round(side.setup, copy, planned, turn)
        heading = copy.heading
        for aim in engage(side, copy, turn):
            if aim.mission is mission:
                gap = reload_turns(copy, aim.weapon) + usual_relay(side.setup, copy)
                aim.impact_turn += flight_time(side.setup, aim.weapon, aim.length)
                lasts = (mission.rounds - 1) // aim.rounds * gap
                if aim.actions:
                    owed = (mission.rounds - 1) * aim.actions - aim.actions_left
                    lasts = max(-(-owed // side.setup.rules.firearms.actions), 0)
                forecast = _fire_forecast(side.setup, aim, turn, lasts)
                return (
                    forecast | _other_dice(side.setup, mount, aim)
                    if aim.weapon.family
                    else forecast
                )
            spend_shot(copy, aim, turn, usual_relay(side.setup, copy))
        if any(task is mission for task in copy.plan):
            continue
        waited += 1
        try:
            aim_mount(side, copy, mission, turn)
        except RefusalError as refusal:
            # A bomber is out of range until the one turn on which it would hit its own side.
            first = refusal if refusal.code == "danger_close" else first or refusal
            settled = not (copy.plan or copy.speed or copy.moved) and copy.heading == heading
            if settled and refusal.code != "out_of_arc":
                break
    raise first or RefusalError(
        "disabled", f"{copy.name()} is too busy to fire that for some time."
    )


def _other_dice(setup: Setup, mount: Mount, aim: Aim) -> Fields:
    told: Fields = {"family": aim.odds.family(), "test": aim.odds.test()}
    if aim.gunshot is not None:
        told["damage"] = aim.gunshot.code()
        told["noise"] = setup.audible[list(setup.rules.sound.audible).index(aim.gunshot.sound)]
    else:
        pips = warhead_damage(mount, aim.mission, aim.rounds)
        told["damage"] = code_text(pips)
        if aim.weapon.family == D20:
            told["damage"] = roll_text(ship_damage(aim.weapon.spec.damage, pips))
            told["guess"] = not aim.known
    if aim.area is not None:
        told["area"] = [aim.area.heading, aim.area.width, aim.area.length]
    return told


def _fire_forecast(setup: Setup, aim: Aim, turn: i64, lasts: i64) -> Fields:
    roll = setup.figures.scatter_roll
    return {
        "chance": aim.odds.chance(),
        "modifiers": aim.odds.modifiers(),
        "x": aim.x,
        "y": aim.y,
        "range": aim.length,
        "band": aim.band.name,
        "scatter": (roll.dice * roll.sides * roll.times + roll.plus) * aim.band.scatter,
        "blast": aim.weapon.rounds[aim.munition].blast,
        "secondary": aim.weapon.rounds[aim.munition].secondary,
        "fire_turn": turn,
        "last_fire_turn": turn + lasts,
        "direct": aim.direct,
        "impact_turn": aim.impact_turn,
    }
