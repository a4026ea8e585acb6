"""What a design's firearms and launchers do, for the designer to show."""

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.infantry_spec import Kit
from counterfire_engine.content.ordnance_spec import Launcher
from counterfire_engine.content.ship_spec import Array
from counterfire_engine.content.shipyard_spec import ArrayKind
from counterfire_engine.content.unit_spec import MountSpec
from counterfire_engine.content.workshop.draft import Arm
from counterfire_engine.content.workshop.ship_wares import array_damage
from counterfire_engine.content.workshop_spec import MountKind
from counterfire_engine.weapons.firearms import gunshot
from counterfire_engine.weapons.sixes import code_text
from counterfire_engine.world.drill import SINGLE, Drill
from counterfire_engine.world.traits import Weapon, with_range
from counterfire_protocol.designs import ShotFigures


def shots(rules: Catalogue, arm: Arm, kind: MountKind) -> list[ShotFigures]:
    if arm.sold.purchase:
        return [_array(arm, kind.array)] if arm.spec.ship and kind.array else []
    if arm.spec.firearm is not None:
        return [_bullet(rules, arm, munition) for munition in arm.load]
    return [_warhead(rules, arm, munition) for munition in arm.load if arm.launcher]


def _array(arm: Arm, kind: ArrayKind) -> ShotFigures:
    array = Array(barrels=min(arm.count, kind.most), link=kind.link)
    return {
        "munition": arm.spec.title,
        "damage": array_damage(arm.spec, array),
        "range": 0,
        "noise": 0,
        "silenced": False,
        "cracks": False,
    }


def _bullet(rules: Catalogue, arm: Arm, munition: str) -> ShotFigures:
    drill = Drill()
    drill.low_gas = True
    drill.insert = rules.firearms.insert_rounds
    load = rules.munitions[munition]
    shot = gunshot(rules, arm.spec, load, Kit.model_validate(arm.fitted), drill, SINGLE, 1)
    return {
        "munition": load.title,
        "damage": shot.code(),
        "range": max(arm.spec.direct.values()),
        "noise": rules.sound.audible[shot.sound],
        "silenced": shot.silenced,
        "cracks": shot.cracks,
    }


def _warhead(rules: Catalogue, arm: Arm, munition: str) -> ShotFigures:
    load = rules.munitions[munition]
    assert load.warhead is not None and arm.launcher is not None
    upgrades = arm.launcher.upgrades
    mount = MountSpec(weapon=arm.key, ammo=0, launcher=Launcher(range=upgrades["range"]))
    code = code_text(load.warhead.damage + upgrades["damage"])
    reach = with_range(Weapon(0, arm.spec, rules), mount, rules).direct_range
    return {
        "munition": load.title,
        "damage": code if load.warhead.heads == 1 else f"{load.warhead.heads} × {code}",
        "range": reach if arm.spec.delivery == "missile" else 0,
        "noise": rules.sound.audible[arm.spec.sound] if arm.spec.sound else 0,
        "silenced": False,
        "cracks": False,
    }
