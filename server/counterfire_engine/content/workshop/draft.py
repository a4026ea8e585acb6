"""A design with its names looked up and its gaps filled, and the rules that it has broken."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.weapon_spec import WeaponSpec
from counterfire_engine.content.workshop_spec import (
    Accessory,
    Armament,
    Chassis,
    Equipment,
    MountKind,
    Size,
    Traits,
    UpgradeName,
    WorkshopSpec,
)
from counterfire_protocol.briefing import Volley
from counterfire_protocol.designs import Breach, Design, Facing
from counterfire_protocol.orders import ScreenName

_MOST_BREACHES: Final = 64  # bounds the reply to a design that is all nonsense
_BEARINGS: Final = {None: 0, "front": 0, "right": 90, "back": 180, "left": 270}


@dataclass
class Launch:
    """How a launcher is made. Its volley makes it `times` as large."""

    volley: Volley
    rate: int
    times: int
    upgrades: dict[UpgradeName, int]


@dataclass
class Arm:
    """All of one weapon on one mount. `load` is the rounds for each, by munition."""

    key: str
    spec: WeaponSpec
    sold: Armament
    count: int
    load: dict[str, int]
    kit: dict[str, Accessory] = field(default_factory=dict)
    spares: int = 0
    launcher: Launch | None = None

    @property
    def fitted(self) -> Traits:
        """Its kit, as units.toml would give it."""
        return {key: value for part in self.kit.values() for key, value in part.gives.items()}

    @property
    def times(self) -> int:
        return self.launcher.times if self.launcher else 1

    @property
    def volley(self) -> Volley:
        return self.launcher.volley if self.launcher else "single"

    @property
    def spaces(self) -> int:
        return self.spec.hardpoints * self.count * self.times

    @property
    def triggers(self) -> int:
        """A rack of missiles or bombs, or a ship's array, is one weapon to its gunner."""
        return 1 if self.sold.single or self.sold.purchase else self.count

    @property
    def dropped(self) -> bool:
        return self.spec.delivery in ("mines", "spray")


@dataclass
class Fitting:
    """The design's mount at `index`."""

    index: int
    kind: MountKind
    arms: list[Arm]
    size_name: str | None
    facing: Facing | None
    concealed: bool
    cyberlink: bool
    gunner: int = 0

    @property
    def place(self) -> str:
        return f"mounts.{self.index}"

    @property
    def size(self) -> Size | None:
        return self.kind.sizes.get(self.size_name or "")

    @property
    def spaces(self) -> int:
        return sum(arm.spaces for arm in self.arms)

    @property
    def links(self) -> int:
        return sum(arm.triggers for arm in self.arms) if self.cyberlink else 0

    @property
    def bearing(self) -> int:
        return _BEARINGS[self.facing]

    def arc(self, arm: Arm) -> int:
        """What is guided or dropped need not be pointed."""
        return self.kind.arc if arm.spec.delivery == "gun" else 360

    @property
    def title(self) -> str:
        words = [self.kind.title]
        if self.size_name:
            words.insert(0, self.size_name)
        if self.facing and len(self.kind.facings) > 1:
            words.insert(0, self.facing)
        if self.concealed and not self.kind.concealed:
            words.insert(0, "concealed")
        return " ".join(words).capitalize()


@dataclass
class Draft:
    design: Design
    rules: Catalogue
    shop: WorkshopSpec
    chassis: Chassis
    fittings: list[Fitting] = field(default_factory=list)
    screens: list[ScreenName] = field(default_factory=list)
    equipment: dict[str, Equipment] = field(default_factory=dict)
    crew: int = 1
    power_packs: int = 0
    licence: str | None = None
    breaches: list[Breach] = field(default_factory=list)

    def breach(self, place: str, text: str) -> None:
        if len(self.breaches) < _MOST_BREACHES:
            self.breaches.append({"place": place, "text": text})

    @property
    def arms(self) -> list[Arm]:
        return [arm for fitting in self.fittings for arm in fitting.arms]

    @property
    def role(self) -> str:
        return next((arm.sold.role for arm in self.arms if arm.sold.role), self.chassis.role)

    @property
    def gear(self) -> dict[str, Equipment]:
        """The equipment that does something, by the name that the engine has for it."""
        return {item.gear or key: item for key, item in self.equipment.items() if not item.passive}

    @property
    def power(self) -> int:
        batteries = sum(item.power for item in self.equipment.values())
        plant = self.chassis.hull.power if self.chassis.hull else 0
        return plant + self.power_packs * self.shop.pack_power + batteries

    @property
    def powered(self) -> bool:
        return self.chassis.carriage and self.design.get("drive", "towed") != "towed"

    @property
    def called(self) -> str:
        """The chassis, to begin a sentence."""
        return f"The {self.chassis.title.lower()}"


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    return f"There is no {what} {name!r}. Choose from {', '.join(known)}."


def counted(number: int, thing: str) -> str:
    return f"{number or 'no'} {thing}{'' if number == 1 else 's'}"


def kilograms(grams: int) -> float:
    return grams / 1000 if grams % 1000 else grams // 1000
