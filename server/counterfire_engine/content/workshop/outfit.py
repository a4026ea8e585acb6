"""The rules for a design's armour, screens, equipment and power."""

from collections import Counter
from collections.abc import Sequence

from counterfire_engine.content.workshop.draft import Draft, counted, unknown
from counterfire_engine.content.workshop.ships import fit_ship
from counterfire_engine.content.workshop_spec import Chassis, Equipment, WorkshopSpec
from counterfire_protocol.designs import Draw


def like_size(shop: WorkshopSpec, chassis: Chassis) -> list[str]:
    """What a holo-screen on this chassis can pass for."""
    return [
        key
        for key, other in shop.chassis.items()
        if abs(other.size - chassis.size) <= shop.like_size
        and not (other.hull or chassis.hull)
        and other.on_foot == chassis.on_foot
        and ("flight" in other.movement) == ("flight" in chassis.movement)
    ]


def suits(item: Equipment, chassis: Chassis) -> bool:
    return item.personal == chassis.on_foot and bool(item.purchase) == bool(chassis.hull)


def fit_out(draft: Draft) -> None:
    _armour(draft)
    _screens(draft)
    _equipment(draft)
    if draft.chassis.hull is not None:
        fit_ship(draft)
    else:
        _power(draft)
        if "licence" in draft.design:
            draft.breach("licence", "Only a starship has a `licence`. Leave it out.")
    if not draft.chassis.carriage:
        for key in ("drive", "shield", "recoil", "autoloader"):
            if key in draft.design:
                draft.breach(key, f"Only a gun carriage has `{key}`. Leave it out.")


def _armour(draft: Draft) -> None:
    most, concealable = draft.chassis.coats
    coats = draft.design.get("armor_coats", 0)
    concealed = draft.design.get("concealed_coats", 0)
    if coats > most:
        text = f"{draft.called} takes {counted(most, 'coat')} of armour, and this has {coats}."
        draft.breach("armor_coats", text)
    if concealed > concealable:
        text = f"{draft.called} can conceal {counted(concealable, 'coat')}, not {concealed}."
        draft.breach("concealed_coats", text)
    if concealed > coats:
        text = f"Concealed coats are among the `armor_coats`, and this has only {coats}."
        draft.breach("concealed_coats", text)
    if draft.design.get("reflective_paint") and not most:
        draft.breach("reflective_paint", f"{draft.called} takes no coats, even of paint.")


def _once(draft: Draft, place: str, names: Sequence[str]) -> None:
    if twice := [name for name, times in Counter(names).items() if times > 1]:
        draft.breach(place, f"{twice[0]!r} is listed twice. Remove one.")


def _screens(draft: Draft) -> None:
    design, shop = draft.design, draft.shop
    _once(draft, "screens", design.get("screens", []))
    draft.screens = list(dict.fromkeys(design.get("screens", [])))
    if draft.screens and not draft.chassis.screen_price:
        draft.breach("screens", f"{draft.called} takes no screens.")
    images = design.get("images", [])
    _once(draft, "images", images)
    if images and "holo" not in draft.screens:
        draft.breach("images", "Images need a holo-screen. Add 'holo' to `screens`.")
    if len(images) > shop.images:
        draft.breach("images", f"A holo disk holds {counted(shop.images, 'image')}.")
    alike = like_size(shop, draft.chassis) if images else []
    for index, image in enumerate(images):
        if image not in alike:
            text = f"{draft.called} cannot pass for {image!r}. Choose from {', '.join(alike)}."
            draft.breach(f"images.{index}", text)


def _equipment(draft: Draft) -> None:
    names = draft.design.get("equipment", [])
    sold = draft.shop.equipment
    _once(draft, "equipment", names)
    for index, name in enumerate(names):
        place = f"equipment.{index}"
        if item := sold.get(name):
            if not suits(item, draft.chassis):
                user = "a soldier" if item.personal else "a vehicle or a carriage"
                user = "a starship" if item.purchase else user
                draft.breach(place, f"Only {user} takes the {item.title.lower()}.")
                continue
            if item.vest and any(worn.vest for worn in draft.equipment.values()):
                draft.breach(place, f"{draft.called} wears one piece of body armour.")
            draft.equipment[name] = item
            if item.needs and item.needs not in draft.screens:
                screen = draft.rules.screens[item.needs].title.lower()
                draft.breach(place, f"The {item.title.lower()} needs a {screen}.")
            if item.each_seat and draft.chassis.carriage:
                draft.breach(place, f"{draft.called} has no seats.")
        elif name in draft.shop.weapons:
            draft.breach(place, f"Put the {name} among a mount's `weapons`.")
        elif name == "cyberlink":
            draft.breach(place, "Set `cyberlink` on each mount that is to be linked.")
        else:
            draft.breach(place, unknown("equipment", name, sold))
    shows = draft.design.get("images") or any(item.needs for item in draft.equipment.values())
    if "holo" in draft.screens and not shows:
        draft.breach("images", "The holo-screen has nothing to show. Give it an image.")


def _power(draft: Draft) -> None:
    if draft.chassis.on_foot:
        if draft.design.get("power_packs"):
            draft.breach("power_packs", f"{draft.called} takes no power packs.")
        return
    adapters = draft.shop.adapters
    lasers = sum(arm.count for arm in draft.arms if arm.spec.settings)
    other = sum(arm.count for arm in draft.arms if arm.spec.powered) - lasers
    other += sum(item.powered for item in draft.equipment.values())
    other += sum(fitting.links for fitting in draft.fittings)
    needed = max(-(-lasers // adapters.weapons), -(-other // adapters.other), bool(draft.screens))
    draft.power_packs = draft.design.get("power_packs", int(needed))
    if draft.power_packs < needed:
        text = (
            f"This needs {counted(int(needed), 'power pack')}: each runs the screens, "
            f"{counted(adapters.weapons, 'laser')} and {counted(adapters.other, 'other device')}."
        )
        draft.breach("power_packs", text)


def draws(draft: Draft) -> list[Draw]:
    rules = draft.rules
    minute = {"infrared": rules.gear.infrared_draw, "jammer": rules.gear.jammer_draw}
    minute |= {"cloak": rules.starships.cloak_draw, "stealth": rules.starships.stealth_draw}
    minute["radar"] = draft.shop.radar["draw"]
    found = [
        (item.title, minute[key], "minute") for key, item in draft.gear.items() if key in minute
    ]
    for screen in (rules.screens[name] for name in draft.screens):
        found.append((screen.title, 1, "minute"))
        if screen.stops:
            found.append((screen.title, screen.cost, "die"))
    for spec in {arm.key: arm.spec for arm in draft.arms if arm.spec.powered}.values():
        if spec.settings:
            found.append((f"{spec.title}, at most", spec.settings[1], "shot"))
        else:
            found.append((spec.title, rules.gear.searchlight_draw, "minute"))
    if links := sum(fitting.links for fitting in draft.fittings):
        title = draft.shop.extras["cyberlink"].title
        found.append((title, links * rules.gunnery.cyberlink_draw, "turn"))
    return [{"title": title, "power": power, "per": per} for title, power, per in found]
