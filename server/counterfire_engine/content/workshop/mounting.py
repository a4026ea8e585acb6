"""The rules for mounts: what each holds, how many there can be, and who fires them."""

from collections import Counter
from itertools import cycle
from typing import Final, get_args

from counterfire_engine.content.weapon_spec import WeaponSpec
from counterfire_engine.content.workshop.draft import Arm, Draft, Fitting, counted, unknown
from counterfire_engine.content.workshop.launchers import check_magazine, fit_launcher
from counterfire_engine.content.workshop.soldiers import check_carried, fit_kit
from counterfire_engine.content.workshop_spec import Armament, Chassis, Limit, MountKind
from counterfire_protocol.designs import DesignMount

_MOST_WEAPONS: Final = 32  # the mounts of a unit type


def takes(kind: MountKind, spec: WeaponSpec, sold: Armament) -> bool:
    return (
        spec.delivery in kind.holds
        and (kind.array is None) == (sold.purchase is None)
        and kind.personal == sold.personal
        and (sold.portable or not kind.portable)
        and (kind.counts == "turrets" or not sold.turreted)
    )


def sizes_on(chassis: Chassis, kind: MountKind) -> list[str]:
    if kind.counts is None:
        return list(kind.sizes)
    return [size for size in kind.sizes if size in chassis.room(kind.counts).sizes]


def fit_mounts(draft: Draft) -> None:
    for index, mount in enumerate(draft.design.get("mounts", [])):
        if kind := _kind(draft, f"mounts.{index}.kind", mount["kind"]):
            draft.fittings.append(_fit(draft, index, kind, mount))
    for limit in get_args(Limit):
        _count(draft, limit)
    if (weapons := sum(arm.triggers for arm in draft.arms)) > _MOST_WEAPONS:
        draft.breach("mounts", f"This has {weapons} weapons. Keep to {_MOST_WEAPONS}.")
    if draft.chassis.hull is None:
        check_carried(draft)
        _man(draft)


def _kind(draft: Draft, place: str, name: str) -> MountKind | None:
    kinds, allowed = draft.shop.mounts, draft.chassis.mounts
    for key in allowed:
        if name in (key, kinds[key].stands_for):
            return kinds[key]
    if name not in kinds:
        draft.breach(place, unknown("mount", name, allowed))
        return None
    title = kinds[name].title.lower()
    draft.breach(place, f"{draft.called} takes no {title}. Choose from {', '.join(allowed)}.")
    return kinds[name]


def _fit(draft: Draft, index: int, kind: MountKind, mount: DesignMount) -> Fitting:
    place, title = f"mounts.{index}", kind.title.lower()
    concealed = mount.get("concealed", False)
    if concealed and not kind.concealable and not kind.concealed:
        draft.breach(f"{place}.concealed", f"The {title} cannot be concealed.")
    arms = _arms(draft, place, kind, mount)
    facing = mount.get("facing")
    if not kind.facings:
        facing = None  # it fires all round
    elif facing not in kind.facings:
        if facing is not None:
            draft.breach(f"{place}.facing", f"The {title} faces {' or '.join(kind.facings)}.")
        astern = "back" in kind.facings and arms and all(arm.dropped for arm in arms)
        facing = "back" if astern else kind.facings[0]
    concealed = kind.concealed or (concealed and kind.concealable)
    fitting = Fitting(index, kind, arms, None, facing, concealed, mount.get("cyberlink", False))
    _size(draft, fitting, mount.get("size"))
    fit_kit(draft, fitting, mount)
    return fitting


def _arms(draft: Draft, place: str, kind: MountKind, mount: DesignMount) -> list[Arm]:
    shop, field = draft.shop, f"{place}.weapons"
    named = Counter(mount["weapons"])
    if not named:
        draft.breach(field, "Put a weapon on this mount, or remove it.")
    if strange := [key for key in named if key not in shop.weapons]:
        draft.breach(field, unknown("weapon", strange[0], _armoury(draft)))
    if kind.personal and named.total() > 1:
        draft.breach(field, "Give each weapon that is carried a mount of its own.")
    if kind.portable and named.total() > 1:
        draft.breach(field, f"The {kind.title.lower()} holds one weapon.")
    loads = mount.get("ammunition", {})
    if spare := [key for key in loads if key not in named]:
        draft.breach(f"{place}.ammunition", f"There is no weapon {spare[0]!r} on this mount.")
    arms = []
    for key, count in named.items():
        if key in strange:
            continue
        arm = Arm(key, draft.rules.weapons[key], shop.weapons[key], count, {})
        title = arm.spec.title.lower()
        if not takes(kind, arm.spec, arm.sold):
            homes = [k for k in draft.chassis.mounts if takes(shop.mounts[k], arm.spec, arm.sold)]
            fix = f"Use {' or '.join(homes)}." if homes else f"{draft.called} cannot carry one."
            draft.breach(field, f"The {kind.title.lower()} takes no {title}. {fix}")
        if arm.spec.delivery == "missile" and not kind.array and count > shop.platform:
            draft.breach(field, f"One mount holds {counted(shop.platform, title)}, not {count}.")
        if arm.spec.ordnance is not None:
            fit_launcher(draft, f"{place}.launcher", arm, mount.get("launcher", {}))
        elif arm.sold.pack is not None:
            arm.load = {arm.spec.munitions[0]: arm.sold.rounds}
        if key in loads:
            _load(draft, f"{place}.ammunition.{key}", arm, loads[key])
        arms.append(arm)
    if mount.get("launcher") and not any(arm.launcher for arm in arms):
        draft.breach(f"{place}.launcher", "Nothing on this mount fires volleys. Leave this out.")
    return arms


def _armoury(draft: Draft) -> list[str]:
    ship = draft.chassis.hull is not None
    return [key for key, sold in draft.shop.weapons.items() if bool(sold.purchase) == ship]


def _load(draft: Draft, place: str, arm: Arm, given: dict[str, int]) -> None:
    title, munitions = arm.spec.title.lower(), arm.spec.munitions
    if arm.sold.pack is None:
        why = "never runs out" if arm.sold.purchase else "runs on power"
        draft.breach(place, f"The {title} {why}, and takes no ammunition.")
    elif arm.sold.single:
        draft.breach(place, f"Each {title} is one round. For more, name it again in `weapons`.")
    elif strange := [name for name in given if name not in munitions]:
        known = ", ".join(munitions)
        draft.breach(place, f"The {title} fires no {strange[0]!r}. Choose from {known}.")
    else:
        arm.load = {name: given[name] for name in munitions if given.get(name)}
        if arm.launcher is not None and not arm.sold.purchase:
            check_magazine(draft, place, arm)


def _size(draft: Draft, fitting: Fitting, name: str | None) -> None:
    kind, place = fitting.kind, f"{fitting.place}.size"
    if not kind.sizes:
        return  # it is as large as its weapons
    title = kind.title.lower()
    allowed = sizes_on(draft.chassis, kind) or list(kind.sizes)
    if name is not None and name not in kind.sizes:
        draft.breach(place, unknown(f"size of {title}", name, allowed))
        name = None
    if name is None:
        name = next((n for n in allowed if kind.sizes[n].spaces >= fitting.spaces), allowed[-1])
    elif name not in allowed:
        text = f"{draft.called} takes no {name} {title}. Choose from {', '.join(allowed)}."
        draft.breach(place, text)
    fitting.size_name = name
    if fitting.spaces > (room := kind.sizes[name].spaces):
        text = f"The {name} {title} holds {counted(room, 'space')}, and its weapons need"
        draft.breach(f"{fitting.place}.weapons", f"{text} {fitting.spaces}.")


def _count(draft: Draft, limit: Limit) -> None:
    fitted = [fitting for fitting in draft.fittings if fitting.kind.counts == limit]
    borne = Counter(f.size.bears for f in fitted if f.size is not None and f.size.bears)
    on_top = (borne & Counter(f.size_name or "" for f in fitted)).total()
    most = draft.chassis.room(limit).most
    if most and len(fitted) - on_top > most:  # with none allowed, the kind is the fault
        text = f"{draft.called} takes {counted(most, limit[:-1])}, and this has {len(fitted)}."
        draft.breach(fitted[-1].place, text)


def _man(draft: Draft) -> None:
    """The driver fires what is aimed by steering, and the rest is shared out."""
    chassis, mounts = draft.chassis, draft.design.get("mounts", [])
    crew = draft.design.get("crew")
    if crew is not None and not 1 <= crew <= chassis.seats:
        span = f"1 to {chassis.seats}" if chassis.seats > 1 else "1"
        draft.breach("crew", f"{draft.called} has a crew of {span}.")
        crew = None
    # Gunner 0 is a driver, which a carriage and a soldier lack.
    first = int(chassis.carriage or chassis.on_foot)
    last = (crew or chassis.seats) - 1 + first
    spare = cycle(range(1, last + 1) or [0])
    for fitting in draft.fittings:
        place = f"{fitting.place}.gunner"
        gunner = mounts[fitting.index].get("gunner")
        if gunner is not None and not first <= gunner <= last:
            draft.breach(place, f"This crew's gunners are numbered {first} to {last}.")
            gunner = None
        if gunner is None:
            steered = fitting.kind.facings and fitting.kind.counts != "turrets"
            guided = any(arm.spec.delivery == "missile" for arm in fitting.arms)
            gunner = 0 if steered and not guided else next(spare)
        if gunner == 0 and fitting.kind.exposed:
            title = fitting.kind.title.lower()
            draft.breach(place, f"The driver cannot stand at the {title}. Give it another gunner.")
        fitting.gunner = gunner
    gunners = max((fitting.gunner + 1 - first for fitting in draft.fittings), default=1)
    served = 1 if draft.design.get("autoloader") else max([1, *(a.spec.crew for a in draft.arms)])
    draft.crew = crew or min(max(gunners, served), chassis.seats)
    _link(draft)


def _link(draft: Draft) -> None:
    links: Counter[int] = Counter()
    for fitting in draft.fittings:
        links[fitting.gunner] += fitting.links
        most = draft.shop.links if fitting.gunner else draft.shop.driver_links
        if fitting.links and links[fitting.gunner] > most:
            who = f"Gunner {fitting.gunner}" if fitting.gunner else "The driver"
            text = f"{who} can use {counted(most, 'cyberlink')}, and has {links[fitting.gunner]}."
            draft.breach(f"{fitting.place}.cyberlink", text)
