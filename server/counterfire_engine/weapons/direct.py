"""Direct and anti-aircraft fire: the chance of a hit on something in sight."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.weapons.odds import Certain, Odds, Percentile
from counterfire_engine.weapons.sixes import Pool, Wild
from counterfire_engine.world.figures import Figures
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.terrain import Terrain
from counterfire_engine.world.traits import CHARGE, POOL, WILD, Band, Weapon
from counterfire_engine.world.unit import Unit

OPEN: Final = 0
SOFT: Final = 1
HARD: Final = 2


@mypyc_attr(acyclic=True)
class Exposure:
    """How a target stands. A preview takes this from knowledge, and the shot from the truth."""

    def __init__(self, moving: bool, cover: i64, airborne: bool) -> None:
        self.moving = moving
        self.cover = cover
        self.airborne = airborne
        self.dodging = False
        self.walking = False


def cover_at(terrain: Terrain, razed: set[int], x: i64, y: i64) -> i64:
    cell = terrain.cell_at(x, y)
    ground = terrain.grounds[terrain.ground[cell]]
    if ground.cover == 0:
        return OPEN
    return HARD if ground.structure and cell not in razed else SOFT


def direct_odds(setup: Setup, gun: Unit, weapon: Weapon, band: Band, target: Exposure) -> Odds:
    rules = setup.rules
    if weapon.delivery == CHARGE:
        return Certain()
    if weapon.family == POOL:
        return pool_odds(rules, gun.kind.spec.crew.firearms, band, target)
    if weapon.family == WILD:
        return _wild_odds(rules, gun, weapon, band)
    seeker = weapon.spec.seeker
    odds = _skill(setup.figures, gun) if seeker is None else Percentile(setup.figures, "", 0, 0)
    direct = rules.direct
    if seeker is not None and seeker.chance is not None:
        odds.add("self-guided", seeker.chance)
        return odds
    odds.add("dexterity", 0 if seeker is None else gun.kind.spec.crew.dexterity)
    odds.add("guided missile", 0 if seeker is None else seeker.steering)
    odds.add(band.title, direct.bands[band.name])
    if seeker is not None and "goggles" in gun.kind.spec.gear:
        names = list(direct.bands)
        seems = names[max(names.index(band.name) - rules.missiles.goggles, 0)]
        odds.add("magnifying goggles", direct.bands[seems] - direct.bands[band.name])
    if target.dodging:
        odds.add("target dodging", rules.gunnery.dodging)
    elif target.moving:
        odds.add("target moving", direct.moving)
    else:
        odds.add("target still", direct.still)
    if target.airborne:
        odds.add("aircraft", rules.anti_air.modifier if weapon.bands else 0)
    elif target.cover == HARD:
        odds.add("hard cover", direct.hard_cover)
    elif target.cover == SOFT:
        odds.add("soft cover", direct.soft_cover)
    return odds


def pool_odds(rules: Catalogue, skill: i64, band: Band, target: Exposure) -> Pool:
    firearms = rules.firearms
    odds = Pool(skill, firearms.least_target)
    odds.add(band.title, firearms.targets[band.name])
    if not target.moving:
        odds.add("target still", firearms.target_still)
    elif not target.walking:
        odds.add("target running", firearms.target_running)
    if target.cover != OPEN and not target.airborne:
        odds.add("cover", firearms.cover)
    return odds


def launching_skill(gun: Unit) -> tuple[str, i64]:
    """It goes by the scale of the platform."""
    crew = gun.kind.spec.crew
    if gun.kind.vehicle:
        return "vehicle weapons", crew.vehicle_weapons
    return "missile weapons", crew.missile_weapons


def _wild_odds(rules: Catalogue, gun: Unit, weapon: Weapon, band: Band) -> Odds:
    assert weapon.spec.ordnance is not None
    odds = Wild(rules.ordnance.difficulties[band.name])
    skill, pips = launching_skill(gun)
    odds.add(skill, pips)
    odds.add("fire control", weapon.spec.ordnance.fire_control)
    return odds


def _skill(rules: Figures, gun: Unit) -> Odds:
    """The crew uses whichever of its two skills is better."""
    crew = gun.kind.spec.crew
    odds = Percentile(rules, "dexterity", crew.dexterity, crew.projectile)
    if gun.force.level > 0:
        by_logic = Percentile(rules, "logic", crew.logic, gun.force.level)
        if crew.projectile == 0 or by_logic.total >= odds.total:
            odds = by_logic
    odds.add("heavy weapon", rules.heavy_weapon)
    return odds
