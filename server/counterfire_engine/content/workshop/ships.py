"""The rules for starships: arrays, racks, sizes and licences."""

from typing import Final, get_args

from counterfire_engine.content.shipyard_spec import ArrayKind, PurchaseTerms, Weight
from counterfire_engine.content.workshop.draft import Arm, Draft, Fitting, counted, unknown
from counterfire_engine.content.workshop_spec import Chassis
from counterfire_protocol.orders import ShipSize

_SIZES: Final = get_args(ShipSize)
_WEIGHTS: Final = get_args(Weight)
_NOT_ON_SHIPS: Final = ("crew", "power_packs")
_NOT_ON_ARRAYS: Final = ("gunner", "cyberlink")


def bears(chassis: Chassis, array: ArrayKind | None) -> bool:
    if array is None or chassis.hull is None:
        return True
    return _WEIGHTS.index(chassis.hull.weight) >= _WEIGHTS.index(array.weight)


def fit_ship(draft: Draft) -> None:
    design, licences = draft.design, draft.shop.yard.licences
    draft.crew = draft.chassis.crew.get("size", 1)
    for key in _NOT_ON_SHIPS:
        if key in design:
            draft.breach(key, f"A ship's hull settles its `{key}`. Leave it out.")
    draft.licence = design.get("licence", next(iter(licences)))
    if draft.licence not in licences:
        draft.breach("licence", unknown("licence", draft.licence, licences))
        draft.licence = None
    for fitting in draft.fittings:
        fitting.gunner = 1
        for key in _NOT_ON_ARRAYS:
            if key in design["mounts"][fitting.index]:
                draft.breach(f"{fitting.place}.{key}", f"A ship's mount takes no `{key}`.")
        if fitting.kind.array is not None:
            _array(draft, fitting, fitting.kind.array)
        for arm in fitting.arms:
            _allowed(draft, f"{fitting.place}.weapons", arm.spec.title, arm.sold.purchase)
            _racks(draft, fitting.place, arm)
    for key, item in draft.equipment.items():
        _allowed(draft, f"equipment.{design['equipment'].index(key)}", item.title, item.purchase)


def _array(draft: Draft, fitting: Fitting, array: ArrayKind) -> None:
    place, title = fitting.place, fitting.kind.title.lower()
    if draft.chassis.hull and not bears(draft.chassis, array):
        text = f"A {title} needs a ship that is {array.weight} or heavier."
        draft.breach(f"{place}.kind", f"{text} {draft.called} is {draft.chassis.hull.weight}.")
    if len(fitting.arms) > 1:
        text = f"The weapons of a {title} are all alike. Give each kind a mount of its own."
        draft.breach(f"{place}.weapons", text)
    elif fitting.arms and not array.least <= (count := fitting.arms[0].count) <= array.most:
        span = f"{array.least} to " if array.least < array.most else ""
        text = f"A {title} holds {span}{counted(array.most, 'weapon')}, not {count}."
        draft.breach(f"{place}.weapons", text)
    if any(arm.count > 1 and arm.volley != "single" for arm in fitting.arms):
        text = "A launcher that fires volleys cannot be joined to others. Mount it alone."
        draft.breach(f"{place}.launcher.volley", text)


def _allowed(draft: Draft, place: str, title: str, terms: PurchaseTerms | None) -> None:
    if terms is None or draft.chassis.ship is None:
        return
    size, licences = draft.chassis.ship["size"], list(draft.shop.yard.licences)
    if _SIZES.index(size) < _SIZES.index(terms.size):
        text = f"{title}: the ship must be at least {terms.size}. {draft.called} is {size}."
        draft.breach(place, text)
    if draft.licence and licences.index(draft.licence) < licences.index(terms.licence):
        text = f"{title}: it needs a {terms.licence} licence, and this design's is {draft.licence}."
        draft.breach("licence", text)


def _racks(draft: Draft, place: str, arm: Arm) -> None:
    pack, rounds = arm.sold.pack, sum(arm.load.values())
    if pack is None or arm.sold.purchase is None:
        return
    place = f"{place}.ammunition.{arm.key}"
    if rounds % pack.rounds:
        whole = -(-rounds // pack.rounds) * pack.rounds
        draft.breach(place, f"Missiles come in racks of {pack.rounds}. Load {whole}, not {rounds}.")
    elif arm.launcher and rounds < arm.launcher.rate:
        draft.breach(place, f"Load enough for one volley of {arm.launcher.rate}, not {rounds}.")
