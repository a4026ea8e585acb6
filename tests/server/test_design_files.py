"""Design files, in `counterfire check` and in a host's folder."""

import pytest

from counterfire import read_design
from counterfire_engine.content.library import open_pinned
from counterfire_server.cli.check import check_file
from counterfire_server.content.errors import ContentError
from counterfire_server.content.offer import Offer
from support.commands import counterfire, report
from support.content import EXAMPLES, SCENARIO, example

ROOF_GUN = EXAMPLES["mine/designs/roof-gun.toml"]


def write(file, text):
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(text.encode())
    return file


def test_check_prices_a_design(tmp_path):
    figures = report("check", write(tmp_path / "car.toml", ROOF_GUN))
    assert (figures["kind"], figures["fit_cost"], figures["spaces_free"]) == ("design", 8750, 4)


def test_check_gives_a_soldiers_load_damage_and_noise(tmp_path):
    figures = check_file(write(tmp_path / "man.toml", EXAMPLES["mine/designs/stalker.toml"]), None)
    assert (figures["price"], figures["cargo_free"]) == (8370, 20.65)
    assert figures["shots"] == [
        "ball 10M (heard within 400 m)",
        "subsonic 10M (heard within 150 m)",
    ]


def test_check_lists_every_rule_broken(tmp_path):
    text = ROOF_GUN.replace("medium", "large").replace("coats = 0", "coats = 9")
    done = counterfire("check", write(tmp_path / "car.toml", text), "--json")
    assert (done.returncode, done.stdout) == (2, "")
    size, coats = done.stderr.splitlines()
    assert "mounts[1].size: The groundcar takes no large universal turret" in size
    assert "armor_coats: The groundcar takes 8 coats" in coats


def test_every_fault_of_form_is_listed_with_its_likely_fix(tmp_path):
    text = ROOF_GUN.replace("armor", "armour") + 'facing = "rite"\nconcealed = "yes"\n'
    with pytest.raises(ContentError) as raised:
        check_file(write(tmp_path / "car.toml", text), None)
    for words in ("Did you mean 'armor_coats'?", "Did you mean 'right'?", "mounts[1].concealed"):
        assert words in str(raised.value)


def test_check_and_the_sdk_read_a_file_from_windows_in_any_case(tmp_path):
    plain = write(tmp_path / "car.toml", ROOF_GUN)
    text = ROOF_GUN.replace('chassis = "groundcar"', 'Chassis = "GroundCar"')
    saved = write(tmp_path / "CAR2.TOML", "\ufeff" + text.replace("\n", "\r\n"))
    assert check_file(saved, None) == check_file(plain, None)
    assert read_design(saved) == read_design(plain)


def test_a_hosts_design_is_a_unit_type_whose_figures_the_catalogue_can_change(tmp_path):
    example(tmp_path, SCENARIO, '"scout-car"', '"roof-gun"')
    file = write(tmp_path / "designs/roof-gun.toml", ROOF_GUN)
    write(tmp_path / "catalogue/aces.toml", "[units.roof-gun]\ncrew = { dexterity = 90 }\n")

    car = open_pinned(Offer(tmp_path).pinned("ford")).forces[0][1].kind.spec

    assert (car.title, car.price, car.crew.dexterity, car.crew.size) == ("Roof gun", 13_875, 90, 2)
    write(tmp_path / "designs/other.toml", "not a design")
    assert check_file(file, None)["price"] == 13_875


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("designs/car.toml", ROOF_GUN.replace("medium", "small"), "mounts[1].weapons"),
        ("designs/howitzer.toml", ROOF_GUN, "Rename this file"),
        ("catalogue/x.toml", '[designs.radar]\nname = "R"\nchassis = "explorer"', "designs.radar"),
        ("catalogue/x.toml", "[designs.escort]\narmor_coats = 9", "designs.escort.armor_coats"),
        ("catalogue/x.toml", "[designs.escort]\narmour_coats = 9", "Did you mean 'armor_coats'?"),
        ("catalogue/x.toml", "[workshop.chassis.groundcar]\nspace = 9", "Did you mean 'spaces'?"),
        ("catalogue/x.toml", "[workshop.weapons.sling]\nprice=1\nfee=1\nmass=1", "no 'sling'"),
        (
            "catalogue/x.toml",
            '[workshop.chassis.explorer.protection]\nstructure = "x"',
            "structure",
        ),
    ],
)
def test_a_fault_in_a_hosts_designs_names_its_file(tmp_path, name, text, words):
    file = write(example(tmp_path) / name, text)
    with pytest.raises(ContentError) as raised:
        Offer(tmp_path)
    assert str(raised.value).startswith(str(file)) and words in str(raised.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[workshop.weapons.smg]\npersonal = false", "needs `personal = true`"),
        ("[workshop.upgrades.step]\nmost = 3", "`most` is 2"),
        ("[workshop.kit.stock]\nneeds = 'sling'", "sling"),
        ("[workshop.kit.stock]\ngives = { sling = true }", "sling"),
    ],
)
def test_a_workshop_that_would_build_unsound_units_is_refused(tmp_path, text, words):
    with pytest.raises(ContentError, match=words):
        check_file(write(tmp_path / "catalogue/x.toml", text), None)


def test_check_gives_a_ships_purchase_dcs(tmp_path):
    done = counterfire("check", write(tmp_path / "ship.toml", EXAMPLES["mine/designs/sentry.toml"]))
    words = " ".join(done.stdout.split())
    assert "Rail cannon, fire link 2 31 27,200" in words and "rail cannon 9d12" in words
