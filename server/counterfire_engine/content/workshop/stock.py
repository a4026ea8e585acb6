"""Makes ordinary unit types of a catalogue's chassis and stock designs."""

from collections.abc import Iterable, Iterator

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.workshop.appraisal import BadDesign, build
from counterfire_engine.content.workshop.ship_bill import pack_dc
from counterfire_engine.content.workshop_spec import Armament, Traits, WorkshopSpec


class BadStock(BadDesign):
    def __init__(self, key: str, error: BadDesign) -> None:
        super().__init__([{**b, "place": f"designs.{key}.{b['place']}"} for b in error.breaches])


def undesigned(catalogue: Traits, more_designs: Iterable[str] = ()) -> Traits:
    """Without the units that only change figures of a designed type, so that it can be checked."""
    shop, designs, units = (catalogue.get(key) for key in ("workshop", "designs", "units"))
    chassis = shop.get("chassis") if isinstance(shop, dict) else None
    if not (isinstance(chassis, dict) and isinstance(designs, dict) and isinstance(units, dict)):
        return catalogue
    designed = {*chassis, *designs, *more_designs}
    whole = {key: unit for key, unit in units.items() if key not in designed}
    return catalogue | {"units": whole}


def stocked(catalogue: Traits, parts: Catalogue) -> Traits:
    """`parts` is the `undesigned` catalogue. An entry of `units` changes the design of its name."""
    if parts.workshop is None:
        return catalogue
    built: Traits = {}
    for key, chassis in parts.workshop.chassis.items():
        built[key] = build({"name": chassis.title, "chassis": key}, parts)
        del built[key]["body"]["looks_like"]
    for key, design in parts.designs.items():
        try:
            built[key] = build(design, parts)
        except BadDesign as error:
            raise BadStock(key, error) from None
    units = catalogue["units"]
    for sold, munition, mine in _mines(parts, parts.workshop):
        yard = parts.workshop.yard
        built[mine] = {"price": yard.price(pack_dc(yard, sold, munition))}
    made = {key: changed(unit, units.get(key, {})) for key, unit in built.items()}
    return catalogue | {"units": units | made}


def _mines(parts: Catalogue, shop: WorkshopSpec) -> Iterator[tuple[Armament, str, str]]:
    """A mine costs the same deployed as it does in a minelayer's hold."""
    for key, sold in shop.weapons.items():
        for munition in parts.weapons[key].munitions:
            if sold.purchase and sold.pack and (mine := parts.munitions[munition].lays):
                yield sold, munition, mine


def changed(old: Traits, new: Traits) -> Traits:
    """Tables are merged at every depth, and anything else is replaced."""
    both = [k for k, v in new.items() if isinstance(v, dict) and isinstance(old.get(k), dict)]
    return old | new | {key: changed(old[key], new[key]) for key in both}
