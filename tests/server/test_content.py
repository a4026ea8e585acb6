"""A host's own content, from the folder to a match."""

import os
import re
from importlib.resources import files

import pytest

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.library import open_pinned, pin_builtin, tables
from counterfire_engine.content.scenario_spec import MapSpec, ScenarioSpec
from counterfire_protocol.codec import unpack
from counterfire_server.cli.check import check_file
from counterfire_server.content.offer import Offer
from support.commands import refusal, report
from support.content import CATALOGUE, DOC, EXAMPLES, MAP, SCENARIO, example


def test_the_worked_example_is_checked_listed_and_played(tmp_path):
    example(tmp_path)
    checked = report("check", "ford.toml", cwd=tmp_path / "scenarios")
    assert checked.items() >= {"ok": True, "kind": "scenario", "units": 3}.items()
    listed = report("scenarios", env=os.environ | {"COUNTERFIRE_CONTENT": str(tmp_path)})
    assert [scenario["name"] for scenario in listed] == [*tables("scenarios"), "ford"]
    played = report("simulate", "ford", "--content", tmp_path)
    assert played == report("simulate", tmp_path / SCENARIO)


async def test_a_hosts_scenario_is_in_the_lobby_and_a_match_outlives_its_files(
    start_host, tmp_path
):
    folder = example(tmp_path / "mine")
    host = await start_host(content=folder)
    offer = await (await host.connect()).ask("scenarios")
    assert offer["scenarios"][-1]["title"] == "The ford"
    west, _ = await host.duel(scenario="ford")
    (folder / SCENARIO).unlink()
    await host.restart()
    assert (await host.create("ford"))["code"] == "unknown_scenario"
    assert (await host.resume(west.welcome)).unit("gun-buggy")["id"] == 1


def test_bad_content_stops_the_server_with_the_message_of_check(tmp_path):
    example(tmp_path / "mine", SCENARIO, "gun-buggy", "gun-bugy")
    line = refusal("check", f"mine/{SCENARIO}", cwd=tmp_path)
    assert line in DOC
    assert refusal("serve", "--port", 0, "--data", ".", "--content", "mine", cwd=tmp_path) == line


def test_an_override_reaches_the_hosts_scenarios_and_no_built_in_one(tmp_path):
    example(tmp_path)
    (tmp_path / "maps/two-ridges.toml").write_text("width = 1\nheight = 1\ncell = 1")
    offer = Offer(tmp_path)
    mine, built_in = (open_pinned(offer.pinned(name)) for name in ("ford", "duel"))
    changed, howitzer = (setup.rules.weapons["howitzer"] for setup in (mine, built_in))
    assert (howitzer.reload_turns, built_in.terrain.width) == (4, 256)
    assert changed == howitzer.model_copy(update={"reload_turns": 3})


def test_a_weapons_bands_are_replaced_whole(tmp_path):
    example(tmp_path, CATALOGUE, "reload_turns = 3", "bands = { short = 500, long = 900 }")
    rules = open_pinned(Offer(tmp_path).pinned("ford")).rules
    assert list(rules.weapons["howitzer"].bands) == ["short", "long"]


def test_a_scenario_with_a_built_in_name_takes_its_place(tmp_path):
    (example(tmp_path) / SCENARIO).rename(tmp_path / "scenarios/duel.toml")
    offer = Offer(tmp_path)
    assert [s["title"] for s in offer.scenarios if s["name"] == "duel"] == ["The ford"]
    assert unpack(offer.pinned("duel"))["scenario"]["title"] == "The ford"


def test_files_as_people_save_them_give_the_same_match(tmp_path):
    clean = example(tmp_path / "clean")
    saved = tmp_path / "saved"
    for name in (SCENARIO, MAP, CATALOGUE):
        text = (clean / name).read_text()
        text = re.sub(r"\w+(?= = )", lambda key: key[0].title(), text)
        text = re.sub(r'"[a-z\d-]+"|\[[a-z.-]+\]', lambda word: word[0].upper(), text)
        (saved / name.upper()).parent.mkdir(parents=True)
        (saved / name.upper()).write_text(text, "utf-8-sig", newline="\r\n")
    assert Offer(saved).pinned("ford") == Offer(clean).pinned("ford")


def test_a_zone_is_found_in_any_case_and_keeps_its_own(tmp_path):
    example(tmp_path, SCENARIO, 'zone = "Camp"', 'zone = "cAMP"')
    assert open_pinned(Offer(tmp_path).pinned("ford")).forces[0][0].zone.name == "Camp"


def test_loose_files_are_told_by_their_keys_and_a_scenario_finds_the_map_beside_it(tmp_path):
    for name in (SCENARIO, MAP, CATALOGUE):
        text = EXAMPLES[f"mine/{name}"].replace('"gun-buggy"', '"gun-car"')
        (tmp_path / name.split("/")[1]).write_text(text)
    kinds = [check_file(file, None)["kind"] for file in sorted(tmp_path.iterdir())]
    assert kinds == ["map", "scenario", "catalogue"]


def test_the_built_in_files_pass_as_a_hosts_would():
    offer = Offer(files("counterfire_engine") / "content")
    for name in tables("scenarios"):
        hosts, builtin = unpack(offer.pinned(name)), unpack(pin_builtin(name))
        # A host's files are read in lower case, so `7D` is compared by what it means.
        rules = [Catalogue.model_validate(each.pop("catalogue")) for each in (hosts, builtin)]
        assert hosts == builtin and rules[0].model_dump() == rules[1].model_dump()


@pytest.mark.parametrize("model", [ScenarioSpec, MapSpec, Catalogue])
@pytest.mark.filterwarnings("ignore::pydantic.json_schema.PydanticJsonSchemaWarning")
def test_every_key_is_documented(model):
    schema = model.model_json_schema()
    keys = {
        key for part in (schema, *schema["$defs"].values()) for key in part.get("properties", ())
    }
    assert keys - set(re.findall(r"[`.](\w+)(?=[`.])", DOC)) == set()


def test_an_objective_can_name_its_side_in_any_case(tmp_path):
    text = (files("counterfire_engine.content") / "scenarios/convoy.toml").read_text("utf-8")
    named, times = re.subn(r'side = "(\w+)"', lambda found: f'side = "{found[1].upper()}"', text)
    (tmp_path / "run.toml").write_text(named)

    assert times and report("check", tmp_path / "run.toml")["ok"]
