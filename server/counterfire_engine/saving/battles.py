"""Saves and loads a whole battle. Doing so between windows changes no byte of what follows."""

from typing import Final, get_args

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.battle import Battle
from counterfire_engine.saving.flying import (
    load_hushes,
    load_missile,
    load_shell,
    load_sound,
    save_hushes,
    save_missile,
    save_shell,
    save_sound,
)
from counterfire_engine.saving.numbers import Reader, put, put_flag, put_wide
from counterfire_engine.saving.sides import (
    load_knowledge,
    load_tracker,
    save_knowledge,
    save_tracker,
)
from counterfire_engine.victory import Outcome
from counterfire_engine.world.scar import MINE, SMOKESCREEN, Scar, is_cloud
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.truth import Hidden, World
from counterfire_protocol.replies import Ending

_ENDINGS: Final[tuple[Ending, ...]] = get_args(Ending)
_DRAW: Final = -1
_RAZED: Final = -1
_SCRATCH: Final = BytesWriter()  # shared, so that it need not be grown on every window


def save_battle(battle: Battle, whole: bool = True) -> bytes:
    """All of it, or only what has changed since the last save."""
    out = _SCRATCH
    out.truncate(0)
    _save_world(out, battle.world, whole)
    for side in battle.sides:
        save_knowledge(out, side, whole)
    for tracker in battle.trackers:
        save_tracker(out, tracker, whole)
    save_hushes(out, battle.world)
    outcome = battle.outcome
    put_flag(out, outcome is not None)
    if outcome is not None:
        put(out, _DRAW if outcome.winner is None else outcome.winner)
        put(out, _ENDINGS.index(outcome.ending))
    return out.getvalue()


def load_battle(setup: Setup, secret: bytes, *saves: bytes) -> Battle:
    """From a whole save, and each save of changes since."""
    battle = Battle(setup, secret)
    world = battle.world
    scars: dict[i64, Hidden] = {}
    for saved in saves:
        read = Reader(saved)
        _load_world(read, world, scars)
        for side in battle.sides:
            side.turn = world.turn
            load_knowledge(read, side)
        for tracker in battle.trackers:
            load_tracker(read, tracker, battle.sides)
        load_hushes(read, world)
        if read.flag():
            winner = read.number()
            battle.outcome = Outcome(None if winner == _DRAW else winner, _ENDINGS[read.number()])
        if not read.finished():
            raise ValueError("the saved battle is damaged: it runs on past its end")
    world.take_stock([side.forces for side in battle.sides])
    world.scars = [hidden for hidden in scars.values() if not hidden.forgotten(world.turn)]
    lasting = [hidden.scar for hidden in world.scars if not hidden.scar.gone(world.turn)]
    world.clouds = [scar for scar in lasting if is_cloud(scar.what)]
    world.traps = [h for h in world.scars if h.scar.what >= SMOKESCREEN and not h.spent]
    for side in battle.sides:
        for unit in side.units:
            unit.refocus(world.turn)
        for hidden in world.scars:  # each is saved once, with who has seen it
            if not hidden.unseen_by & 1 << side.side:
                side.add_scar(hidden.known_to(side.side))
        side.new_scars = []
    return battle


def _save_world(out: BytesWriter, world: World, whole: bool) -> None:
    put(out, world.turn)
    put(out, len(world.shells))
    for shell in world.shells:
        save_shell(out, shell)
    put_flag(out, world.average_damage)
    put(out, len(world.missiles))
    for missile in world.missiles:
        save_missile(out, missile)
    put(out, len(world.sounds))
    for sound in world.sounds:
        save_sound(out, sound)
    scars = [
        h for h in (world.scars if whole else world.unsaved_scars) if not h.forgotten(world.turn)
    ]
    world.unsaved_scars.clear()
    put(out, world.scars_made)
    put(out, len(scars))
    for hidden in scars:
        put(out, world.scars_made - hidden.number)
        put(out, hidden.scar.what)
        put_wide(out, hidden.scar.x)
        put_wide(out, hidden.scar.y)
        put(out, hidden.scar.until)
        put(out, hidden.unseen_by)
        put(out, len(hidden.found_late))
        for found in hidden.found_late:
            put(out, found)
        if hidden.scar.what == MINE:
            put(out, hidden.layer)
            put(out, hidden.weapon)
            put_flag(out, hidden.spent)
    if whole:
        world.unsaved_cells = sorted([*world.battered, *world.razed])
    put(out, len(world.unsaved_cells))
    if world.unsaved_cells:
        for cell in world.unsaved_cells:
            put(out, cell)
            put(out, world.battered.get(cell, _RAZED))
        world.unsaved_cells.clear()


def _load_world(read: Reader, world: World, scars: dict[i64, Hidden]) -> None:
    world.turn = read.number()
    world.shells = [load_shell(read, world.setup) for _ in range(read.number())]
    world.average_damage = read.flag()
    world.missiles = [load_missile(read, world.setup) for _ in range(read.number())]
    world.sounds = [load_sound(read) for _ in range(read.number())]
    world.scars_made = read.number()
    for _ in range(read.number()):
        number = world.scars_made - read.number()
        scar = Scar(read.number(), read.wide(), read.wide(), read.number())
        hidden = scars[number] = Hidden(number, scar, read.number())
        hidden.found_late = vec[i64]([read.number() for _ in range(read.number())])
        if scar.what == MINE:
            hidden.layer = read.number()
            hidden.weapon = read.number()
            hidden.spent = read.flag()
    for _ in range(read.number()):
        cell = read.number()
        points = read.number()
        if points == _RAZED:
            world.battered.pop(cell, 0)
            world.razed.add(cell)
        else:
            world.battered[cell] = points
