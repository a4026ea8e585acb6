"""The public facts of a scenario, as the protocol tells them."""

import zlib

from counterfire_engine.content.scenario_spec import PlaceSpec, SideSpec
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import UnitType, reaction_names
from counterfire_protocol.briefing import Briefing, Place, SideBrief, TypeBrief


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
        "sides": [_side(side) for side in scenario.sides],
        "objectives": [_place(place) for place in scenario.objectives],
        "types": {kind.name: _type(kind) for kind in setup.types},
        "munitions": {
            k: {"title": m.title, "text": m.text} for k, m in setup.rules.munitions.items()
        },
        "scar_radii": {
            name: scar.radius for name, scar in setup.rules.scars.items() if scar.radius
        },
        "chart": {
            "width": terrain.width,
            "height": terrain.height,
            "cell": terrain.cell,
            "heights": zlib.compress(terrain.heights, 1),
            "ground": zlib.compress(terrain.ground, 1),
            "grounds": terrain.names,
        },
    }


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


def _type(kind: UnitType) -> TypeBrief:
    flight = kind.spec.movement.flight
    accepts = {
        "deploy": True,
        "move": kind.speed > 0,
        "hold": kind.speed > 0 or len(kind.weapons) > 0,
        "fire": len(kind.weapons) > 0,
        "emplace": kind.emplaces,
        "radar": kind.has_radar,
        "screen": kind.has_screen,
        "cover": kind.can_duck,
        "react": kind.reactions != 0,
        "tow": kind.spec.movement.tows,
        "climb": flight is not None and flight.climb > 0,
    }
    return {
        "title": kind.spec.title,
        "role": kind.spec.role,
        "speed": kind.speed,
        "structure": kind.spec.protection.structure,
        "stamina": kind.spec.crew.stamina,
        "radar_range": kind.radar_range,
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
            }
            for weapon in kind.weapons
        ],
        "orders": [order for order, accepted in accepts.items() if accepted],
        "reactions": reaction_names(kind.reactions),
        "ceiling": flight.ceiling if flight else 0,
        "towed": kind.towed,
    }
