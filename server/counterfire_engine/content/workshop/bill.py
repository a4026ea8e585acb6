"""What each part of a design costs and weighs."""

from collections.abc import Iterator
from typing import Literal

from counterfire_engine.content.workshop.draft import Arm, Draft, Fitting, kilograms
from counterfire_engine.content.workshop_spec import Item, Pack, Upgrade, WorkshopSpec
from counterfire_protocol.designs import BillLine

Part = Literal["chassis", "fit", "ammunition"]


def pack_price(shop: WorkshopSpec, pack: Pack, munition: str) -> int:
    return pack.price * shop.munition_percent.get(munition, 100) // 100


def upgrade_price(upgrade: Upgrade, launcher_price: int) -> int:
    return launcher_price * upgrade.percent // 100


def bill(draft: Draft) -> list[BillLine]:
    lines = [_chassis(draft), *_protection(draft)]
    for fitting in draft.fittings:
        lines += _mount(draft, fitting)
    for key, item in draft.equipment.items():
        place = f"equipment.{draft.design['equipment'].index(key)}"
        lines.append(_items(place, item, draft.crew if item.each_seat else 1))
    extras = draft.shop.extras
    lines.append(_items("autoloader", extras["autoloader"], draft.design.get("autoloader", 0)))
    lines.append(_items("power_packs", extras["power_packs"], draft.power_packs, "ammunition"))
    return [each for each in lines if each["count"]]


def line(
    place: str, title: str, count: int, price: int, mass: int = 0, part: Part = "fit"
) -> BillLine:
    return {
        "part": part,
        "place": place,
        "title": title,
        "count": int(count),
        "price": count * price,
        "mass": kilograms(count * mass),
    }


def _items(place: str, item: Item, count: int, part: Part = "fit") -> BillLine:
    return line(place, item.title, count, item.price, item.mass, part)


def _chassis(draft: Draft) -> BillLine:
    shop, chassis = draft.shop, draft.chassis
    title, price, mass = chassis.title, chassis.price, chassis.mass
    if chassis.carriage:
        stripped = [draft.design.get("shield"), draft.design.get("recoil")].count(False)
        price -= price * stripped * shop.stripped_percent // 100
    if draft.powered:
        title += ", powered"
        price = price * shop.powered_percent // 100
        mass = mass * shop.powered_mass_percent // 100
    return line("chassis", title, 1, price, mass, "chassis")


def _protection(draft: Draft) -> Iterator[BillLine]:
    design, shop, chassis = draft.design, draft.shop, draft.chassis
    plain, hidden = chassis.coat_price
    concealed = design.get("concealed_coats", 0)
    showing = max(design.get("armor_coats", 0) - concealed, 0)
    yield line("armor_coats", "Coat of armour", showing, plain)
    yield line("concealed_coats", "Concealed coat of armour", concealed, hidden)
    paint = shop.extras["reflective_paint"].title
    yield line("reflective_paint", paint, design.get("reflective_paint", False), plain)
    emitters = shop.emitters_a_size * chassis.size
    for name in draft.screens:
        title = f"{draft.rules.screens[name].title}, with {emitters} emitters"
        price = chassis.screen_price * shop.screen_percent[name] // 100
        yield line("screens", title, 1, price, emitters * shop.emitter_mass)
    yield _items("images", shop.extras["images"], bool(design.get("images")))


def _mount(draft: Draft, fitting: Fitting) -> Iterator[BillLine]:
    kind, place = fitting.kind, fitting.place
    price = kind.price if fitting.size is None else fitting.size.price
    times = 2 if fitting.concealed else 1
    if not kind.personal:
        yield line(place, fitting.title, 1, price * times, kind.mass * fitting.spaces * times)
    fees = kind.fees * (1 if price else times)
    for arm in fitting.arms:
        title, sold = arm.spec.title, arm.sold
        if arm.launcher is not None:
            yield from _launcher(draft.shop, place, arm)
        elif sold.price:
            yield line(f"{place}.weapons", title, arm.count, sold.price, sold.mass)
        yield from _kit(place, arm)
        if fees:
            yield line(f"{place}.weapons", f"{title}: mounting", arm.count, sold.fee * fees // 100)
        yield from _ammunition(draft, f"{place}.ammunition.{arm.key}", arm)
    yield _items(f"{place}.cyberlink", draft.shop.extras["cyberlink"], fitting.links)


def _launcher(shop: WorkshopSpec, place: str, arm: Arm) -> Iterator[BillLine]:
    assert arm.launcher is not None
    title, price = arm.spec.title, arm.sold.price * arm.times
    kind = f"{title}, {shop.volleys[arm.launcher.volley].title.lower()}"
    yield line(f"{place}.weapons", kind, arm.count, price, arm.sold.mass * arm.times)
    for name, upgrade in shop.upgrades.items():
        count, each = arm.launcher.upgrades[name] * arm.count, upgrade_price(upgrade, price)
        yield line(f"{place}.launcher.{name}", f"{title}: {upgrade.title.lower()}", count, each)


def _kit(place: str, arm: Arm) -> Iterator[BillLine]:
    for part in arm.kit.values():
        assert arm.spec.firearm is not None
        mass = part.mass[arm.spec.firearm.grip]
        yield line(f"{place}.kit", part.title, arm.count, part.price, mass)
        if part.also is not None:
            yield _items(f"{place}.kit", part.also, arm.count)
        if part.spare is not None:
            yield _items(f"{place}.spares", part.spare, arm.spares, "ammunition")


def _ammunition(draft: Draft, place: str, arm: Arm) -> Iterator[BillLine]:
    """A pack that is only part used is paid for whole, but can be shared between munitions."""
    pack = arm.sold.pack
    if pack is None:
        return
    loaded = bought = 0
    for munition, rounds in arm.load.items():
        loaded += rounds
        packs = -(-loaded // pack.rounds) - bought
        bought += packs
        title = f"{arm.spec.title}: {draft.rules.munitions[munition].title} rounds"
        price = pack_price(draft.shop, pack, munition)
        packed = line(place, title, packs * arm.count, price, pack.mass, "ammunition")
        packed["count"] = rounds * arm.count
        yield packed
