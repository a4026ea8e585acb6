"""The guided battle, played by someone who knows only what the guide says or points at."""

import json
import re
from collections.abc import Callable

from playwright.sync_api import Error as PageError
from playwright.sync_api import expect

from browser.player import Player, play_window

LESSONS = ["Spotting", "Registering", "Listening", "Moving after firing", "The kill"]
MOST_STEPS = 400
STATE = """() => {
    const text = (selector) => document.querySelector(selector)?.textContent;
    const pointed = document.querySelector("[data-pointed]");
    return document.querySelector("dialog[open]") ? "over" : pointed && JSON.stringify({
        lesson: text(".guide h2"), why: text(".guide p"), do: text(".guide strong"),
        turn: text("[data-testid=turn]"), at: pointed.ariaLabel ?? pointed.textContent,
    });
}"""


def begin(visit, **how) -> Player:
    player = visit(**how)
    player.page.get_by_role("button", name="Fight your first battle").click()
    return player


def guide(player: Player):
    return player.page.get_by_role("region", name="Guide")


def obey_words(player: Player, words: str) -> None:
    if found := re.match(r"Pick (.+) in Forces", words):
        player.unit(found[1]).click()
    elif found := re.match(r"Pick (C\d+) in Contacts", words):
        player.contacts.get_by_role("button", name=re.compile(rf"{found[1]}\b")).click()
    elif found := re.match(r"Click (.+) on the map", words):
        player.page.get_by_role("main").get_by_role("button", name=found[1]).click()
    else:
        found = re.match(r".*“(.+)”|Press (\w+)|Choose (.+)\.", words)
        assert found, words
        player.press(found[found.lastindex])


def obey_ring(player: Player, _: str) -> None:
    player.page.locator("[data-pointed]").tap()


def follow(player: Player, obey: Callable[[Player, str], None], until: str = "") -> list[dict]:
    """Each step that the guide gave, up to the end or to one that mentions `until`."""
    steps, last = [], None
    for _ in range(MOST_STEPS):
        changed = f"(last) => {{ const now = ({STATE})(); return now !== last && now; }}"
        try:
            last = player.page.wait_for_function(changed, arg=last).json_value()
        except PageError as error:
            raise AssertionError(f"The guide is stuck after {steps[-3:]}") from error
        if last == "over" or (until and until in last):
            return steps
        steps.append(json.loads(last))
        obey(player, steps[-1]["do"])
    raise AssertionError(f"The guide goes round in circles: {steps[-8:]}")


def test_doing_as_the_guide_says_wins_the_battle(visit):
    player = begin(visit)
    steps = follow(player, obey_words, until="Listening")
    assert [step["do"] for step in steps].index("Press Ready to fire.") < 10
    player.page.reload()
    expect(guide(player)).to_contain_text("Listening")
    steps += follow(player, obey_words)

    taught = list(dict.fromkeys(step["lesson"].split(" · ")[1] for step in steps))
    said = " ".join(step["why"] for step in steps)
    assert re.search(r"rose from \d+% to \d+%|first time", said)
    assert "they cross at C" in said
    # Once in some hundreds of battles, the round at the sound finds the gun and ends it early.
    assert taught in (LESSONS, LESSONS[:-1])
    assert ("answer landed where your gun had been" in said) == (taught == LESSONS)
    expect(player.dialog.get_by_role("heading").first).to_have_text("Victory")
    player.press("Watch the replay")
    expect(player.page).to_have_url(re.compile("/replay$"))
    if taught == LESSONS:
        expect(player.button("East's view")).to_have_attribute("aria-pressed", "true")


def test_the_guide_leads_a_wanderer_back_on_a_phone(visit):
    player = begin(visit, phone=True)
    expect(guide(player)).to_contain_text("Pick Scout 1")
    player.order("Scout 1", "Move", (1.3, 2.1))
    for _ in range(2):
        play_window(player)
    expect(guide(player)).to_contain_text("Spotting")
    player.press("Skip the guide")
    expect(player.page.locator("[data-pointed]")).to_have_count(0)
    player.page.reload()
    expect(player.map).to_be_visible()
    expect(guide(player)).to_have_count(0)
    player.press("Menu", "Bring the guide back")

    follow(player, obey_ring, until="Fire, then move")
    player.press("Fire and stay")
    expect(guide(player)).to_contain_text("Press Move")
    follow(player, obey_ring, until="The kill")
    expect(guide(player).or_(player.dialog)).to_contain_text(re.compile("had been|Victory"))
