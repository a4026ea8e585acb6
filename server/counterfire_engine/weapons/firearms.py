"""A firearm's target number, its damage and its noise."""

from mypy_extensions import i64

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.infantry_spec import Firearm, FirearmRules, Kit
from counterfire_engine.content.weapon_spec import MunitionSpec, WeaponSpec
from counterfire_engine.world.drill import MODES, POSTURES, SINGLE, Drill
from counterfire_engine.world.gunshot import Gunshot

Modifiers = list[tuple[str, i64]]


def stance_modifiers(rules: FirearmRules, firearm: Firearm, kit: Kit, drill: Drill) -> Modifiers:
    posture = POSTURES[drill.posture]
    return [
        (posture, rules.postures[posture].modifier),
        ("unsighted", 0 if drill.sighted else rules.unsighted),
        ("one hand", rules.one_handed[firearm.grip] if drill.one_handed else 0),
        (f"{kit.sight} sight", rules.sights[kit.sight].modifier),
        ("aiming", -useful_aim(rules, kit, drill, drill.aimed)),
    ]


def useful_aim(rules: FirearmRules, kit: Kit, drill: Drill, actions: i64) -> i64:
    return actions if drill.sighted else min(actions, rules.sights[kit.sight].hip_aim)


def take_recoil(rules: FirearmRules, kit: Kit, drill: Drill, mode: i64, bullets: i64) -> i64:
    """The penalty on this pull. What it adds stays for the rest of the turn."""
    if mode != SINGLE:
        drill.recoil += bullets + (bullets // rules.bullets_a_step if drill.one_handed else 0)
    penalty = max(drill.recoil - _compensation(rules, kit, drill), 0)
    if mode == SINGLE:
        drill.recoil += rules.second_shot
    return penalty


def gunshot(
    rules: Catalogue,
    weapon: WeaponSpec,
    load: MunitionSpec,
    kit: Kit,
    drill: Drill,
    mode: i64,
    bullets: i64,
) -> Gunshot:
    firearm = weapon.firearm
    assert firearm is not None
    silenced = _silenced(firearm, load, kit, drill, mode, bullets)
    slow = silenced or load.subsonic
    power: i64 = firearm.power * rules.firearms.silenced_percent // 100 if slow else firearm.power
    level: i64 = max("LMSD".index(firearm.code) - (1 if slow else 0), 0)
    if mode != SINGLE:
        power += bullets
        level = min(level + bullets // rules.firearms.bullets_a_step, 3)
    ear = rules.perception
    hearing: i64 = ear.target + (ear.silenced if silenced else ear.loud)[MODES[mode]]
    sound = weapon.sound or "action"
    if silenced:
        sound = "subsonic" if load.subsonic or kit.silencing == "silencer" else "suppressed"
        hearing += ear.repeater if is_repeater(kit, drill) else 0
    shot = Gunshot(power, level, load.armour_percent, sound, hearing or -1)  # 0 means no roll
    shot.silenced = silenced
    shot.cracks = not slow
    shot.clatters = not is_repeater(kit, drill)
    return shot


def is_repeater(kit: Kit, drill: Drill) -> bool:
    return drill.repeater and kit.silencing == "gas"


def boxes_filled(rules: FirearmRules, stamina: i64, full: i64) -> i64:
    boxes: i64 = rules.boxes[-1]
    return boxes - (stamina * boxes + full - 1) // full


def wound_modifier(rules: FirearmRules, stamina: i64, full: i64) -> i64:
    filled = boxes_filled(rules, stamina, full)
    return len([boxes for boxes in rules.boxes[:-1] if filled >= boxes])


def _silenced(
    firearm: Firearm, load: MunitionSpec, kit: Kit, drill: Drill, mode: i64, bullets: i64
) -> bool:
    if kit.silencing == "silencer":
        return mode == SINGLE and (firearm.code == "L" or load.subsonic)
    if kit.silencing == "insert":
        return drill.insert >= bullets
    return kit.silencing == "gas" and (drill.low_gas or load.subsonic)


def _compensation(rules: FirearmRules, kit: Kit, drill: Drill) -> i64:
    points: i64 = rules.postures[POSTURES[drill.posture]].braced
    if kit.stock and drill.sighted and not drill.one_handed:
        points += rules.stock + (rules.shock_pads if kit.shock_pads else 0)
    if kit.silencing != "none":
        points += rules.silencer if kit.silencing == "silencer" else rules.suppressor
    return points + (rules.gas_vent if kit.gas_vent else 0) + (rules.gyro if kit.gyro else 0)
