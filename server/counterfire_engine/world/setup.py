"""A scenario with its map and catalogue: public, unchanging, and shared between matches."""

from itertools import pairwise

from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.content.breathing import breathe
from counterfire_engine.content.budgets import theatre_of
from counterfire_engine.content.catalogue_spec import Catalogue, require
from counterfire_engine.content.rule_spec import Light
from counterfire_engine.content.scenario_spec import (
    ForceSpec,
    ObjectiveSpec,
    PlaceSpec,
    ScenarioSpec,
    ZoneSpec,
)
from counterfire_engine.content.unit_spec import UnitSpec
from counterfire_engine.movement.going import Going
from counterfire_engine.world.figures import Figures
from counterfire_engine.world.geometry import square_root, within
from counterfire_engine.world.terrain import Terrain
from counterfire_engine.world.traits import (
    CLOAK,
    HEADLIGHTS,
    INFRARED,
    JAMMER,
    LOW_GAS,
    SCARS,
    STEALTH,
    UnitType,
    Weapon,
    reaction_bits,
)
from counterfire_engine.world.words import packed_word


class Place:
    def __init__(self, spec: PlaceSpec, terrain: Terrain) -> None:
        if not terrain.holds(spec.at[0], spec.at[1]):
            raise ValueError(f"{spec.name} is off the map")
        self.x: i64 = spec.at[0]
        self.y: i64 = spec.at[1]
        self.radius: i64 = spec.radius

    def holds(self, x: i64, y: i64) -> bool:
        return within(x - self.x, y - self.y, self.radius)


class Objective(Place):
    def __init__(self, spec: ObjectiveSpec, terrain: Terrain, sides: list[str]) -> None:
        super().__init__(spec, terrain)
        self.side = None if spec.side is None else sides.index(spec.side.lower())
        self.vital = spec.vital


class Zone:
    def __init__(self, index: i64, name: str, spec: ZoneSpec) -> None:
        self.index = index
        self.name = name
        self.west: i64 = spec.south_west[0]
        self.south: i64 = spec.south_west[1]
        self.east: i64 = spec.north_east[0]
        self.north: i64 = spec.north_east[1]
        self._found: dict[Going, list[int]] = {}

    def holds(self, x: i64, y: i64) -> bool:
        return self.west <= x <= self.east and self.south <= y <= self.north

    def spots(self, going: Going) -> list[int]:
        if going not in self._found:
            self._found[going] = _spots(going.terrain, self, going)
        return self._found[going]


class Force:
    """One line of a side's order of battle."""

    def __init__(self, index: i64, spec: ForceSpec, kind: UnitType, zone: Zone, seat: i64) -> None:
        self.index = index
        self.spec = spec
        self.kind = kind
        self.zone = zone
        self.seat = seat
        self.callsign = index  # the first of its side's lines to use this one
        self.vital = spec.vital
        self.reserve = False  # it starts with no units: they are ejected crews, or laid mines
        self.posted = False  # a referee places its units
        self.level: i64 = kind.spec.crew.artillery if spec.artillery is None else spec.artillery
        self.crew: i64 = spec.crew or kind.spec.crew.size
        self.power: i64 = kind.spec.power if spec.power is None else spec.power
        self.emplaced = kind.emplaces and not spec.patrol and not kind.driven  # at the start
        chosen = kind.spec.reactions if spec.reactions is None else spec.reactions
        self.reactions = reaction_bits(chosen) & kind.reactions
        self.stocks: list[vec[i64]] = []
        for weapon, mount in zip(kind.weapons, kind.spec.mounts):
            names = weapon.spec.munitions
            stock = {names[0]: mount.ammo if spec.ammo is None else spec.ammo}
            stock |= mount.stock if spec.stock is None else spec.stock
            require(f"{spec.callsign}'s stock", list(stock), names)
            self.stocks.append(vec[i64]([stock.get(name, 0) for name in names]))
        self.running: i64 = kind.devices & (
            CLOAK | STEALTH
        )  # the devices that its units start with on
        self.spots: list[int] = []

    def meet(self, light: Light) -> None:
        kind = self.kind
        if light != "day":
            self.running |= kind.devices & (INFRARED | JAMMER)
        if light == "night" and not self.running & INFRARED:
            self.running |= kind.devices & HEADLIGHTS
        self.running |= kind.devices & LOW_GAS

    def survey(self, light: Light) -> None:
        """Find where its units can start, and how they meet the light."""
        spec = self.spec
        kind = self.kind
        zone = self.zone
        self.meet(light)
        self.spots = zone.spots(kind.going)
        if spec.at is not None and not kind.going.allows(spec.at[0], spec.at[1]):
            raise ValueError(f"{spec.callsign} cannot stand at the place given in `at`")
        if len(self.spots) == 0:
            raise ValueError(f"zone {zone.name!r} has no ground on which {spec.callsign} can stand")


def _spots(terrain: Terrain, zone: Zone, going: Going) -> list[int]:
    """The zone's cells in its largest stretch of connected ground, where no unit starts trapped."""
    stretches: dict[int, list[int]] = {}
    south_west = terrain.cell_at(zone.west, zone.south)
    north_east = terrain.cell_at(zone.east, zone.north)
    for row in range(south_west // terrain.width, north_east // terrain.width + 1):
        breathe()
        for column in range(south_west % terrain.width, north_east % terrain.width + 1):
            region = going.regions.at(row * terrain.width + column)
            if region is not None and zone.holds(terrain.middle(column), terrain.middle(row)):
                stretches.setdefault(region.component, []).append(row * terrain.width + column)
    largest: list[int] = max(stretches.values(), key=len, default=[])
    return largest


class Setup:
    def __init__(
        self,
        name: str,
        scenario: ScenarioSpec,
        rules: Catalogue,
        terrain: Terrain,
        goings: dict[str, Going],
    ) -> None:
        self.name = name
        self.scenario = scenario
        self.rules = rules
        self.figures = Figures(rules)
        self.terrain = terrain
        self.space = scenario.space
        self.window_turns: i64 = scenario.window_turns
        self.turn_limit: i64 = scenario.turn_limit
        self.points_to_win = scenario.points_to_win
        self.theatre = theatre_of(scenario, rules)
        weapons = {
            key: Weapon(index, spec, rules)
            for index, (key, spec) in enumerate(rules.weapons.items())
        }
        types: dict[str, UnitType] = {}
        for key, unit in rules.units.items():
            mounted = [weapons[mount.weapon] for mount in unit.mounts]
            types[key] = UnitType(
                len(types), key, unit, rules, mounted, goings[unit.movement.going]
            )
        self.goings = goings
        self.named_weapons = weapons
        self.weapons = list(weapons.values())
        self.types = list(types.values())
        self.named_types = types
        for kind in self.types:
            self.settle(kind)
        self.widest_blast: i64 = max(
            [
                r.secondary
                for weapon in self.weapons
                for r in weapon.rounds
                if r.explosive and not weapon.family
            ],
            default=0,
        )
        names = [side.name.lower() for side in scenario.sides]
        self.objectives = [Objective(place, terrain, names) for place in scenario.objectives]
        self.surveyed = [
            [Place(place, terrain) for place in side.surveyed] for side in scenario.sides
        ]
        self.seat_sides: list[int] = []
        self.zones: list[list[Zone]] = []
        self.forces: list[list[Force]] = []
        for number, side in enumerate(scenario.sides):
            zones = {key: Zone(i, key, side.zones[key]) for i, key in enumerate(side.zones)}
            self.zones.append(list(zones.values()))
            first_seat = len(self.seat_sides)
            self.seat_sides += [number] * side.seats
            forces = [
                Force(i, spec, types[spec.type], zones[spec.zone], first_seat + spec.seat)
                for i, spec in enumerate(side.forces)
            ]
            for force in forces:
                force.survey(scenario.light)
            for key, callsign in self._reserves().items():
                zone = forces[0].zone
                line = ForceSpec(type=key, callsign=callsign, zone=zone.name)
                for seat in range(first_seat, first_seat + side.seats):
                    forces.append(Force(len(forces), line, types[key], zone, seat))
                    forces[-1].reserve = True
            callsigns = [force.spec.callsign for force in forces]
            for force in forces:
                force.callsign = callsigns.index(force.spec.callsign)
            self.forces.append(forces)

        # Figures that are read for every unit on every turn.
        self.light: i64 = rules.sight.light[scenario.light]
        self.moving: i64 = rules.sight.moving
        self.firing: i64 = rules.sight.firing
        self.low: i64 = rules.sight.low
        self.identify: i64 = rules.sight.identify
        self.flash: i64 = rules.sight.flash
        self.seen_error: i64 = rules.sight.seen_error
        self.identified_error: i64 = rules.sight.identified_error
        self.spotting_height: i64 = rules.artillery.spotting_height
        self.corrected_to: i64 = rules.artillery.corrected_to
        self.relink_turns: i64 = rules.tracking.relink_turns
        self.forget_turns: i64 = rules.tracking.forget_turns
        self.search_turns: i64 = rules.tracking.search_turns
        self.drift_turns: i64 = rules.tracking.drift_turns
        self.drift_weight: i64 = rules.tracking.drift_percent
        self.fixed_weight = square_root(100 * 100 - self.drift_weight * self.drift_weight)
        self.keenest: i64 = max(rules.perception.front_percent, rules.perception.aside_percent, 100)
        self.least_origin_error: i64 = rules.radar.least_error
        self.origin_error_per_km: i64 = rules.radar.error_per_km
        self.first_round_error: i64 = rules.radar.first_round_error
        self.impact_error: i64 = rules.radar.impact_error
        self.least_cut_percent: i64 = rules.sound.least_cut_percent
        self.warning_percent: i64 = rules.radar.warning_percent
        self.warning_reports: i64 = rules.radar.warning_reports
        self.warning_turns: i64 = rules.radar.warning_turns
        self.registering_turns: i64 = -(
            -rules.artillery.registering_cap // rules.artillery.registering_step
        )
        self.scar_radii = vec[i64]([rules.scars[name].radius for name in SCARS])
        self.scar_turns = vec[i64]([rules.scars[name].turns or 0 for name in SCARS])
        self.scar_reaches = vec[i64]([rules.scars[name].seen_within for name in SCARS])
        self.scar_heights = vec[i64]([rules.scars[name].height for name in SCARS])
        # A unit's place within a cell is chance, so what is dropped on a road must cover the cell.
        patch: i64 = terrain.cell * rules.driving.least_patch_percent // 100
        for what in range(SCARS.index("smokescreen"), len(SCARS)):
            self.scar_radii[what] = max(self.scar_radii[what], patch)
        self.night = scenario.light == "night"
        self.screen_turns: i64 = rules.damage.screen_turns
        self.daylight: i64 = rules.sight.light["day"]
        self.near_burst: i64 = rules.reactions.near
        self.walk: i64 = rules.firearms.walk + 1  # a step can round up
        self.crack: i64 = list(rules.sound.audible).index("crack")
        self.alert_turns: i64 = rules.surprise.alert_turns
        self.tremor: i64 = list(rules.sound.audible).index("tremor")
        self.burst: i64 = rules.sight.burst
        self.burst_height: i64 = rules.sight.burst_height
        self.radii = vec[i64](sorted(rules.tracking.radii))
        self.radius_steps = vec[i64](
            [square_root(b * b - a * a) for a, b in pairwise([0, *sorted(rules.tracking.radii)])]
        )
        self.sound_names = [packed_word(name) for name in rules.sound.audible]
        in_air = scenario.atmosphere == "air"
        self.audible = vec[i64](
            [r if in_air or name == "tremor" else 0 for name, r in rules.sound.audible.items()]
        )
        self.sound_speed: i64 = rules.sound.speed
        self.impact_sound: i64 = list(rules.sound.audible).index("impact")

    def _reserves(self) -> dict[str, str]:
        """The types that come into being during a battle, with their callsigns."""
        crew = self.rules.driving.crew
        laid = [munition.lays for munition in self.rules.munitions.values()]
        mines = {key: "Mine" for key in laid if key is not None and self.space}
        return mines if crew is None else {crew: "Crew"} | mines

    def fields(self, kind: UnitType) -> bool:
        """Whether the scenario gives it to any side."""
        return any(force.kind is kind for forces in self.forces for force in forces)

    def settle(self, kind: UnitType) -> None:
        """What of a type depends on the scenario, or on the other types."""
        if kind.ship is not None and not kind.minefield:
            kind.structure = max(kind.structure * self.scenario.hit_points // 100, 1)
            kind.cruise = 0 if self.space else self.rules.starships.orbit
        body = kind.spec.body
        images = kind.spec.protection.images
        shown = images if body.looks_like is None else [body.looks_like, *images]
        require(f"{kind.spec.title}'s looks", shown, list(self.named_types))
        if body.looks_like is not None:
            kind.look = self.named_types[body.looks_like].index
        kind.images = [self.named_types[name] for name in images]

    def secret_type(self, name: str, spec: UnitSpec) -> UnitType:
        """A side's own design. It has no index, since others know it only by its looks."""
        mounted = [self.named_weapons[mount.weapon] for mount in spec.mounts]
        kind = UnitType(-1, name, spec, self.rules, mounted, self.goings[spec.movement.going])
        self.settle(kind)
        return kind
