"""A player's own vehicles, gun carriages and soldiers, and the forces bought with a budget."""

from typing import Annotated, Final, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from counterfire_protocol.bounds import Inbound, Key, Name, Number
from counterfire_protocol.briefing import Volley
from counterfire_protocol.orders import ScreenName, ShipSize

MAX_DESIGNS: Final = 16  # in one message
MAX_BOUGHT: Final = 48  # units for one seat

Credits = Annotated[int, Field(ge=0, le=1_000_000_000)]
Few = Annotated[int, Field(ge=0, le=99)]
Facing = Literal["front", "right", "back", "left"]
Drive = Literal["towed", "wheels", "tracks", "hover"]
Load = Annotated[dict[Key, Annotated[int, Field(ge=0, le=999)]], Field(max_length=15)]


class DesignLauncher(Inbound):
    """How a launcher sends its rounds: the kind of `volley`, and the most at once, its `rate`.

    Left out, it is `single`, and the rate is the usual one for its kind. The rest are counts of
    the workshop's `upgrades`. Autofire adds a pip of damage for each missile, and one more for
    each `step`. Only a `universal` launcher holds more than one type of round.
    """

    volley: NotRequired[Volley]
    rate: NotRequired[Annotated[int, Field(ge=0, le=999)]]
    step: NotRequired[Few]
    range: NotRequired[Few]
    damage: NotRequired[Few]
    ammunition: NotRequired[Few]
    universal: NotRequired[bool]


class DesignMount(Inbound):
    """A place for `weapons`. Its `kind`, its `size` and the weapons are keys of the workshop's.

    Without a `size` it is the smallest that holds them. `facing` is for kinds that face one way,
    and defaults to the front, or to the back for what is dropped. Name a missile or a bomb once
    for each that is carried. `gunner` counts from 0, the driver, and is chosen if left out.
    `cyberlink` buys a link for each weapon. `ammunition` gives, by weapon and then by munition,
    the rounds for each such weapon here, in place of its usual load.

    A soldier has a mount for each weapon that it carries. `kit` names what is fitted to a firearm,
    and `spares` counts its spare inserts. `launcher` is for a launcher or a bomb rack.

    A starship's mount is one weapon, a fire link or a battery: name the weapon once for each that
    is joined. Its missiles are loaded in whole racks.
    """

    kind: Key
    weapons: Annotated[list[Key], Field(max_length=20)]
    size: NotRequired[Key]
    facing: NotRequired[Facing]
    concealed: NotRequired[bool]
    gunner: NotRequired[Few]
    cyberlink: NotRequired[bool]
    ammunition: NotRequired[Annotated[dict[Key, Load], Field(max_length=8)]]
    kit: NotRequired[Annotated[list[Key], Field(max_length=12)]]
    spares: NotRequired[Few]
    launcher: NotRequired[DesignLauncher]


class Design(Inbound):
    """A vehicle, a gun carriage, a soldier or a starship. A design file is the same, as TOML.

    `chassis` and `equipment` are keys of the workshop's. `concealed_coats` says how many of the
    `armor_coats` are concealed. `images` are the chassis that a holo-screen can show. Left out,
    `power_packs` and `crew` are as many as it needs.

    Only a carriage has a `drive` (default `towed`), a `shield` and `recoil` (default true), and an
    `autoloader` (default false). Only a starship has a `licence`, one of the workshop's
    `licences` (default the first); its hull settles its crew and power.
    """

    name: Name
    chassis: Key
    armor_coats: NotRequired[Few]
    concealed_coats: NotRequired[Few]
    reflective_paint: NotRequired[bool]
    screens: NotRequired[Annotated[list[ScreenName], Field(max_length=6)]]
    images: NotRequired[Annotated[list[Key], Field(max_length=8)]]
    equipment: NotRequired[Annotated[list[Key], Field(max_length=16)]]
    power_packs: NotRequired[Few]
    crew: NotRequired[Few]
    drive: NotRequired[Drive]
    shield: NotRequired[bool]
    recoil: NotRequired[bool]
    autoloader: NotRequired[bool]
    licence: NotRequired[Key]
    mounts: NotRequired[Annotated[list[DesignMount], Field(max_length=16)]]


class Purchase(Inbound):
    """`count` units of a stock `type`, or of a `design`, in the side's zone of that index."""

    type: NotRequired[Key]
    design: NotRequired[Design]
    count: Annotated[int, Field(ge=1, le=MAX_BOUGHT)]
    zone: Number


class Breach(TypedDict):
    """A rule that a design breaks. `place` is the field at fault, such as `mounts.0.size`."""

    place: str
    text: str


class BillLine(TypedDict):
    """`count` of something, and their `price` and `mass` (kg) together. `place` is as a breach's.

    The lines whose `part` is `fit` add up to the fit cost. On a starship, `dc` is the purchase DC
    of each one.
    """

    part: Literal["chassis", "fit", "ammunition"]
    place: str
    title: str
    count: int
    price: int
    mass: float
    dc: NotRequired[int]


class Draw(TypedDict):
    """The `power` that something uses for each `per`: a minute, a turn, a shot or a die."""

    title: str
    power: int
    per: str


class ShotFigures(TypedDict):
    """One shot of a `munition` from a firearm or a launcher, as it is fitted and at its quietest.

    `damage` is a code such as `10M` or `7D`. It is heard within `noise`, and a bullet that `cracks`
    is also heard along its path. A bomb's `range` is 0. For a ship's mount, `munition` names the
    weapon, `damage` is of one hit when all of it fires, and `range` is 0.
    """

    munition: str
    damage: str
    range: int
    noise: int
    silenced: bool
    cracks: bool


class Fitted(TypedDict):
    """A mount with its gaps filled. Its weapons cover an `arc` centred `facing` clockwise of ahead.

    `size` is nil for a kind without sizes. `ammunition` is as in a design. A launcher has a `rate`,
    and its magazine `holds` so many rounds; both are 0 for anything else.
    """

    title: str
    size: str | None
    facing: int
    arc: int
    concealed: bool
    ammunition: dict[str, dict[str, int]]
    rate: int
    holds: int
    shots: list[ShotFigures]


class Appraisal(TypedDict):
    """What a design costs and holds. It can be fielded only if it has no `breaches`.

    `price` is the whole, and `fit_cost` leaves out the chassis and ammunition. Spaces are the
    body's: pods and posts use none. Cargo is in kg. What is free is below 0 when overfull. `power`
    is what it stores. `crew`, `power_packs` and each mount's entry in `gunners` are as given,
    or as chosen for it. `mounts` has an entry for each, nil if its kind is unknown. `signs` are
    what an enemy sees before any concealed mount comes out. `role` picks its symbol.
    """

    role: str
    price: int
    fit_cost: int
    spaces_used: int
    spaces_free: int
    cargo_used: float
    cargo_free: float
    structure: int
    crew: int
    gunners: list[int]
    mounts: list[Fitted | None]
    power_packs: int
    power: int
    draws: list[Draw]
    signs: list[str]
    bill: list[BillLine]
    breaches: list[Breach]


class Ware(TypedDict):
    """Something for sale, with a line about it. `price` is in credits and `mass` in kg."""

    title: str
    text: str
    price: int
    mass: float


class HullWare(TypedDict):
    """A starship's class (`weight`), `size`, Defense and hardness, and its hull's purchase `dc`."""

    weight: str
    size: ShipSize
    defense: int
    hardness: int
    dc: int


class ChassisWare(TypedDict):
    """A bare vehicle, `carriage` or soldier (`on_foot`). Its key is also its unit type.

    It takes `coats` of armour, of which `concealed_coats` can be concealed; reflective paint costs
    a coat. `screen_price` is 0 if it takes no screens; `screen_prices` has each one's. It takes the
    kinds in `mounts`, each in the sizes listed (none, where a kind has no sizes), with at most
    `turrets` and `pods`. `seats` is its largest crew; `images` are what its holo-screen can show.
    It takes the `equipment` listed, and `role` picks its symbol. A starship has a `hull`, and its
    `structure` is its hit points, before a scenario scales them.
    """

    title: str
    text: str
    role: str
    carriage: bool
    on_foot: bool
    price: int
    spaces: int
    cargo: int
    seats: int
    structure: int
    speed: int
    turn_speed: int
    accelerate: int
    brake: int
    coats: int
    concealed_coats: int
    coat_price: int
    concealed_coat_price: int
    screen_price: int
    screen_prices: dict[str, int]
    turrets: int
    pods: int
    mounts: dict[str, list[str]]
    images: list[str]
    equipment: list[str]
    hull: NotRequired[HullWare]


class MountSize(TypedDict):
    """The `spaces` of weapons that one size of mount holds, and its `price`."""

    spaces: int
    price: int


class MountWare(TypedDict):
    """A kind of mount, and the `weapons` that it takes.

    `price` is for a kind without `sizes`. If it `faces`, it takes a `facing`. If `concealable`, it
    takes `concealed`.
    """

    title: str
    text: str
    price: int
    sizes: dict[str, MountSize]
    faces: bool
    concealable: bool
    weapons: list[str]


class KitWare(Ware):
    """Kit for a firearm, and its `spare`, if it wears out. Two of one `slot` do not go together."""

    slot: str
    spare: Ware | None


class UpgradeWare(Ware):
    """A launcher takes the `most` of these, each at this price."""

    most: int


class VolleyWare(Ware):
    """A launcher made for one kind of volley, with a rate from `least_rate` to `most_rate`."""

    spaces: int
    least_rate: int
    most_rate: int
    upgrades: dict[str, UpgradeWare]


class WeaponWare(Ware):
    """A weapon, and the `fee` for mounting it. `dice` go to the damage table; `range` is its reach.

    Its usual load is `rounds` of the first of its `munitions`, whose prices and masses are for a
    `pack` of rounds. It has no munitions if it runs on power. A `single` one is named once for
    each round. A firearm takes the `kit` listed, and a launcher is made for one of its `volleys`.
    """

    fee: int
    spaces: int
    dice: int
    range: int
    reload_turns: int
    rounds: int
    pack: int
    single: bool
    munitions: dict[str, Ware]
    kit: dict[str, KitWare]
    volleys: dict[str, VolleyWare]


class StockWare(TypedDict):
    """A type of unit that can be bought as it is. Its key is a key of the briefing's `types`."""

    title: str
    text: str
    role: str
    price: int


class Wares(TypedDict):
    """All that a design can be made of, and the `stock` units for sale.

    A screen's price is the chassis's. `extras` describes the design's other fields, by their
    names: `power_packs`, `images`, `cyberlink`, `reflective_paint`, `drive`, `shield`, `recoil`
    and `autoloader`; a price of 0 there depends on the chassis. `designs` are those of the stock
    units that were designed, under the same keys. `licences` are for starships, and each covers
    those before it. A match in space sells only ships and their mines, and one on the ground
    everything but those mines.
    """

    chassis: dict[str, ChassisWare]
    mounts: dict[str, MountWare]
    weapons: dict[str, WeaponWare]
    screens: dict[str, Ware]
    equipment: dict[str, Ware]
    extras: dict[str, Ware]
    licences: dict[str, Ware]
    stock: dict[str, StockWare]
    designs: dict[str, Design]


class Kept(TypedDict):
    """`count` units of a `type` that the scenario gives a seat whatever it buys."""

    type: str
    count: int


class Purse(TypedDict):
    """What a seat may spend: its `budget`, on at most `max_units`, in the side's `zones` listed.

    `bought` is its present force, which cost `spent`. Until it has `mustered`, that is the
    scenario's own force, as far as the budget goes.
    """

    budget: int
    max_units: int
    zones: list[int]
    kept: list[Kept]
    bought: list[Purchase]
    spent: int
    mustered: bool
