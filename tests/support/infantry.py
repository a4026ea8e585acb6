"""Soldiers and launchers for tests, as rows of a catalogue's `units`."""

from support.battles import Field, merged


def soldier(*mounts, vest=0, **crew):
    skills = {"stamina": 45, "reaction": 50, "logic": 50, "dexterity": 60, "projectile": 3}
    return {
        "title": "Soldier",
        "role": "infantry",
        "body": {"nature": "person", "height": 1.8, "seen_within": 1000},
        "movement": {"going": "foot", "speed": 30},
        "sensors": {"optics": 100, "hearing": 15},
        "mounts": list(mounts),
        "protection": {"vest": vest},
        "crew": skills | {"firearms": 6, "missile_weapons": "4D"} | crew,
    }


def carried(weapon, ammo=200, **more):
    return {"weapon": weapon, "ammo": ammo, "gunner": 1, **more}


def platform(*mounts, flies=False):
    """A truck or an aircraft, without momentum."""
    flight = {"cruise": 100, "lowest": 3, "ceiling": 1000, "climb": 50}
    aircraft = {"movement": {"going": "air", "speed": 300, "flight": flight}}
    truck = soldier(*mounts, firearms=0, vehicle_weapons="4D") | {
        "body": {"nature": "vehicle", "height": 3, "seen_within": 3000},
        "movement": {"going": "wheels", "speed": 100, "sound": "engine"},
        "protection": {"structure": 150},
    }
    return merged(truck, aircraft) if flies else truck


def firefight(seed):
    """Two sides with every firearm, launcher and minefield, on a small map."""
    warheads = dict.fromkeys(["torpedo", "ion", "cluster", "multiple", "homing"], 9)
    loads = dict.fromkeys(["subsonic", "armour-piercing"], 60)
    units = {
        name: soldier(carried(weapon, kit={"silencing": name, "spares": 1}, stock=loads), vest=4)
        for name, weapon in (
            ("silencer", "light-pistol"),
            ("insert", "smg"),
            ("gas", "sniper-rifle"),
        )
    }
    units["sapper"] = soldier(*map(carried, ["shotgun", "demolition-charge", "mine-tools"]))
    units["rocketeer"] = soldier(carried("shoulder-launcher", 0, stock=warheads))
    for volley in ("rapid", "autofire", "committed", "barrage"):
        launcher = {"volley": volley, "rate": 9, "range": 1}
        units[volley] = platform(carried("missile-launcher", 9, stock=warheads, launcher=launcher))
    rack = carried("bomb-rack", launcher={"volley": "barrage", "rate": 9})
    units["bomber"] = platform(rack, flies=True)
    kinds = [*units, "pressure-mines", "motion-mines", "heat-mines", "sound-mines", "spotter"]
    lines = [{"type": k, "callsign": k, "zone": "All", "replaced_after": 3} for k in kinds]
    chart = {"width": 40, "height": 40, "cell": 15, "relief": 4, "woods_percent": 15}
    # Nobody stays on guard, and few can see, so that some are taken unawares.
    rules = {"units": units, "surprise": {"alert_turns": 0, "check_turns": 7}}
    light = ("day", "night")[seed % 2]
    return Field(lines, lines, chart=chart, catalogue=rules, light=light, seed=seed, deploying=True)
