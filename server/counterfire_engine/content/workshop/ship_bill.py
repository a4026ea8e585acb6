"""Each part of a starship at its purchase DC, and the credits that follow from it."""

from collections.abc import Iterator

from counterfire_engine.content.workshop.bill import Part, line
from counterfire_engine.content.workshop.draft import Arm, Draft, Fitting
from counterfire_engine.content.workshop_spec import Armament, MountKind, Shipyard
from counterfire_protocol.briefing import Volley
from counterfire_protocol.designs import BillLine


def weapon_dc(yard: Shipyard, sold: Armament, kind: MountKind | None, volley: Volley) -> int:
    """Of each weapon, or launcher, on that kind of mount."""
    assert sold.purchase is not None
    joined = kind.array.dc if kind and kind.array else 0
    return sold.purchase.dc + joined + yard.volleys.get(volley, 0)


def pack_dc(yard: Shipyard, sold: Armament, munition: str) -> int:
    assert sold.pack is not None and sold.pack.dc is not None
    return sold.pack.dc + yard.munitions.get(munition, 0)


def ship_bill(draft: Draft) -> list[BillLine]:
    yard, chassis = draft.shop.yard, draft.chassis
    assert chassis.hull is not None
    lines = [_at(yard, chassis.hull.dc, "chassis", chassis.title, part="chassis")]
    if (licence := yard.licences.get(draft.licence or "")) and licence.dc:
        lines.append(_at(yard, licence.dc, "licence", f"{licence.title} licence"))
    for fitting in draft.fittings:
        for arm in fitting.arms:
            if arm.sold.purchase is not None:
                lines += _arm(draft, fitting, arm)
    for key, item in draft.equipment.items():
        assert item.purchase is not None
        place = f"equipment.{draft.design['equipment'].index(key)}"
        lines.append(_at(yard, item.purchase.dc, place, item.title, mass=item.mass))
    return lines


def _arm(draft: Draft, fitting: Fitting, arm: Arm) -> Iterator[BillLine]:
    yard, place, pack = draft.shop.yard, fitting.place, arm.sold.pack
    how = fitting.kind if arm.volley == "single" else draft.shop.volleys[arm.volley]
    title = f"{arm.spec.title}, {how.title.lower()}"
    dc = weapon_dc(yard, arm.sold, fitting.kind, arm.volley)
    yield _at(yard, dc, f"{place}.weapons", title, arm.count, arm.sold.mass)
    if pack is None:
        return
    for munition, rounds in arm.load.items():
        title = draft.rules.munitions[munition].title
        if pack.rounds > 1:
            title = f"{arm.spec.title}: rack of {pack.rounds}"
        dc, packs = pack_dc(yard, arm.sold, munition), -(-rounds // pack.rounds) * arm.count
        yield _at(yard, dc, f"{place}.ammunition.{arm.key}", title, packs, pack.mass, "ammunition")


def _at(
    yard: Shipyard,
    dc: int,
    place: str,
    title: str,
    count: int = 1,
    mass: int = 0,
    part: Part = "fit",
) -> BillLine:
    priced = line(place, title, count, yard.price(dc), mass, part)
    priced["dc"] = dc
    return priced
