"""Every message from every role: each can do and see only what it may."""

import secrets

import pytest

from counterfire_engine.saving.battles import save_battle
from counterfire_protocol.codec import pack
from counterfire_protocol.longhand import read_frames
from counterfire_protocol.messages import LobbyRequest, Request, types_of
from support.hosts import resolve, until

WEST, EAST, NORTH = range(3)
DELAY, WINDOW = 3, 2
# The seat of each role, in a duel between three sides of two. North is defeated.
PLAYERS = {"player": 0, "team-mate": 1, "opponent": 2, "defeated": 4, "resigned": 3}
ROLES = ["stranger", "watcher", "spectator", *PLAYERS, "referee"]
SIDES = {"spectator": WEST} | {role: seat // 2 for role, seat in PLAYERS.items()}

FIGHTING = {"player", "team-mate", "opponent"}
PLAYING = FIGHTING | {"defeated"}
SIDED = set(SIDES)
SEATED = SIDED | {"referee"}

# Who gets anything but an error: while the match runs, and once it is over.
MAY = {
    "ping": (set(ROLES), set(ROLES)),
    "briefing": (SEATED | {"watcher"}, SEATED | {"watcher"}),
    "workshop": (SEATED | {"stranger"}, SEATED | {"stranger"}),
    "appraise": (SEATED | {"stranger"}, SEATED | {"stranger"}),
    "scenarios": ({"stranger"}, {"stranger"}),
    "about": ({"stranger"}, {"stranger"}),  # it is a broadcast
    "join": (set(), set()),
    "resume": (set(), set()),
    "look": (SIDED, SIDED),
    "coverage": (SIDED, SIDED),
    "timetable": (SIDED, SIDED),
    "preview": (PLAYING, PLAYING),
    "orders": (PLAYING, set()),
    "undo": ({"player"}, set()),  # nobody else has an order that stood
    "muster": (set(), set()),  # window 0 has closed
    "ready": (PLAYING, set()),
    "offer": (FIGHTING, set()),
    "invite": (PLAYING, set()),
    "declare": (SEATED, SEATED),
    "say": (SEATED, SEATED),
    "mute": (SEATED, SEATED),
    "mark": (set(PLAYERS), set(PLAYERS)),
    "unmark": (set(PLAYERS), set(PLAYERS)),  # of its own side's, whatever the id
    "survey": ({"referee"}, {"referee"}),
    "act": ({"referee"}, set()),
    "retract": ({"referee"}, set()),
    "recess": ({"referee"}, set()),
    "review": ({"referee", "watcher"}, SEATED | {"watcher"}),
    "replay": (set(), SEATED | {"watcher"}),
    "share": (set(), SEATED),
    "rematch": (set(), SEATED - {"spectator"}),
    # These change the sender's role or end the match, and no role may send two of them.
    "resign": (PLAYING, set()),
    "leave": ({"spectator"}, set()),
    "rule": ({"referee"}, set()),
    "watch": ({"stranger"}, {"stranger"}),
}
FINAL = ["resign", "leave", "rule", "watch"]
LOBBY = {
    "create": {"scenario": "duel"},
    "guest": {"name": "Eve"},
    "register": {"name": "Eve", "password": "long enough"},
    "log_in": {"name": "Eve", "password": "long enough"},
    "log_out": {"session": "no.such"},
    "password": {"session": "no.such", "old": "long enough", "new": "longer still"},
    "account": {"session": "no.such"},
    "matches": {"list": "broadcasts"},
    "ladder": {},
    "seek": {"session": "no.such", "scenario": "duel", "clock_ms": 60_000},
}


class Scene:
    """A refereed broadcast in window 2, in which West has just said, marked and ordered things."""

    async def open(self, host):
        self.host = host
        created = await host.create(sides=3, team=2, referee=True, broadcast=DELAY)
        self.id = created["match"]
        referee = await host.join(self.id, created["referee"], "Umpire")
        players = [await host.join(self.id, invite, accept=True) for invite in created["invites"]]
        self.match, west = host.match(referee), players[0]
        self.clients = {role: players[seat] for role, seat in PLAYERS.items()}
        self.clients["referee"] = referee
        self.clients["spectator"] = await host.join(self.id, (await west.ask("invite"))["invite"])
        self.clients["stranger"] = await host.connect(self.id)
        self.clients["watcher"] = await host.connect(self.id)
        await self.clients["watcher"].ask("watch")

        await resolve(players, 0)
        for gun in players[4].welcome["snapshot"]["units"]:
            if gun["type"] == "howitzer":
                act = {"kind": "remove", "side": NORTH, "unit": gun["id"]}
                await referee.ask("act", window=1, act=act)
        await resolve(players, 1)
        assert self.match.sides[NORTH].defeated and self.match.result is None
        await players[3].ask("resign")

        self.gun = west.unit("howitzer")
        goal = {"x": self.gun["x"] + 1, "y": self.gun["y"] + 1}
        move = {"kind": "move", "unit": self.gun["id"], **goal}
        assert "refused" not in await west.ask("orders", window=WINDOW, orders=[move])
        await west.ask("say", to="side", text="west-chat")
        await west.ask("say", to="all", text="open-chat")
        await west.ask("mark", kind="note", x=1, y=1, label="west-marker")
        self.marker = (await west.next(type="markers"))["markers"][0]["id"]
        self.plant = {"kind": "plant", "side": EAST, "type": "tractor", "turns": 9}
        self.plant |= {"x": 64_003, "y": 64_005}
        self.act = (await referee.ask("act", window=WINDOW, act=self.plant))["id"]
        self.secrets = {
            "west-chat": pack("west-chat"),
            "open-chat": pack("open-chat"),
            "west-marker": pack("west-marker"),
            "west-order": pack(goal["x"]) + pack(goal["y"]),
            "act": pack({"x": 64_003})[1:],
            "secret": self.match.terms.secret.hex().encode(),
        }
        self.secrets |= {
            r: c.welcome["token"].encode() for r, c in self.clients.items() if r in SEATED
        }
        return self

    def sample(self, kind, role):
        hold = {"kind": "emplace", "unit": self.gun["id"]}
        if role != "player":  # West's first gun is unit 1, and so is each other side's
            hold["unit"] = self.gun["id"] if role == "team-mate" else 999
        samples = {
            "appraise": {"designs": []},
            "join": {"invite": "guess", "name": "Eve", "nonce": secrets.token_hex(16)},
            "resume": {"token": self.id},
            "look": {"x": 64_000, "y": 64_000},
            "timetable": {"units": [self.gun["id"]]},
            "preview": {"orders": [hold]},
            "orders": {"window": WINDOW, "orders": [hold]},
            "undo": {"window": WINDOW},
            "muster": {"window": WINDOW, "force": []},
            "ready": {"window": WINDOW, "ready": True},
            "offer": {"motion": "draw", "agree": True},
            "say": {"to": "side", "text": "Hello"} | ({"side": EAST} if role == "referee" else {}),
            "mute": {"seat": 5, "muted": True},
            "mark": {"kind": "enemy", "x": 2, "y": 2},
            "unmark": {"marker": self.marker},
            "act": {"window": WINDOW, "act": self.plant},
            "retract": {"window": WINDOW, "act": self.act},
            "recess": {"stopped": True},
            "rule": {"window": WINDOW, "winner": EAST},
            "review": {"part": 0},
            "replay": {"part": 0},
        }
        return (samples | LOBBY).get(kind, {})

    async def state(self):
        match = self.match
        await until(lambda: match.journal.settled)
        seats = [(s.stored(), s.ready, s.resigned, s.link) for s in match.seats]
        return save_battle(match.battle), seats, match.journal.taken, match.result, match.due

    async def attempt(self, kind, role):
        """Whether it was answered. One that is turned down must change nothing."""
        before = await self.state()
        reply = await self.clients[role].ask(kind, **self.sample(kind, role))
        assert reply.get("code") != "malformed", reply
        if reply["type"] == "error" or kind in LOBBY:
            assert await self.state() == before, kind
        return reply["type"] != "error"

    async def tries_everything(self, role):
        """The messages that it got away with, short of those that would end its part."""
        for kind in LOBBY:
            assert not await self.attempt(kind, role) or role == "stranger"
        done = {kind for kind in MAY if kind not in FINAL and await self.attempt(kind, role)}
        kept = any(marker["label"] == "west-marker" for marker in self.match.minutes.markers)
        assert kept == (role not in ("player", "team-mate"))
        return done

    async def seen_by(self, role):
        client = self.clients[role]
        await client.drain()
        heard = pack(client.heard)
        return {name for name, secret in self.secrets.items() if secret in heard}


@pytest.fixture
async def scene(start_host):
    return await Scene().open(await start_host(work_per_second=10_000))


def allowed(role, over):
    return {kind for kind, roles in MAY.items() if role in roles[over]}


def test_every_message_is_tried():
    assert LOBBY.keys() == types_of(LobbyRequest)
    assert MAY.keys() | LOBBY.keys() == types_of(Request)


@pytest.mark.parametrize("role", ROLES)
async def test_a_role_can_do_and_see_only_its_part_of_a_running_match(scene, role):
    done = await scene.tries_everything(role)

    west = {"west-chat", "west-marker", "west-order"} if SIDES.get(role) == WEST else set()
    referee = {"west-chat", "west-marker", "west-order", "act"} if role == "referee" else set()
    seated = {"open-chat", role} if role in SEATED else set()
    assert await scene.seen_by(role) == west | referee | seated
    check_audience(scene, role)

    for kind in sorted(FINAL, key=lambda kind: role in MAY[kind][0]):
        done |= {kind} if await scene.attempt(kind, role) else set()
    assert done == allowed(role, over=False)


def check_audience(scene, role):
    """Its frames are its own side's, and so is all the readiness that it is told."""
    stored = {r.window: r.frames for r in scene.match.journal.recent_windows()}
    for message in scene.clients[role].heard:
        if message["type"] == "window":
            assert message["frames"] == read_frames(stored[message["window"]][SIDES[role]])
        if role != "referee":
            assert message["type"] not in ("truth", "surveyed", "docket")
            assert not message.get("windows") and "snapshots" not in message
            assert {s["side"] for s in message.get("seats", ()) if "ready" in s} <= {
                SIDES.get(role)
            }
        for refused in message.get("refused", ()) if role == "team-mate" else ():
            assert refused["code"] == "not_yours"


@pytest.mark.parametrize("role", ROLES)
async def test_after_the_end_a_role_can_read_the_truth_but_change_nothing(scene, role):
    await scene.clients["referee"].ask("rule", window=WINDOW, winner=None)

    done = await scene.tries_everything(role)
    seen = await scene.seen_by(role)
    done |= {kind for kind in FINAL if await scene.attempt(kind, role)}

    assert done == allowed(role, over=True)
    assert "secret" in seen or role == "stranger"
    assert seen & set(ROLES) <= {role}
    assert ("west-chat" in seen) == (SIDES.get(role) == WEST or role == "referee")


async def test_a_stranger_learns_nothing_of_a_private_match(host):
    west, _ = await host.duel()
    stranger = await host.connect(west.welcome["match"])
    session = await host.guest("Eve")

    for kind, fields in [("about", {}), ("watch", {"key": "guess"}), ("watch", {})]:
        assert (await stranger.ask(kind, session=session, **fields))["type"] == "error"
    assert (await host.join(west.welcome["match"], None, session=session)).welcome["code"]
    assert (await stranger.ask("resume", token=session))["code"] == "bad_token"
    assert b"Ann" not in pack(stranger.heard)
