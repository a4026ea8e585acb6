"""The catalogue's weapons and unit types, in the form that the turn's inner loops read."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.content.catalogue_spec import Catalogue, UnitSpec, WeaponSpec
from counterfire_engine.movement.going import Going
from counterfire_protocol import METRE

NO_SOUND: Final = -1


class Band:
    def __init__(self, name: str, edge: i64, scatter: i64) -> None:
        self.name = name
        self.edge = edge
        self.scatter = scatter


class Weapon:
    def __init__(self, index: i64, spec: WeaponSpec, rules: Catalogue) -> None:
        self.index = index
        self.spec = spec
        self.bands = [
            Band(name, edge, rules.artillery.scatter[name]) for name, edge in spec.bands.items()
        ]
        self.min_range: i64 = spec.min_range
        self.max_range: i64 = self.bands[-1].edge
        self.reload_turns: i64 = spec.reload_turns
        self.blast: i64 = spec.blast
        whole_metres = -(-spec.blast * rules.damage.secondary_percent // (100 * METRE))
        self.secondary: i64 = whole_metres * METRE
        self.sound: i64 = list(rules.sound.audible).index(spec.sound)
        self.flash = spec.flash

    def band(self, length: i64) -> Band:
        for band in self.bands:
            if length <= band.edge:
                return band
        return self.bands[-1]


class UnitType:
    def __init__(
        self,
        index: i64,
        name: str,
        spec: UnitSpec,
        rules: Catalogue,
        weapons: list[Weapon],
        going: Going,
    ) -> None:
        self.index = index
        self.name = name
        self.spec = spec
        self.weapons = weapons
        self.going = going
        self.speed: i64 = spec.movement.speed
        sound = spec.movement.sound
        self.sound: i64 = list(rules.sound.audible).index(sound) if sound else NO_SOUND
        self.vehicle = spec.body.nature == "vehicle"
        self.height: i64 = spec.body.height
        self.seen_within: i64 = spec.body.seen_within
        sensors = spec.sensors
        self.optics: i64 = sensors.optics
        self.hearing: i64 = sensors.hearing or 0
        self.array = sensors.array
        self.receiver: i64 = sensors.receiver or 0
        radar = sensors.radar
        self.has_radar = radar is not None
        self.radar_mast: i64 = radar.mast if radar else 0
        self.radar_range: i64 = radar.range if radar else 0
        self.radar_error: i64 = radar.error if radar else 0
        self.radar_draw: i64 = radar.draw if radar else 0
        self.shell_range: i64 = radar.shell_range if radar else 0
