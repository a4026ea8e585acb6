"""The rules for what a soldier carries, and for the kit on its firearms."""

from counterfire_engine.content.weapon_spec import WeaponSpec
from counterfire_engine.content.workshop.draft import Arm, Draft, Fitting, unknown
from counterfire_engine.content.workshop_spec import Accessory, Armament
from counterfire_protocol.designs import DesignMount


def misfit(part: Accessory, spec: WeaponSpec, sold: Armament) -> str | None:
    """Why this weapon never takes this kit."""
    weapon, title = f"The {spec.title.lower()}", part.title.lower()
    if spec.firearm is None:
        return f"{weapon} is no firearm, and takes no kit."
    if "silencing" in part.gives and not spec.firearm.silences:
        return f"{weapon} cannot be silenced."
    if spec.firearm.grip not in part.mass:
        return f"{weapon} takes no {title}."
    if part.ported and not sold.ported:
        return f"{weapon} is not made with an {title}. Have it converted."
    return None


def fit_kit(draft: Draft, fitting: Fitting, mount: DesignMount) -> None:
    place = f"{fitting.place}.kit"
    for arm in fitting.arms:
        for name in mount.get("kit", []):
            if fault := _fault(draft, arm, name):
                draft.breach(place, fault)
            else:
                arm.kit[name] = draft.shop.kit[name]
        for part in arm.kit.values():
            if part.needs and part.needs not in arm.kit:
                needed = draft.shop.kit[part.needs].title.lower()
                draft.breach(place, f"Fit a {needed} to take the {part.title.lower()}.")
        if arm.fitted.get("silencing") == "silencer" and not _slow(draft, arm):
            text = "A silencer needs a damage code of L, or subsonic rounds. Load some"
            draft.breach(place, f"{text}, or fit a suppressor.")
        if any(part.spare for part in arm.kit.values()):
            arm.spares = mount.get("spares", 0)
        elif mount.get("spares"):
            draft.breach(f"{fitting.place}.spares", "Spare inserts are for an insert suppressor.")


def _fault(draft: Draft, arm: Arm, name: str) -> str | None:
    part = draft.shop.kit.get(name)
    if part is None:
        return unknown("kit", name, draft.shop.kit)
    if name in arm.kit:
        return f"{name!r} is listed twice. Remove one."
    for other in arm.kit.values():
        if other.gives.keys() & part.gives.keys():
            return f"Choose between the {other.title.lower()} and the {part.title.lower()}."
    return misfit(part, arm.spec, arm.sold)


def _slow(draft: Draft, arm: Arm) -> bool:
    assert arm.spec.firearm is not None
    return arm.spec.firearm.code == "L" or any(draft.rules.munitions[m].subsonic for m in arm.load)


def check_carried(draft: Draft) -> None:
    carried = {arm.key for arm in draft.arms}
    inserts = 0
    for fitting in draft.fittings:
        for arm in fitting.arms:
            if arm.sold.fired_from and carried.isdisjoint(arm.sold.fired_from):
                rifles = " or ".join(draft.rules.weapons[k].title for k in arm.sold.fired_from)
                text = f"Only the {rifles.lower()} launches a {arm.spec.title.lower()}. Carry one."
                draft.breach(f"{fitting.place}.weapons", text)
            if arm.fitted.get("silencing") == "insert" and (inserts := inserts + 1) > 1:
                text = "A soldier keeps up one insert suppressor. Silence this weapon another way."
                draft.breach(f"{fitting.place}.kit", text)
        if draft.chassis.on_foot and fitting.cyberlink:
            draft.breach(f"{fitting.place}.cyberlink", f"{draft.called} takes no cyberlink.")
