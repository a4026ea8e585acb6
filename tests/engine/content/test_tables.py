import pytest
from pydantic import TypeAdapter

from counterfire_engine.content.library import (
    builtin_catalogue,
    open_pinned,
    pin,
    pin_builtin,
    tables,
)
from counterfire_engine.knowledge.briefing import briefing
from counterfire_protocol.briefing import Briefing
from counterfire_protocol.codec import unpack
from support.battles import FINE, merged, over_the_wire, patch, pinned, setup_of, unit

SIDE = [unit("spotter", 100, 100)]
POND = FINE | {"strips": [patch("water", (100, 100), radius=200)]}


def load(*sides, **changes):
    return open_pinned(pinned(*(sides or (SIDE, SIDE)), **{"chart": FINE, **changes}))


def howitzer(**changes):
    return {"weapons": {"howitzer": changes}}


@pytest.mark.parametrize("name", tables("scenarios"))
def test_a_built_in_scenario_has_a_briefing_that_fits_the_protocol(name):
    told = over_the_wire(briefing(setup_of(pin_builtin(name))), TypeAdapter(Briefing))

    assert told["name"] == name


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (howitzer(blats=25), "weapons.howitzer.blats"),
        (howitzer(damage="lots"), "write dice like"),
        (howitzer(blast="25 m"), "without a unit"),
        (howitzer(blast=float("nan")), "weapons.howitzer.blast"),
        (howitzer(blast=-1), "weapons.howitzer.blast"),
        (howitzer(reload_turns=0), "weapons.howitzer.reload_turns"),
        (howitzer(sound="boom"), "'boom'; choose from artillery"),
        (howitzer(bands={"far": 20_000}), "'far'; choose from point-blank"),
        (howitzer(bands={"long": 2000}), "weapons.howitzer.bands"),
        (howitzer(min_range=16_000), "weapons.howitzer"),
        ({"units": {"radar": {"mounts": [{"weapon": "sling", "ammo": 1}]}}}, "'sling'; choose"),
        ({"units": {"radar": {"movement": {"going": "skis"}}}}, "'skis'; choose from foot"),
        ({"goings": {"foot": {"pace": {"lava": 5}}}}, "'lava'; choose from open"),
    ],
)
def test_a_bad_catalogue_names_its_fault(changes, words):
    with pytest.raises(ValueError, match=words):
        load(catalogue=changes)


@pytest.mark.parametrize("path", ["scars.wreck", "sight.light.day", "sound.audible.impact"])
def test_a_catalogue_that_lacks_an_entry_the_engine_needs_names_it(path):
    catalogue = table = merged(builtin_catalogue(), {})
    *folders, entry = path.split(".")
    for folder in folders:
        table = table[folder]
    del table[entry]
    scenario = unpack(pinned(SIDE, SIDE, chart=FINE))["scenario"]

    with pytest.raises(ValueError, match=entry):
        open_pinned(pin("test", scenario, FINE, catalogue))


@pytest.mark.parametrize(
    ("side", "words"),
    [
        ([], "forces"),
        ([unit("dragon", 100, 100)], "'dragon'; choose from howitzer"),
        ([unit("spotter", 100, 100, zone="Moon")], "'Moon'; choose from All"),
        ([unit("spotter", 100, 100, seat=1)], "below seats"),
        ([unit("spotter", 9000, 100)], "Spotter cannot stand"),
        ({"forces": SIDE, "seats": 32}, "at most 32 seats"),
    ],
)
def test_a_bad_side_names_its_fault(side, words):
    with pytest.raises(ValueError, match=words):
        load(side, SIDE)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"window_turns": 0}, "window_turns"),
        ({"window_turns": 11}, "window_turns"),
        ({"light": "dim"}, "'day', 'dusk' or 'night'"),
        ({"objectives": [{"name": "Atlantis", "at": [9000, 100], "radius": 50}]}, "Atlantis"),
        ({"chart": FINE | {"width": 2000}}, "width"),
        ({"chart": FINE | {"strips": [patch("lava", (0, 0), radius=1)]}}, "'lava'; choose from"),
        ({"chart": POND}, "Spotter cannot stand"),
    ],
)
def test_a_bad_scenario_or_map_names_its_fault(changes, words):
    with pytest.raises(ValueError, match=words):
        load(**changes)


@pytest.mark.parametrize("sides", [1, 9])
def test_a_scenario_has_two_to_eight_sides(sides):
    with pytest.raises(ValueError, match="sides"):
        load(*[SIDE] * sides)


def test_a_zone_with_nowhere_to_stand_is_refused():
    side = {
        "zones": {"Pond": {"south_west": [50, 50], "north_east": [150, 150]}},
        "forces": [{"type": "spotter", "callsign": "Wader", "zone": "Pond"}],
    }

    with pytest.raises(ValueError, match="'Pond' has no ground on which Wader can stand"):
        load(side, side, chart=POND)
