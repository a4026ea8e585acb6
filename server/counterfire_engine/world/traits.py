"""The catalogue's weapons and unit types, in the form that the turn's inner loops read."""

from typing import Final, get_args

from mypy_extensions import i64

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.rule_spec import ScarName
from counterfire_engine.content.unit_spec import MountSpec, Sign, UnitSpec
from counterfire_engine.content.weapon_spec import MunitionSpec, WeaponSpec
from counterfire_engine.movement.going import Going
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Delivery
from counterfire_protocol.orders import Device, Reaction, ScreenName, ShipSize

NO_SOUND: Final = -1
NO_CLOUD: Final = -1
SCARS: Final[tuple[ScarName, ...]] = get_args(ScarName)

# Standing reactions, a bit each in the protocol's order.
REACTIONS: Final[tuple[Reaction, ...]] = get_args(Reaction)
RETURN_FIRE: Final = 1
TAKE_COVER: Final = 2
RAISE_SCREENS: Final = 4
ANSWER_GUNS: Final = 8
DISPLACE: Final = 16
FIRE_AT_WILL: Final = 32
BAIL_OUT: Final = 64

# What a unit can switch on, likewise.
DEVICES: Final[tuple[Device, ...]] = get_args(Device)
INFRARED: Final = 1
JAMMER: Final = 2
SEARCHLIGHT: Final = 4
HEADLIGHTS: Final = 8
DODGING: Final = 16
SIGHTS: Final = 32
ONE_HANDED: Final = 64
LOW_GAS: Final = 128
REPEATER: Final = 256
CLOAK: Final = 512
STEALTH: Final = 1024
POWERED: Final = INFRARED | JAMMER | SEARCHLIGHT | CLOAK | STEALTH

# What an onlooker can tell of a design, likewise.
SIGNS: Final[tuple[Sign, ...]] = get_args(Sign)
SURFACE_MOUNT: Final = 8
HOLO_SEEN: Final = 64

SCREENS: Final[tuple[ScreenName, ...]] = get_args(ScreenName)
NO_SCREEN: Final = -1
HOLO: Final = 5

# How a weapon delivers.
GUN: Final = 0
MISSILE: Final = 1
BOMB: Final = 2
CHARGE: Final = 3
MINES: Final = 4
SPRAY: Final = 5

# The dice that a weapon rolls.
PERCENTILE: Final = 0
POOL: Final = 1
WILD: Final = 2
D20: Final = 3

SIZES: Final[tuple[ShipSize, ...]] = get_args(ShipSize)

DRIVER: Final = 0


def reaction_bits(names: list[Reaction]) -> i64:
    return sum([1 << REACTIONS.index(name) for name in set(names)])


def reaction_names(bits: i64) -> list[Reaction]:
    return [name for i, name in enumerate(REACTIONS) if bits >> i & 1]


def device_names(bits: i64) -> list[Device]:
    return [name for i, name in enumerate(DEVICES) if bits >> i & 1]


def sign_names(bits: i64) -> list[Sign]:
    return [name for i, name in enumerate(SIGNS) if bits >> i & 1]


class Band:
    def __init__(self, name: str, edge: i64, scatter: i64) -> None:
        self.name = name
        self.edge = edge
        self.scatter = scatter
        self.title = f"{name} range"


class Round:
    """One munition, as one weapon fires it."""

    def __init__(self, name: str, spec: MunitionSpec, weapon: WeaponSpec, rules: Catalogue) -> None:
        self.name = name
        self.spec = spec
        self.proximity = spec.proximity
        self.cone: i64 = spec.cone
        self.lays = spec.lays
        self.strikes = spec.effect == "strike"
        self.soft_percent: i64 = spec.soft_percent
        self.armour_percent: i64 = spec.armour_percent
        self.disarms = spec.effect == "disarm"
        self.cloud: i64 = NO_CLOUD if spec.cloud is None else SCARS.index(spec.cloud)
        self.harmless = spec.cloud in ("smoke", "flare") or spec.effect in ("dazzle", "disarm")
        self.dazzles = spec.effect == "dazzle"
        self.bursts = spec.effect not in ("strike", "dazzle", "disarm")
        self.blast: i64 = 0 if spec.cloud else weapon.blast * spec.blast_percent // 100
        whole_metres = -(-self.blast * rules.damage.secondary_percent // (100 * METRE))
        self.secondary: i64 = whole_metres * METRE
        if spec.cone or weapon.secondary is None:
            self.secondary = self.blast
        self.explosive = spec.effect == "explosive"
        if spec.warhead is not None:
            self.blast = spec.warhead.increment
            self.secondary = self.blast * (spec.warhead.damage // 3 + weapon.damage.dice)


class Weapon:
    def __init__(self, index: i64, spec: WeaponSpec, rules: Catalogue) -> None:
        self.index = index
        self.spec = spec
        self.title = spec.title.lower()
        scatter = rules.artillery.scatter
        self.bands = [Band(name, edge, scatter[name]) for name, edge in spec.bands.items()]
        self.direct = [Band(name, edge, scatter[name]) for name, edge in spec.direct.items()]
        self.min_range: i64 = spec.min_range
        self.max_range: i64 = self.bands[-1].edge if self.bands else 0
        self.direct_range: i64 = self.direct[-1].edge if self.direct else 0
        self.reload_turns: i64 = spec.reload_turns
        self.rounds = [Round(name, rules.munitions[name], spec, rules) for name in spec.munitions]
        self.blast = self.rounds[0].blast
        self.secondary = self.rounds[0].secondary
        self.sound: i64 = list(rules.sound.audible).index(spec.sound) if spec.sound else NO_SOUND
        self.delivery: i64 = get_args(Delivery).index(spec.delivery)
        self.delivery_name = spec.delivery
        self.self_guided = spec.seeker is not None and spec.seeker.chance is not None
        self.drops = self.delivery >= MINES
        self.visits = self.delivery in (BOMB, CHARGE)  # it must be taken to its target
        self.family: i64 = POOL if spec.firearm else WILD if spec.ordnance else PERCENTILE
        if spec.ship is not None:
            self.family = D20
        self.launched = self.family >= WILD  # its roll is made as it leaves, and kept
        self.counted = not spec.powered and (spec.ship is None or self.delivery != GUN)
        self.powered = spec.powered
        self.harm = spec.harm
        self.damage = spec.damage
        self.table_dice: i64 = spec.table_dice
        self.burn_turns: i64 = spec.burn_turns
        self.flames = spec.harm == "flame"
        self.steered = spec.seeker is not None and spec.seeker.chance is None and not spec.ordnance
        self.flash = spec.flash
        self.crew: i64 = spec.crew
        self.together: i64 = spec.together if self.bands else 0
        nearer = list(scatter)[: list(scatter).index(rules.artillery.together_from)]
        self.together_beyond: i64 = max([b.edge for b in self.bands if b.name in nearer], default=0)

    def band(self, length: i64, direct: bool = False) -> Band:
        bands = self.direct if direct or not self.bands else self.bands
        for band in bands:
            if length <= band.edge:
                return band
        return bands[-1]


def with_range(weapon: Weapon, mount: MountSpec, rules: Catalogue) -> Weapon:
    """A missile with more range is faster, and has more fuel."""
    ordnance = weapon.spec.ordnance
    if ordnance is None or not (ordnance.speed and mount.launcher.range):
        return weapon
    speed = ordnance.speed + mount.launcher.range
    farthest = {weapon.direct[-1].name: speed * speed * rules.ordnance.unit}
    changes = {
        "direct": weapon.spec.direct | farthest,
        "ordnance": ordnance.model_copy(update={"speed": speed}),
    }
    return Weapon(weapon.index, weapon.spec.model_copy(update=changes), rules)


class Fitting:
    """How a weapon is mounted."""

    def __init__(self, spec: MountSpec) -> None:
        self.spec = spec
        self.gunner: i64 = DRIVER if spec.gunner is None else spec.gunner
        self.facing: i64 = spec.facing
        self.arc: i64 = spec.arc
        self.salvo = spec.salvo
        self.concealed = spec.concealed
        self.sign: i64 = 1 << SIGNS.index(spec.sign) if spec.sign else 0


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
        self.weapons = [with_range(w, mount, rules) for w, mount in zip(weapons, spec.mounts)]
        self.ship = spec.ship
        self.structure: i64 = spec.protection.structure
        self.soldier = spec.crew.firearms > 0
        self.minefield: i64 = spec.minefield.side if spec.minefield else 0
        self.fittings = [Fitting(mount) for mount in spec.mounts]
        self.engages = self.soldier or any(mount.gunner is not None for mount in spec.mounts)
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
        self.radar_turns: i64 = radar.draw_turns if radar else 1
        self.shell_range: i64 = radar.shell_range if radar else 0
        self.grade: i64 = sensors.grade
        self.seismic: i64 = sensors.seismic.bearing if sensors.seismic else 0
        self.orbits = sensors.passes is not None
        flight = spec.movement.flight
        self.cruise: i64 = flight.cruise if flight else 0
        self.accelerate: i64 = spec.movement.accelerate
        self.turn_speed: i64 = spec.movement.turn_speed
        self.brake: i64 = spec.movement.brake
        self.driven = self.brake > 0  # it has momentum
        self.faces = self.driven or self.soldier  # it keeps a heading, and can vary its pace
        self.swing: i64 = flight.swing if flight else 0
        carriage = spec.carriage
        self.has_carriage = carriage is not None
        self.towed = carriage is not None and not carriage.powered
        self.shield = carriage is not None and carriage.shield
        self.recoils = carriage is None or carriage.recoil
        loads = carriage is not None and carriage.autoloader
        self.extra_hands: i64 = rules.artillery.autoloader_hands if loads else 0
        self.stamina: i64 = spec.crew.stamina
        self.logic: i64 = spec.crew.logic
        self.reaction: i64 = spec.crew.reaction
        self.closed = spec.protection.closed
        self.robot = spec.crew.robot
        self.screens = [SCREENS.index(name) for name in spec.protection.screens]
        self.has_screen = len(self.screens) > 0
        self.camouflage = "camouflage" in spec.gear and HOLO in self.screens
        self.projects = "projector" in spec.gear and HOLO in self.screens
        self.ejects = "ejection-seat" in spec.gear
        self.devices: i64 = sum([1 << i for i, name in enumerate(DEVICES) if name in spec.gear])
        if self.driven:
            self.devices |= DODGING if flight else DODGING | HEADLIGHTS
        silencing = [mount.kit.silencing for mount in spec.mounts]
        if self.soldier:
            self.devices |= SIGHTS | ONE_HANDED | (LOW_GAS | REPEATER if "gas" in silencing else 0)
        self.insert: i64 = rules.firearms.insert_rounds if "insert" in silencing else 0
        self.signs: i64 = sum([1 << SIGNS.index(sign) for sign in set(spec.body.signs)])
        self.has_looks = self.signs != 0 or self.engages or HOLO in self.screens

        # A `Setup` settles these, once it has all the types.
        self.look = index
        self.images: list[UnitType] = []

        self.has_laser = spec.protection.laser is not None
        self.can_duck = not self.robot and (not self.vehicle or carriage is not None)
        indirect = flight is None and any(weapon.max_range > 0 for weapon in weapons)
        self.emplaces = indirect
        self.guards_sky = any(mount.universal for mount in spec.mounts)
        self.reactions: i64 = (
            (RETURN_FIRE if weapons else 0)
            | (TAKE_COVER if self.can_duck else 0)
            | (RAISE_SCREENS if self.has_screen else 0)
            | (ANSWER_GUNS if indirect else 0)
            | (DISPLACE if weapons and self.speed > 0 and not self.towed else 0)
            | (FIRE_AT_WILL if self.engages else 0)
            | (BAIL_OUT if self.ejects else 0)
        )
