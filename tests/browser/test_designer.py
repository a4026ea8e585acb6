"""Designing vehicles, soldiers and ships, keeping them, and buying a force with them."""

import re

from playwright.sync_api import Locator, expect

from browser.player import Player, play_window
from support.commands import report

ROOF_GUN = """name = "Roof <b>gun"
Chassis = "Groundcar"

[[mounts]]
kind = "universal-turret"
weapons = ["vehicle-mg"]
"""


def region(player: Player, name: str) -> Locator:
    return player.page.get_by_role("region", name=name)


def own_designs(player: Player) -> Locator:
    return player.page.get_by_role("list", name="Your designs").locator("strong")


def bring(player: Player, files: dict[str, bytes]) -> None:
    with player.page.expect_file_chooser() as chooser:
        player.press("Import")
    chooser.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )


def test_a_design_is_priced_exported_checked_and_imported(visit, tmp_path):
    player = visit()
    page, totals = player.page, region(player, "Totals")
    page.get_by_role("link", name="Design a unit").click()
    player.press("New")
    page.get_by_label("Name", exact=True).fill("Roof gun")
    page.get_by_label("Built on").select_option(label="Groundcar · 5,000")
    player.press("+ Universal turret")
    mount = page.get_by_role("article", name="Mount 1")
    mount.get_by_label("Weapon to add").select_option(
        label="Vehicle machine gun · 2 spaces · 3,000"
    )
    player.press("Add", "Add")
    expect(mount).to_contain_text("holds 2 spaces, and its weapons need 4")
    expect(totals).to_contain_text("Breaks 1 rule")
    mount.get_by_role("spinbutton", name="Vehicle machine gun").press("ArrowDown")
    expect(region(player, "What the enemy sees")).to_contain_text("showing turret")
    mount.get_by_label("Concealed").check()
    expect(region(player, "What the enemy sees")).to_contain_text("Civilian")

    with page.expect_download() as download:
        player.press("Export")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    checked = report("check", file)
    assert (checked["fit_cost"], checked["spaces_free"]) == (13_750, 4)
    expect(totals).to_contain_text(re.compile(f"{checked['price']:,} credits.*Spaces 2 of 6"))

    bring(
        player,
        {
            "windows.toml": file.read_text().replace("\n", "\r\n").encode("utf-8-sig"),
            "huge.toml": b"#" * 100_000,
            "picture.toml": b"\x89PNG\xff",
            "torn.toml": b'name = "Torn',
            "misspelt.toml": b"armour = 2\n" + file.read_bytes(),
        },
    )
    expect(page.get_by_role("alert")).to_contain_text(
        ["too large", "not UTF-8", "not valid TOML", "armour"]
    )
    page.reload()
    expect(own_designs(player)).to_have_text(["Roof gun", "Roof gun Mk 2"])
    expect(totals).to_contain_text(f"{checked['price']:,} credits")

    player.press("New")
    page.get_by_label("Built on").select_option(label="Soldier · 1,500")
    for weapon in ("Assault rifle · 4.5\xa0kg · 1,200", "Shoulder launcher · 4\xa0kg · 1,500"):
        page.get_by_label("Weapon to add").select_option(label=weapon)
        player.press("Add")
    shots = page.get_by_role("table", name="Damage and noise")
    expect(shots).to_contain_text(re.compile(r"8M.*2\.5\skm, and cracks.*7D"))
    page.get_by_role("checkbox", name=re.compile("^Silencer")).check()
    expect(page.get_by_role("article", name="Weapon 1")).to_contain_text("or subsonic rounds. Load")
    page.get_by_role("checkbox", name=re.compile("^Insert suppressor")).check()
    player.press("More: Spares", "More: More damage")
    expect(shots).to_contain_text(re.compile(r"6L.*400\sm, silenced.*7D\+1"))
    expect(totals).to_contain_text(re.compile(r"Fit to field.*Load 18\.65 of 30"))
    page.get_by_label("Volley").select_option(label="Rapid fire · 16\xa0kg · 6,000")
    expect(region(player, "Chassis")).to_contain_text("carries 30 kg, and this has 53.15")

    player.press("New")
    page.get_by_label("Built on").select_option(label="Fighter · 89,600")
    player.press("+ Fire link")
    mount.get_by_label("Weapon to add").select_option(label="Gauss gun · 1 space · 27,200")
    player.press("Add", "Add")
    expect(region(player, "Licence")).to_contain_text("needs a restricted licence")
    page.get_by_label("Built under").select_option(label="Restricted · 4,000")
    expect(totals).to_contain_text(re.compile("157,600 credits.*Fit to field"))
    expect(region(player, "Appraisal")).to_contain_text(re.compile(r"12d12.*× 2 · DC\s36"))


def test_no_design_is_lost_to_a_second_tab_damage_or_full_storage(visit, server):
    first = visit(f"{server.url}/#designer")
    second = Player(first.page.context.new_page())
    second.page.goto(first.page.url)
    for player, name in ((first, "One"), (second, "Two")):
        player.page.get_by_label("Name", exact=True).fill(name)
    second.page.evaluate("""localStorage["counterfire/design/0"] = '{"name": "Torn'""")
    expect(own_designs(first)).to_have_text(["One", "Two"])
    expect(first.page.get_by_text("A stored design is damaged")).to_be_visible()
    first.press("Delete")
    expect(own_designs(second)).to_have_text(["Two"])
    first.press("Undo")

    first.page.evaluate("""() => {
        for (let size = 2 ** 23, key = 0; size >= 1; )
            try { localStorage[`ballast${key++}`] = "x".repeat(size) } catch { size /= 2 }
    }""")
    first.press("Duplicate")
    expect(first.page.get_by_role("alert")).to_contain_text("Export One Mk 2")
    first.page.evaluate("""() => {
        for (const key of Object.keys(localStorage))
            if (key.startsWith("ballast")) localStorage.removeItem(key);
    }""")
    first.press("More: Coats")
    expect(own_designs(second)).to_have_text(["One", "Two", "One Mk 2"])


def test_a_force_with_an_own_design_is_bought_on_a_phone_across_reloads(visit):
    player = visit(phone=True)
    page, budget = player.page, region(player, "Budget")
    page.get_by_label("Each side buys its own force").check()
    page.get_by_label("Credits for each side").fill("40000")
    player.press("Fight the bot", "Clear", "For sale", "Open the designer")
    bring(player, {"roof-gun.toml": ROOF_GUN.encode()})
    expect(region(player, "Totals")).to_contain_text("13,875 credits")
    assert player.fits()
    player.press("Back to the force", *["Add Roof <b>gun"] * 3, "Buy and deploy")
    expect(budget.get_by_role("alert")).to_contain_text("costs 41,625 credits")

    page.reload()
    player.press("Fewer: Number of Roof <b>gun")
    page.get_by_label("Starts in").select_option(label="Scout line")
    expect(budget).to_contain_text("12,250 credits left")
    expect(page.get_by_role("list", name="Kept for you")).to_contain_text("Howitzer")
    assert player.fits()
    player.press("Buy and deploy")
    expect(player.dialog).to_have_count(0)
    expect(player.unit("Roof <b>gun 2")).to_be_visible()

    page.reload()
    expect(page.get_by_text("Your force costs 27,750")).to_be_visible()
    play_window(player)
    expect(player.button("Change force")).to_have_count(0)
    expect(player.unit("Roof <b>gun 2")).to_be_visible()
    expect(player.unit("Scout 1")).to_have_count(0)
