"""The public facts of a scenario, as the protocol tells them."""

import zlib
from typing import get_args

from counterfire_engine.content.scenario_spec import PlaceSpec, SideSpec
from counterfire_engine.content.weapon_spec import WeaponSpec
from counterfire_engine.knowledge.forms import REACTION_BRIEFS, forms
from counterfire_engine.weapons.twenties import links_of
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import (
    INFRARED,
    SCARS,
    SEARCHLIGHT,
    UnitType,
    device_names,
    reaction_names,
)
from counterfire_protocol.briefing import Briefing, Family, GroundLook, Place, SideBrief, TypeBrief
from counterfire_protocol.orders import Mode


def briefing(setup: Setup) -> Briefing:
    scenario = setup.scenario
    terrain = setup.terrain
    return {
        "name": setup.name,
        "title": scenario.title,
        "text": scenario.text,
        "window_turns": scenario.window_turns,
        "turn_limit": scenario.turn_limit,
        "points_to_win": scenario.points_to_win,
        "light": scenario.light,
        "atmosphere": scenario.atmosphere,
        "space": scenario.space,
        "sides": [_side(side) for side in scenario.sides],
        "objectives": [
            {**_place(place), "side": objective.side, "vital": place.vital}
            for place, objective in zip(scenario.objectives, setup.objectives)
        ],
        "types": {kind.name: _public_type(setup, kind) for kind in setup.types},
        "munitions": {
            k: {"title": m.title, "text": m.text} for k, m in setup.rules.munitions.items()
        },
        "reactions": REACTION_BRIEFS,
        "danger_close": setup.rules.artillery.danger_close,
        "scar_radii": {name: radius for name, radius in zip(SCARS, setup.scar_radii) if radius},
        "audible": dict(zip(setup.rules.sound.audible, list(setup.audible))),
        "walk": setup.rules.firearms.walk,
        "front_arc": setup.rules.perception.front_arc,
        "check_turns": setup.rules.surprise.check_turns,
        "chart": {
            "width": terrain.width,
            "height": terrain.height,
            "cell": terrain.cell,
            "heights": zlib.compress(terrain.heights, 1),
            "ground": zlib.compress(terrain.ground, 1),
            "grounds": terrain.names,
            "looks": [_look(setup, name) for name in terrain.names],
        },
    }


def _look(setup: Setup, name: str) -> GroundLook:
    """By what the ground does, so that a host's own grounds are drawn sensibly too."""
    ground = setup.rules.grounds[name]
    if ground.structure:
        return "buildings"
    if ground.cover:
        return "woods"
    if ground.graded:
        return "road"
    return "open" if name in setup.rules.goings["foot"].pace else "water"


def _place(place: PlaceSpec) -> Place:
    return {"name": place.name, "x": place.at[0], "y": place.at[1], "radius": place.radius}


def _side(side: SideSpec) -> SideBrief:
    return {
        "name": side.name,
        "zones": [
            {
                "name": name,
                "west": zone.south_west[0],
                "south": zone.south_west[1],
                "east": zone.north_east[0],
                "north": zone.north_east[1],
            }
            for name, zone in side.zones.items()
        ],
        "surveyed": [_place(place) for place in side.surveyed],
    }


def _public_type(setup: Setup, kind: UnitType) -> TypeBrief:
    """Forms are most of a briefing's bytes, so they wait until a side has the type."""
    brief = type_brief(setup, kind)
    if not setup.fields(kind):
        brief["forms"] = []
    return brief


def _modes(weapon: WeaponSpec) -> list[Mode]:
    if weapon.firearm is not None:
        return weapon.firearm.modes
    return ["single", "auto"] if weapon.ship is not None and weapon.ship.rate == "auto" else []


def type_brief(setup: Setup, kind: UnitType) -> TypeBrief:
    flight = kind.spec.movement.flight
    seismic = kind.spec.sensors.seismic
    gear = setup.rules.gear
    ship = kind.ship
    firearms = setup.rules.firearms
    offered = forms(setup, kind)
    return {
        "title": kind.spec.title,
        "role": kind.spec.role,
        "speed": kind.speed,
        "structure": kind.structure,
        "stamina": kind.spec.crew.stamina,
        "radar_range": kind.radar_range,
        "shell_range": kind.shell_range,
        "seismic_range": seismic.vehicle if seismic else 0,
        "weapons": [
            {
                "title": weapon.spec.title,
                "min_range": weapon.min_range,
                "max_range": weapon.max_range,
                "blast": weapon.blast,
                "reload_turns": weapon.reload_turns,
                "direct_range": weapon.direct_range,
                "anti_air": weapon.spec.anti_air,
                "together": weapon.together if kind.recoils else 0,
                "munitions": weapon.spec.munitions,
                "delivery": weapon.spec.delivery,
                "mount": mount.title,
                "facing": mount.facing,
                "arc": mount.arc,
                "powered": weapon.powered,
                "settings": list(weapon.spec.settings or ()),
                "salvo": mount.salvo,
                "family": get_args(Family)[weapon.family],
                "modes": _modes(weapon.spec),
                "counted": weapon.counted,
                "barrels": mount.array.barrels,
                "links": links_of(mount.array),
                "increment": weapon.spec.ship.increment if weapon.spec.ship else 0,
                "bullets": [firearms.burst, firearms.most_bullets] if weapon.spec.firearm else [],
                "volley": mount.launcher.volley if weapon.spec.ordnance else None,
                "rate": mount.launcher.rate if weapon.spec.ordnance else 0,
                "silenced": mount.kit.silencing != "none",
                "disarms": any(each.spec.effect == "disarm" for each in weapon.rounds),
                "sign": mount.sign or "",
            }
            for weapon, mount in zip(kind.weapons, kind.spec.mounts)
        ],
        "orders": list(dict.fromkeys([form["kind"] for form in offered])),
        "reactions": reaction_names(kind.reactions),
        "ceiling": flight.ceiling if flight else 0,
        "towed": kind.towed,
        "forms": offered,
        "looks_like": kind.spec.body.looks_like,
        "price": kind.spec.price,
        "coats": kind.spec.protection.coats,
        "accelerate": kind.accelerate,
        "brake": kind.brake,
        "turn_speed": kind.spec.movement.turn_speed,
        "carries": kind.spec.movement.carries,
        "engages": kind.engages,
        "screens": kind.spec.protection.screens,
        "images": kind.spec.protection.images,
        "soldier": kind.soldier,
        "ship": None
        if ship is None
        else {"size": ship.size, "defense": ship.defense, "hardness": ship.hardness},
        "minefield": kind.minefield,
        "devices": device_names(kind.devices),
        "infrared_range": gear.infrared_range if kind.devices & INFRARED else 0,
        "searchlight_range": gear.searchlight_range if kind.devices & SEARCHLIGHT else 0,
        "signs": [*kind.spec.body.signs],
    }
