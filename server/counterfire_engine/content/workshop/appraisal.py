"""Prices a design, and lists every rule that it breaks."""

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.workshop.bill import bill
from counterfire_engine.content.workshop.building import body_signs, structure, unit_table
from counterfire_engine.content.workshop.draft import Draft, Fitting, counted, kilograms, unknown
from counterfire_engine.content.workshop.launchers import magazine
from counterfire_engine.content.workshop.mounting import fit_mounts
from counterfire_engine.content.workshop.outfit import draws, fit_out
from counterfire_engine.content.workshop.ship_bill import ship_bill
from counterfire_engine.content.workshop.shots import shots
from counterfire_engine.content.workshop_spec import Traits
from counterfire_protocol import DEGREE
from counterfire_protocol.designs import Appraisal, Breach, Design, Fitted


class BadDesign(ValueError):
    def __init__(self, breaches: list[Breach]) -> None:
        super().__init__(f"{breaches[0]['place']}: {breaches[0]['text']}")
        self.breaches = breaches


def appraise(design: Design, rules: Catalogue) -> Appraisal:
    try:
        return _appraisal(_draft(design, rules))
    except BadDesign as error:
        return _worthless(error.breaches)


def build(design: Design, rules: Catalogue) -> Traits:
    """The unit type, as units.toml would give it."""
    draft = _draft(design, rules)
    appraisal = _appraisal(draft)
    if appraisal["breaches"]:
        raise BadDesign(appraisal["breaches"])
    return unit_table(draft, appraisal["price"])


def _draft(design: Design, rules: Catalogue) -> Draft:
    shop = rules.workshop
    if shop is None:
        raise BadDesign([{"place": "chassis", "text": "This match has no workshop."}])
    if design["chassis"] not in shop.chassis:
        text = unknown("chassis", design["chassis"], shop.chassis)
        raise BadDesign([{"place": "chassis", "text": text}])
    draft = Draft(design, rules, shop, shop.chassis[design["chassis"]])
    fit_mounts(draft)
    fit_out(draft)
    return draft


def _appraisal(draft: Draft) -> Appraisal:
    chassis = draft.chassis
    lines = ship_bill(draft) if chassis.hull else bill(draft)
    spaces = sum(fitting.spaces for fitting in draft.fittings if not fitting.kind.outside)
    grams = sum(round(1000 * line["mass"]) for line in lines if line["part"] != "chassis")
    cargo = kilograms(grams)
    if spaces > chassis.spaces:
        room = counted(chassis.spaces, "space")
        draft.breach("mounts", f"{draft.called} has {room}, and these weapons need {spaces}.")
    if cargo > chassis.cargo:
        limit = f"{chassis.cargo:,} kg" + ("" if chassis.on_foot else " of cargo")
        text = f"{draft.called} carries {limit}, and this has {cargo:,}."
        if chassis.hull:
            tons = f"{chassis.cargo / 1000:,g} tons of cargo, and this has {cargo / 1000:,g}"
            text = f"{draft.called} carries {tons}. Load fewer mines."
        draft.breach("chassis", text)
    showing = [f.kind.sign for f in draft.fittings if f.kind.sign and not f.concealed]
    known = {fitting.index: fitting for fitting in draft.fittings}
    mounts = [known.get(index) for index in range(len(draft.design.get("mounts", [])))]
    return {
        "role": draft.role,
        "price": sum(line["price"] for line in lines),
        "fit_cost": sum(line["price"] for line in lines if line["part"] == "fit"),
        "spaces_used": spaces,
        "spaces_free": chassis.spaces - spaces,
        "cargo_used": cargo,
        "cargo_free": kilograms(1000 * chassis.cargo - grams),
        "structure": structure(draft),
        "crew": draft.crew,
        "gunners": [fitting.gunner if fitting else 0 for fitting in mounts],
        "mounts": [_fitted(draft, fitting) if fitting else None for fitting in mounts],
        "power_packs": draft.power_packs,
        "power": draft.power,
        "draws": draws(draft),
        "signs": list(dict.fromkeys([*body_signs(draft), *showing])),
        "bill": lines,
        "breaches": draft.breaches,
    }


def _fitted(draft: Draft, fitting: Fitting) -> Fitted:
    launchers = [arm for arm in fitting.arms if arm.launcher and not arm.sold.purchase]
    return {
        "title": fitting.title,
        "size": fitting.size_name,
        "facing": fitting.bearing * DEGREE,
        "arc": min(map(fitting.arc, fitting.arms), default=fitting.kind.arc) * DEGREE,
        "concealed": fitting.concealed,
        "ammunition": {arm.key: arm.load for arm in fitting.arms},
        "rate": next((arm.launcher.rate for arm in fitting.arms if arm.launcher), 0),
        "holds": min(map(magazine, launchers), default=0),
        "shots": [shot for arm in fitting.arms for shot in shots(draft.rules, arm, fitting.kind)],
    }


def _worthless(breaches: list[Breach]) -> Appraisal:
    """Without a chassis there is nothing to measure against."""
    return {
        "role": "",
        "price": 0,
        "fit_cost": 0,
        "spaces_used": 0,
        "spaces_free": 0,
        "cargo_used": 0,
        "cargo_free": 0,
        "structure": 0,
        "crew": 0,
        "gunners": [],
        "mounts": [],
        "power_packs": 0,
        "power": 0,
        "draws": [],
        "signs": [],
        "bill": [],
        "breaches": breaches,
    }
