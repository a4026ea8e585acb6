"""One battle: the truth, each side's knowledge of it, and the order of a turn."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from counterfire_engine.buying import affordable, replace_force
from counterfire_engine.command.aiming import Aim
from counterfire_engine.command.engagements import engage, give_up_tasks
from counterfire_engine.command.plans import act
from counterfire_engine.command.reactions import react
from counterfire_engine.command.upkeep import after_moving, tend
from counterfire_engine.damage.blast import blast_structures, blast_units
from counterfire_engine.damage.crashes import crash_if_due, spill_passengers
from counterfire_engine.damage.munitions import linger
from counterfire_engine.damage.reach import Reach
from counterfire_engine.damage.surprise import (
    answers,
    call_hitched,
    newly_fallen,
    note_unearned,
    strike_off,
    take_stock,
    tell_all,
)
from counterfire_engine.forces import abandon, bury, muster, roster
from counterfire_engine.knowledge.frames import note_places, write_frame
from counterfire_engine.knowledge.picture import Knowledge, Reinforcement
from counterfire_engine.knowledge.wire import Wire
from counterfire_engine.refereeing import enact
from counterfire_engine.sensing.sweep import sense
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.victory import (
    Outcome,
    defeat,
    destroyed,
    last_side_standing,
    on_points,
    score_counts,
    score_objectives,
)
from counterfire_engine.weapons.firing import fire, fire_mission
from counterfire_engine.weapons.indirect import register
from counterfire_engine.weapons.minefields import cross_minefields
from counterfire_engine.weapons.missiles import fly_missiles
from counterfire_engine.weapons.point_defence import intercept
from counterfire_engine.weapons.shells import land
from counterfire_engine.weapons.space_mines import watch_squares
from counterfire_engine.weapons.traps import spring_traps
from counterfire_engine.world.dice import Secret
from counterfire_engine.world.setup import Force, Setup
from counterfire_engine.world.truth import World
from counterfire_engine.world.unit import EJECTING, Journey, Mission, Unit
from counterfire_protocol.acts import Act

_SCRATCH: Final = Wire()


class Resolved:
    """A window's frames for each side, and the facts that no side's frames hold."""

    def __init__(self, sides: i64) -> None:
        self.turns: list[list[bytes]] = [[] for _ in range(sides)]
        self.truth: list[object] = []

    def frames(self) -> list[bytes]:
        """Each side's, as a packed array."""
        frames: list[bytes] = []
        for turns in self.turns:
            _SCRATCH.clear().array(len(turns))
            for turn in turns:
                _SCRATCH.packed(turn)
            frames.append(_SCRATCH.take())
        return frames


class Battle:
    def __init__(self, setup: Setup, secret: bytes) -> None:
        self.world = World(setup, Secret(secret))
        self.sides = [Knowledge(setup, i, units) for i, units in enumerate(self.world.forces)]
        self.trackers = [Tracker(self.world, side) for side in self.sides]
        self.outcome: Outcome | None = None
        self.docket: dict[int, Act] = {}  # a referee's, by id. Like orders, they are given again

    def resolve_window(self) -> Resolved:
        resolved = Resolved(len(self.sides))
        self.world.facts = resolved.truth
        if self.sides[0].deploying:
            self._end_deployment()
            self._take_frames(resolved)
        else:
            for _ in range(self.world.setup.window_turns):
                for side in self.sides:
                    note_places(side)
                self._turn()
                self._take_frames(resolved)
                if self.outcome is not None:
                    break
        self.world.facts = []
        return resolved

    def resign(self, side: i64) -> None:
        defeat(self.sides[side])
        self.outcome = last_side_standing(self.sides, "resignation")

    def _end_deployment(self) -> None:
        if self.docket:
            self._enact()
            for side in self.sides:
                if side.lost.count and destroyed(side, []):
                    defeat(side)
            self.outcome = last_side_standing(self.sides, "destruction")
        for side in self.sides:
            side.deploying = False
        sense(self.world, self.trackers, [], [], [], False)
        for side in self.sides:
            side.stay_alert()
            side.end_turn()

    def _turn(self) -> None:
        """Each step is done for everyone before the next begins, so nobody goes first."""
        world = self.world
        world.turn += 1
        clouds = len(world.clouds)
        if clouds:
            world.clouds = [cloud for cloud in world.clouds if not cloud.gone(world.turn)]
        firing: list[tuple[Unit, Mission]] = []
        for side in self.sides:
            side.begin_turn(world.turn)
            if world.hushes:
                call_hitched(world, side)
                bury(side)
            _carry_out_plans(side, firing)
            muster(world, side, self.trackers)
        for tracker in self.trackers:
            if tracker.phantoms:
                tracker.age_phantoms()
        if self.docket:
            self._enact()
            firing = [(gun, mission) for gun, mission in firing if not gun.destroyed]
        if world.traps:
            spring_traps(world, self.trackers)
        self._shoot(firing)

        landed = land(world)
        if landed and world.has_lasers:
            landed = intercept(world, self.sides, landed)
        old_scars = len(world.scars)
        reach: Reach | None = None
        if landed:
            blast_structures(world, landed)
            reach = Reach(landed)
        dead: list[Unit] = []
        for side in self.sides:
            for unit in side.units:
                if unit.afflicted or world.clouds:
                    linger(world, side, unit)
            if reach is not None:
                blast_units(world, side, landed, reach)
            if any(_in_trouble(unit) for unit in side.units):
                self._mishaps(side)
                dead += bury(side)
        if world.hushes:
            dead += newly_fallen(world)
        sense(world, self.trackers, landed, dead, world.scars[old_scars:], clouds > 0)

        for side in self.sides:
            if world.hushes:
                take_stock(world, side)
                bury(side)
            side.stay_alert()
            for unit in side.units:
                if unit.laid_on is not None:
                    register(side, unit)
                if unit.kind.engages:
                    give_up_tasks(side, unit)
                if unit.reactions and not side.defeated:
                    react(side, unit)
            score_objectives(side)
            if world.hushes:
                note_unearned(world, side)
            if world.unearned[side.side] and score_counts(side):
                strike_off(world, side)
                bury(side)
            if side.lost.count and not side.defeated and destroyed(side, []):
                defeat(side)
        self.outcome = last_side_standing(self.sides, "destruction") or on_points(self.sides)
        if self.outcome is not None and world.hushes:
            for side in self.sides:
                tell_all(world, side)
                bury(side)
        for side in self.sides:
            side.end_turn()

    def _enact(self) -> None:
        enact(self.world, self.trackers, list(self.docket.values()))
        self.docket.clear()

    def _shoot(self, firing: list[tuple[Unit, Mission]]) -> None:
        world = self.world
        engaging: list[tuple[Unit, Aim]] = []
        minefields: list[Unit] = []
        for tracker in self.trackers:
            tracker.place_decoys()
            for unit in tracker.knowledge.units:
                if unit.kind.engages:
                    engaging += [(unit, aim) for aim in engage(tracker.knowledge, unit, world.turn)]
                elif unit.kind.minefield:
                    minefields.append(unit)
        for gun, mission in firing:
            fire_mission(world, self.trackers, gun, mission)
        # What is dropped comes last, or one side's smoke would spoil only the later sides' shots.
        for gun, aim in engaging:
            if not aim.weapon.drops:
                fire(world, self.trackers, gun, aim)
        for gun, aim in engaging:
            if aim.weapon.drops:
                fire(world, self.trackers, gun, aim)
        if world.missiles:
            fly_missiles(world, self.trackers)
        for tracker in self.trackers:
            if tracker.dodges:
                tracker.tell_dodges()
        if minefields:
            cross_minefields(world, self.trackers, [f for f in minefields if f.kind.ship is None])
            watch_squares(world, self.sides, [f for f in minefields if f.kind.ship is not None])

    def _mishaps(self, side: Knowledge) -> None:
        world = self.world
        for unit in [u for u in side.units if _in_trouble(u)]:
            if (
                unit.hushed
                and (unit.crashed or unit.has(EJECTING, world.turn))
                and not answers(world, side, unit)
            ):
                unit.crashed = 0
                continue
            if unit.has(EJECTING, world.turn) and not unit.destroyed:
                abandon(world, side, self.trackers, unit)
            crash_if_due(world, side, unit)
            if unit.destroyed and unit.kind.spec.movement.carries:
                spill_passengers(world, side, unit)

    def _take_frames(self, resolved: Resolved) -> None:
        for side in self.sides:
            write_frame(_SCRATCH.clear(), side)
            resolved.turns[side.side].append(_SCRATCH.take())


def _carry_out_plans(side: Knowledge, firing: list[tuple[Unit, Mission]]) -> None:
    """Everything but the shots, which wait until every side has moved."""
    # Short loops of their own let the processor fetch many units and plans from memory at once.
    tended = vec[Unit](capacity=len(side.units))
    for unit in side.units:
        unit.begin_turn()
        if unit.tended:
            tended = append(tended, unit)
    for unit in tended:
        tend(side, unit)
    travelling = vec[Unit](capacity=len(side.units))
    working = vec[Unit](capacity=len(side.units))
    for unit in side.units:
        if unit.plan and isinstance(unit.plan[0], Journey):
            travelling = append(travelling, unit)
        elif unit.plan or unit.busy or unit.speed:
            working = append(working, unit)
    for unit in travelling:
        act(unit, side.setup, side.turn)
    for unit in working:
        mission = act(unit, side.setup, side.turn)
        if mission is not None:
            firing.append((unit, mission))
    for unit in tended:
        after_moving(side, unit)


def _in_trouble(unit: Unit) -> bool:
    return unit.afflicted or unit.destroyed or unit.crashed != 0


def open_battle(
    setup: Setup,
    secret: bytes,
    units: int | None = None,
    budget: int | None = None,
    average_damage: bool = False,
) -> Battle:
    """A new battle, with every unit at a secret default place in its zone."""
    battle = Battle(setup, secret)
    battle.world.average_damage = average_damage
    for side in battle.sides:
        listed = _opening_force(setup, side.side, units, budget)
        side.awaited = [Reinforcement(force, force.spec.arrives_turn) for force in listed]
        muster(battle.world, side, battle.trackers)
    return battle


def deal_again(battle: Battle, seat: int, units: int | None, budget: int | None) -> None:
    """In window 0, give a seat its opening force afresh. New ids roll new places."""
    setup = battle.world.setup
    side = battle.sides[setup.seat_sides[seat]]
    replace_force(battle.world, side, battle.trackers, seat, [], False)
    for force in _opening_force(setup, side.side, units, budget):
        if force.seat == seat and force.spec.arrives_turn == 0:
            side.awaited.append(Reinforcement(force, 0))
    muster(battle.world, side, battle.trackers)


def _opening_force(setup: Setup, side: int, units: int | None, budget: int | None) -> list[Force]:
    return roster(setup.forces[side], units) if budget is None else affordable(setup, side, budget)
