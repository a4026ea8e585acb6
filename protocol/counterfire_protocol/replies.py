"""Messages from the server. A client skips types and fields that it does not know."""

from typing import Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

from counterfire_protocol.acts import RefereeCommand
from counterfire_protocol.briefing import Briefing, Family
from counterfire_protocol.designs import Appraisal, Purchase, Purse, Wares
from counterfire_protocol.errors import ErrorCode, RefusalCode
from counterfire_protocol.facts import Fact
from counterfire_protocol.offers import Offered
from counterfire_protocol.orders import Device, Order, PostureName, Reaction, ScreenName
from counterfire_protocol.talk import Conversation
from counterfire_protocol.views import (
    Condition,
    Decoy,
    Drill,
    Frame,
    Fusing,
    Mount,
    Snapshot,
    Stance,
    Task,
)

Role = Literal["player", "spectator", "referee"]
# Endings from outside the battle. `host` is by the command of whoever runs the server.
Decree = Literal["abandoned", "agreement", "forfeit", "ruling", "host"]
# Saved battles hold an ending's place in this list, so new ones go last.
Ending = Literal["objectives", "destruction", "resignation", "turn_limit", Decree]
Recess = Literal["players", "referee"]  # who has stopped the clock


class ScenarioInfo(TypedDict):
    """A scenario on offer. `seats` gives the name of each seat's side.

    `budget` is a fair one for it: enough for any side to buy the scenario's own force. `ships`
    is whether any of that force is a starship or its mine. `sides` names all that can play, and
    `most_team` is the most seats among which a side's units can be shared.
    """

    name: str
    title: str
    text: str
    seats: list[str]
    units: int
    window_turns: int
    turn_limit: int
    budget: int
    ships: bool
    sides: list[str]
    most_team: int


class SeatInfo(TypedDict):
    """A place at the match. `name` is nil while it is open, and `side` is nil for a referee.

    `ready` is given only for the players of the listener's own side. A `bot` is one of the
    server's, or a client that has sent `declare`. Only a `member` owns their name. `rating` is
    the account's when it joined, or nil before its first rated match. A player who has not
    connected for three whole windows is `absent`.
    """

    seat: int
    side: int | None
    role: Role
    name: str | None
    bot: bool
    connected: bool
    member: bool
    rating: int | None
    ready: NotRequired[bool]
    absent: NotRequired[bool]


class Result(TypedDict):
    """How the match ended. `winner` is a side, or nil for a draw. `secret` keyed all the dice."""

    winner: int | None
    ending: Ending
    turn: int
    scores: list[int]
    secret: str


class Refusal(TypedDict):
    """Why the order at `index` in its message was refused, and what to change."""

    index: int
    code: RefusalCode
    text: str


class Modifier(NamedTuple):
    """One named part of a chance."""

    name: str
    value: int


class FireForecast(TypedDict):
    """The next round of a mission, as things stand.

    It lands on the aim point with `chance` in 100, and otherwise within `scatter` of it. It leaves
    on `fire_turn` and lands on `impact_turn`. `blast` and `secondary` are radii. The mission's
    last round leaves on `last_fire_turn`.

    Outside the percentile family, `family` and `test` are as in a `roll` event, `damage` is the
    code of a hit, and a target that can dodge or resist may yet escape. `noise` is how far a
    firearm can be heard. `area` is the heading, width and length of a barrage. A ship's
    chance is a `guess` if the side does not know the target's Defense.
    """

    chance: int
    modifiers: list[Modifier]
    x: int
    y: int
    range: int
    band: str
    scatter: int
    blast: int
    secondary: int
    fire_turn: int
    last_fire_turn: int
    direct: bool
    impact_turn: int
    family: NotRequired[Family]
    test: NotRequired[str]
    damage: NotRequired[str]
    noise: NotRequired[int]
    guess: NotRequired[bool]
    area: NotRequired[list[int]]


class MoveForecast(TypedDict):
    """The corners of the route as x, y, x, y and so on, and the turn on which the unit arrives."""

    route: list[int]
    arrival_turn: int


class Forecast(TypedDict):
    """What one order would do. It is empty if the order is allowed and there is nothing to tell."""

    refusal: NotRequired[Refusal]
    fire: NotRequired[FireForecast]
    move: NotRequired[MoveForecast]


class Standing(TypedDict):
    """The parts of a unit that orders change at once, when the orders of a message are in."""

    id: int
    x: int
    y: int
    stance: Stance
    radar: bool
    screen: bool
    prone: bool
    conditions: list[Condition]
    reactions: list[Reaction]
    towed_by: int | None
    climbing_to: int
    mounts: list[Mount]
    plan: list[Task]
    top_speed: int
    faults: list[str]
    running: list[Device]
    screen_name: ScreenName | None
    image: str | None
    decoy: Decoy | None
    unmasked: bool
    heading: int
    posture: PostureName | None
    drill: Drill | None
    fuse: Fusing | None


class Scenarios(TypedDict):
    """The scenarios and the bots that this server offers.

    On one that is `closed`, every other request but `log_in` needs a member's session.
    """

    type: Literal["scenarios"]
    id: int
    scenarios: list[ScenarioInfo]
    bots: list[str]
    closed: bool


class Created(TypedDict):
    """A new match, with an invite for each seat, or nil where a bot sits; and the referee's."""

    type: Literal["created"]
    id: int
    match: str
    invites: list[str | None]
    referee: NotRequired[str]


class Done(TypedDict):
    """The request has been carried out, and stored."""

    type: Literal["done"]
    id: int


class Welcome(TypedDict):
    """The seat is the client's. `token` resumes it; keep it secret.

    `window` is open for orders until `due`, in milliseconds since 1970 on the clock that reads
    `now`; `due` is nil until every player has joined, and in a `recess`. `last_id` is the highest
    command id that the seat has used, and `undoable` counts the messages that `undo` can take back.
    `missed` holds frames that `snapshot` already includes, for their events.
    `history` is `same` if they follow on from the client's mark, `gap` if the client named none or
    is too far behind to tell, and `differs` if it holds turns that the server does not.
    `secret_hash` is the SHA-256 of the secret that the result reveals. A player in a match with a
    budget has a `purse` during window 0. Anyone can watch a `broadcast`, that many windows late.
    """

    type: Literal["welcome"]
    id: int
    match: str
    token: str
    seat: int
    side: int
    role: Role
    seats: list[SeatInfo]
    secret_hash: str
    clock_ms: int
    fixed_tick: bool
    average_damage: bool
    window: int
    mark: int
    now: int
    due: int | None
    ready: bool
    last_id: int
    undoable: int
    history: Literal["same", "gap", "differs"]
    missed: list[Frame]
    snapshot: Snapshot
    result: Result | None
    heard: Conversation
    recess: NotRequired[Recess]
    offers: NotRequired[list[Offered]]
    resigned: NotRequired[bool]
    purse: NotRequired[Purse]
    broadcast: NotRequired[int]


class Invited(TypedDict):
    """The invite to a seat."""

    type: Literal["invited"]
    id: int
    seat: int
    invite: str


class Declared(TypedDict):
    """The seat is known as a bot's."""

    type: Literal["declared"]
    id: int


class Ack(TypedDict):
    """The command is stored, and every order in it that is not `refused` stands.

    `units` shows the effect of orders, or of undoing them, at once. It is left out when the
    message also said `ready`, since the next frame shows the same. With it comes `undoable`, the
    number of messages that `undo` can now take back.
    """

    type: Literal["ack"]
    id: int
    refused: NotRequired[list[Refusal]]
    units: NotRequired[list[Standing]]
    undoable: NotRequired[int]


class Ordered(TypedDict):
    """A `seat` of the side has given orders, or taken them back, and these `units` have changed.

    The side's other players and its spectators get it.
    """

    type: Literal["ordered"]
    seat: int
    units: list[Standing]


class Mustered(TypedDict):
    """A `seat` of the side has bought its force, or been left, and now has this `purse`, if any.

    All the side's players and spectators get it. `snapshot` replaces theirs, and leaves nothing
    to undo.
    """

    type: Literal["mustered"]
    seat: int
    purse: Purse | None
    snapshot: Snapshot


class Workshop(TypedDict):
    """What designs can be made of, and what is for sale."""

    type: Literal["workshop"]
    id: int
    wares: Wares


class Appraised(TypedDict):
    """One appraisal for each design."""

    type: Literal["appraised"]
    id: int
    appraisals: list[Appraisal]


class Previewed(TypedDict):
    """One forecast for each order, as if it were given now."""

    type: Literal["previewed"]
    id: int
    forecasts: list[Forecast]


class Looked(TypedDict):
    """Where a still vehicle would be in sight: a byte for each square, 1 if so and 0 if not.

    The squares have side `step`, and run row by row, `width` to a row, from `west`, `south`.
    """

    type: Literal["looked"]
    id: int
    west: int
    south: int
    step: int
    width: int
    visible: bytes


class Coverage(TypedDict):
    """Where a still vehicle would be found after `turn`: a byte for each square of the map.

    The byte has 1 added if it would be in sight, and 2 if it would show on radar. The squares have
    side `step`, and run row by row, `width` to a row, from the south-west corner.
    """

    type: Literal["coverage"]
    id: int
    turn: int
    step: int
    width: int
    squares: bytes


class Timetable(TypedDict):
    """For each unit asked about, the turn on which each step of its plan ends if all goes well.

    A patrol's is its next arrival. A list stops short where the plan is too long to work through,
    and is empty for a unit that the side does not have.
    """

    type: Literal["timetable"]
    id: int
    ends: list[list[int]]


class Briefed(TypedDict):
    """The match's public facts. They never change."""

    type: Literal["briefing"]
    id: int
    briefing: Briefing


class ReplayPart(TypedDict):
    """One of `parts` pieces which, joined in order, make the replay file."""

    type: Literal["replay"]
    id: int
    parts: int
    data: bytes


class RefusedOrder(TypedDict):
    """An order that was refused, and why. `order` is nil if it was malformed, or was not kept."""

    order: Order | None
    code: RefusalCode
    text: str


class PastCommand(TypedDict):
    """A seat's message: the `orders` that were taken, the `force` that it bought, or resignation.

    If `undone`, the seat later took those orders back. A referee's command is the `deed`, and
    is `undone` if it was retracted.
    """

    seat: int
    orders: list[Order]
    refused: list[RefusedOrder]
    undone: bool
    force: list[Purchase] | None
    resigned: bool
    deed: NotRequired[RefereeCommand]


class PastWindow(TypedDict):
    """A window as it was played: each side's `frames`, in the order of the sides, and the truth.

    Applied in order to an empty snapshot, a side's frames give what it knew on every turn.
    `commands` are what the seats sent while it was open. `cut` is set if there were too many
    to list, and the rest are only in the replay file.
    """

    frames: list[list[Frame]]
    facts: list[Fact]
    commands: list[PastCommand]
    cut: NotRequired[bool]


class ReviewPart(TypedDict):
    """One of `parts` runs of windows which, in order, make the whole match."""

    type: Literal["review"]
    id: int
    parts: int
    windows: list[PastWindow]


class Window(TypedDict):
    """A window has resolved into `frames`, one for each turn, and `window` is open until `due`.

    Windows count up by one: drop any that is not above the last. `mark` is a checksum of all the
    side's frames so far. The last window of a match carries the `result`. It travels in shorthand.
    """

    type: Literal["window"]
    window: int
    mark: int
    due: int | None
    result: NotRequired[Result]
    frames: list[Frame]


class Seats(TypedDict):
    """Someone joined, left or came back, or a team-mate's readiness changed.

    It also tells when a `recess` starts or ends, and when the `offers` change. `due` is set once
    every player has joined, except in a recess. A new window makes everyone unready, unannounced.
    """

    type: Literal["seats"]
    seats: list[SeatInfo]
    due: int | None
    recess: NotRequired[Recess]
    offers: NotRequired[list[Offered]]


class Paused(TypedDict):
    """The store is down, so nothing is acknowledged; or it is back, with a new `due`."""

    type: Literal["paused"]
    paused: bool
    due: int | None


class Error(TypedDict):
    """A message was turned down whole. `id` is nil if no message, or no readable one, caused it."""

    type: Literal["error"]
    id: int | None
    code: ErrorCode
    text: str
