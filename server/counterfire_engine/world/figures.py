"""The catalogue's figures that every order or shot reads, where compiled code gets them fast."""

from mypy_extensions import i64

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.world.traits import SCREENS


class Figures:
    def __init__(self, rules: Catalogue) -> None:
        percentile = rules.percentile
        self.always_hits: i64 = percentile.always_hits
        self.always_misses: i64 = percentile.always_misses
        self.per_level: i64 = percentile.per_level
        self.heavy_weapon: i64 = percentile.heavy_weapon
        artillery = rules.artillery
        self.indirect: i64 = artillery.indirect
        self.registering_step: i64 = artillery.registering_step
        self.registering_cap: i64 = artillery.registering_cap
        self.radar_spotting: i64 = artillery.radar_spotting
        self.shell_speed: i64 = artillery.shell_speed
        self.short_crew: i64 = artillery.short_crew
        self.danger_close: i64 = artillery.danger_close
        self.emplace_turns: i64 = artillery.emplace_turns
        self.pack_turns: i64 = artillery.pack_turns
        self.scatter_roll = artillery.scatter_roll
        self.spotting_range: i64 = artillery.spotting_range
        self.line_width: i64 = rules.direct.width
        self.square: i64 = rules.starships.square
        damage = rules.damage
        self.stun = damage.stun
        self.ducked: i64 = damage.ducked
        self.dived: i64 = damage.dived
        self.prone_percent: i64 = damage.prone_percent
        sealing = [SCREENS.index(name) for name, screen in rules.screens.items() if screen.seals]
        self.sealing_screens: i64 = sum([1 << screen for screen in sealing])
