"""The rules for launchers and bomb racks: their volleys, upgrades and magazines."""

from math import isqrt
from typing import cast, get_args

from counterfire_engine.content.weapon_spec import WeaponSpec
from counterfire_engine.content.workshop.draft import Arm, Draft, Launch, counted, unknown
from counterfire_engine.content.workshop_spec import Armament, UpgradeName, WorkshopSpec
from counterfire_protocol.briefing import Volley
from counterfire_protocol.designs import DesignLauncher


def useless(name: UpgradeName, spec: WeaponSpec, volley: str) -> str | None:
    """Why this upgrade would do nothing here."""
    if spec.ship:
        return "A ship's launcher takes no upgrades."
    if name == "step" and volley != "autofire":
        return "Only autofire has a `step`."
    if name == "range" and spec.delivery != "missile":
        return f"The {spec.title.lower()} has no range to upgrade: its rounds only fall."
    return None


def volleys_of(shop: WorkshopSpec, sold: Armament) -> list[Volley]:
    return [volley for volley in shop.volleys if not sold.purchase or volley in shop.yard.volleys]


def fit_launcher(draft: Draft, place: str, arm: Arm, given: DesignLauncher) -> None:
    """It comes full of its first munition. What is out of bounds is taken as the usual."""
    volley = given.get("volley", "single")
    if volley not in (made := volleys_of(draft.shop, arm.sold)):
        draft.breach(f"{place}.volley", unknown("volley", volley, made))
        volley = "single"
    kind = draft.shop.volleys[volley]
    rate = given.get("rate", kind.rate)
    least, most = kind.rates
    if not least <= rate <= most:
        span = f"{least} to {most}" if least < most else f"{most}"
        draft.breach(f"{place}.rate", f"The rate for {kind.title.lower()} is {span}, not {rate}.")
        rate = kind.rate
    elif volley == "barrage" and arm.spec.delivery == "missile" and isqrt(rate) ** 2 != rate:
        text = f"A barrage covers a square, at a round for each space. Try {isqrt(rate) ** 2}."
        draft.breach(f"{place}.rate", text)
    upgrades = {name: cast(int, given.get(name, 0)) for name in get_args(UpgradeName)}
    for name, count in upgrades.items():
        if count and (fault := _fault(draft, arm, volley, name, count)):
            draft.breach(f"{place}.{name}", fault)
            upgrades[name] = 0
    arm.launcher = Launch(volley, rate, kind.times, upgrades)
    arm.load = {arm.spec.munitions[0]: magazine(arm)}


def _fault(draft: Draft, arm: Arm, volley: str, name: UpgradeName, count: int) -> str | None:
    upgrade = draft.shop.upgrades.get(name)
    if upgrade is None:
        return unknown("upgrade", name, draft.shop.upgrades)
    if count > upgrade.most:
        return f"A launcher takes {counted(upgrade.most, 'upgrade')} of `{name}`, not {count}."
    return useless(name, arm.spec, volley)


def magazine(arm: Arm) -> int:
    """The rounds that a launcher holds: never less than one whole volley."""
    assert arm.launcher is not None
    if arm.sold.purchase and (rack := arm.sold.pack):  # only its usual load: it takes any number
        return -(-max(arm.sold.rounds, arm.launcher.rate) // rack.rounds) * rack.rounds
    load = max(arm.sold.rounds * arm.times, arm.launcher.rate)
    return load * (1 + arm.launcher.upgrades["ammunition"])


def check_magazine(draft: Draft, place: str, arm: Arm) -> None:
    assert arm.launcher is not None
    title, rounds = arm.spec.title.lower(), sum(arm.load.values())
    if len(arm.load) > 1 and not arm.launcher.upgrades["universal"]:
        draft.breach(place, f"The {title} takes one type of round, unless it is universal.")
    if rounds > magazine(arm):
        text = f"The {title} holds {counted(magazine(arm), 'round')}, not {rounds}."
        draft.breach(place, f"{text} Load fewer, or upgrade its ammunition.")
