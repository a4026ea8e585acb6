"""Each fault names its file, its field and what to do."""

import pytest

from counterfire_server.cli.check import check_file
from counterfire_server.content.errors import ContentError
from counterfire_server.content.offer import Offer
from support.content import CATALOGUE, MAP, SCENARIO, example

RIDGE = "{ start = [0, 0], end = [4000, 3000], radius = 9000, height = 1 },"
STRIP = '{ ground = "road", points = [[0, 0]], radius = 1 },'
FORCE = '{ type = "spotter", callsign = "Eye", zone = "Camp" },'
GOINGS = "".join(f"goings.g{i} = {{ max_slope = 9, pace = {{}} }}\n" for i in range(12))
CAMP = "[100, 1000], north_east = [500, 2000]"

FAULTS = {
    SCENARIO: [
        ("turn_limit", "turn_limt", "turn_limt: There is no such key. Did you mean 'turn_limit'?"),
        ("count", "cuont", "sides[1].forces[1].cuont: There is no such key. Did you mean 'count'"),
        ("north_east", "northeast", "sides[1].zones.Camp.northeast: There is no such key. Did"),
        ("turn_limit = 60", "", "turn_limit: This is missing"),
        ("turn_limit = 60", "turn_limit = 60\nTURN_LIMIT = 9", "turn_limit: This is given twice"),
        ("turn_limit = 60", "turn_limit = ", "This is not valid TOML: Invalid value (at line 5"),
        ("turn_limit = 60", 'turn_limit = 6\nlight = "nigth"', "light: There is no 'nigth'. Did"),
        ('"brook"', '"brok"', "map: There is no 'brok'. Did you mean 'brook'?"),
        ('"Camp"', '"Kamp"', "sides[1].forces.zone: There is no 'Kamp'. Did you mean 'Camp'?"),
        ("smoke", "smok", "sides[2].forces[1].stock: There is no 'smok'. Did you mean 'smoke'?"),
        ("[2000, 1500]", "[4000, 1500]", "objectives[1].at: This is off the map. Stay within [4"),
        ("[2000, 1500]", "[2000]", "objectives[1].at: Write a point as [east, north]"),
        ("[3900, 2000]", "[3900, 3001]", "sides[2].zones.Farm.north_east: This is off the map"),
        ("[3900, 2000]", "[3000, 2000]", "sides[2].zones.Farm.north_east: Put this north and east"),
        ("count = 2", "at = [2000, 100]", "sides[1].forces[1].at: Buggy cannot stand there"),
        (CAMP, "[1960, 0], north_east = [2040, 900]", "sides[1].forces[1].zone: 'Camp' has no"),
        ("count = 2", "count = 1000", "sides[1].forces: This side has 1,001 units"),
        ("forces = [", "forces = [" + FORCE * 255, "sides[1].forces: This has too many entries"),
        ("= 60", "= " + "[" * 9 + "]" * 9, "turn_limit[1][1][1][1][1][1][1][1]: This is nested"),
        ("= 60", "= " + "[" * 5000 + "]" * 5000, "This is nested too deeply"),
        ("= 60", "= 60 #" + "." * 256 * 1024, "This file is too large. Keep to 256 KiB"),
    ],
    MAP: [
        ('"road"', '"raod"', "strips[2].ground: There is no 'raod'. Did you mean 'road'?"),
        ("cell = 50", 'cell = "50 m"', "cell: Write a number below ten million, without a unit"),
        ("cell = 50", "cell = 500", "cell: Write a size from 1 to 200 metres"),
        ("width = 80", "width = 1025", "width: Input should be less than or equal to 1024"),
        ("relief = 40", "relief = 7000", "relief: Keep to 6,553 metres"),
        ("[4000, 1500]", "[40000, 1500]", "strips[2].points[2]: This is off the map"),
        ("ridges = [", "ridges = [" + RIDGE * 64, "ridges: This has too many entries. Keep to 64"),
        ("strips = [", "strips = [" + STRIP * 255, "strips: This has too many entries"),
        (
            "strips = [",
            "strips = [" + f'{{ ground = "road", points = {[[0, 0]] * 256}, radius = 9000 }},' * 4,
            "strips: Drawing the ridges and strips visits",
        ),
    ],
    CATALOGUE: [
        ("blast", "blats", "weapons.light-gun.blats: There is no such key. Did you mean 'blast'?"),
        ('"12d10"', '"lots"', "weapons.light-gun.damage: Write dice like"),
        ('"light-gun"', '"lite-gun"', "units.gun-buggy.mounts: There is no 'lite-gun'. Did you"),
        ("long = 5000", "long = 500", "weapons.light-gun.bands: Must rise"),
        ("[weapons.howitzer]", "[weapon.howitzer]", "weapon: There is no such key. Did you mean"),
        ("", "sound.speed = 0\n", "sound.speed: Give a speed above 0"),
        ("", f"percentile.per_level = {10**30}\n", "percentile.per_level: Write a number below"),
        ("", GOINGS, "goings: This has too many entries. Keep to 12"),
    ],
}


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [pytest.param(file, *fault, id=fault[2]) for file, found in FAULTS.items() for fault in found],
)
def test_a_fault_is_named_alike_by_check_and_at_the_start(tmp_path, file, old, new, words):
    example(tmp_path, file, old, new)
    with pytest.raises(ContentError) as checked:
        check_file(tmp_path / file, None)
    with pytest.raises(ContentError) as served:
        Offer(tmp_path)
    assert str(checked.value).startswith(f"{tmp_path / file}: {words}")
    assert str(served.value) == str(checked.value)


@pytest.mark.parametrize("name", ["a.toml", "z.toml"])
def test_the_catalogue_file_at_fault_is_the_one_named(tmp_path, name):
    (example(tmp_path) / "catalogue" / name).write_text("weapons.howitzer.blast = -1")
    with pytest.raises(ContentError, match=f"{name}: weapons.howitzer.blast"):
        check_file(tmp_path / SCENARIO, None)


def test_zones_too_large_to_search_are_refused(tmp_path):
    example(
        tmp_path,
        SCENARIO,
        CAMP + " }\nforces = [",
        "[0, 0], north_east = [50000, 50000] }\nforces = [" + FORCE * 3,
    )
    (tmp_path / MAP).write_text("width = 1024\nheight = 1024\ncell = 50")
    with pytest.raises(ContentError, match="sides: The zones of all the forces cover over"):
        Offer(tmp_path)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (None, "Cannot read this file"),
        (b"", "no scenario, map, catalogue or design"),
        ("cell = 50".encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_a_file_that_is_no_content_is_refused(tmp_path, data, words):
    if data is not None:
        (tmp_path / "a.toml").write_bytes(data)
    with pytest.raises(ContentError, match=words):
        check_file(tmp_path / "a.toml", None)


@pytest.mark.parametrize(
    ("folder", "words"),
    [("missing", "Cannot read this folder"), ("maps", "Put files in scenarios/")],
)
def test_the_wrong_folder_is_not_taken_for_an_empty_one(tmp_path, folder, words):
    with pytest.raises(ContentError, match=words):
        Offer(example(tmp_path) / folder)
