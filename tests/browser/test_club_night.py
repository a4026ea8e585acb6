"""Two against two, with a referee and a spectator, all through the page."""

from playwright.sync_api import expect

from browser.player import CROSSROADS, play_window

NAMES = ["Ada", "Bo", "Cy", "Di"]


def say(player, audience, text):
    player.press(audience)
    player.page.get_by_label("Say to").fill(text)
    player.press("Send")


def test_two_against_two_with_a_referee_and_a_spectator(visit):
    referee = visit()
    referee.page.get_by_text("More options").click()
    referee.page.get_by_label("Be the referee").check()
    referee.page.get_by_label("Players a side").select_option("2")
    referee.enter("Rae", "Referee the battle")
    fields = referee.page.get_by_label("whoever plays")
    expect(fields).to_have_count(4)
    expect(fields.last).not_to_have_value("")
    players = [visit(link) for link in [field.input_value() for field in fields.all()]]
    for player, name in zip(players, NAMES, strict=True):
        expect(player.page.get_by_text("Rae").first).to_be_visible()
        player.page.get_by_label("I accept this").check()
        player.enter(name, "Join")
    ada, bo, cy, di = players
    ada.press("Menu", "Invite a spectator")
    spectator = visit(ada.link("One spectator"))
    spectator.enter("Sam", "Join")
    ada.press("Back to the map")

    ada.order("Scout 1", "Move", CROSSROADS)
    for friend in (bo, spectator):
        expect(friend.unit("Scout 1")).to_contain_text("Move to")
    bo.unit("Scout 1").click()
    expect(bo.orders).to_contain_text("Ada commands this unit.")
    spectator.unit("Scout 1").click()
    expect(spectator.orders).to_have_count(0)
    expect(spectator.button("Ready")).to_have_count(0)

    ada.page.keyboard.press("/")
    say(ada, "Side", "Hold the road")
    say(ada, "All", "Good luck")
    referee.page.get_by_role("button", name="Chat").click()
    for listener in (bo, spectator):
        listener.page.keyboard.press("/")
    for listener in (bo, spectator, referee):
        expect(listener.page.get_by_text("Hold the road").first).to_be_visible()
    expect(cy.page.get_by_test_id("chat-herald")).to_contain_text("Good luck")
    cy.page.keyboard.press("/")
    expect(cy.page.get_by_role("region", name="Chat")).to_contain_text("Good luck")
    expect(cy.page.locator("body")).not_to_contain_text("Hold the road")
    expect(cy.unit("Scout 1")).not_to_contain_text("Move to")

    ada.press("Ready")
    expect(bo.players.get_by_role("listitem").filter(has_text="Ada")).to_contain_text("ready")
    expect(cy.players.get_by_role("listitem").filter(has_text="Ada")).not_to_contain_text("ready")
    play_window(bo, cy, di)
    play_window(*players)
    expect(spectator.turn).to_contain_text("5 / 150")
    expect(referee.page.get_by_test_id("moment")).to_have_text("Turn 5 of 5")

    cy.press("Menu", "Resign", "Yes, resign")
    referee.press("Referee", "Rule on the result")
    referee.page.get_by_label("Result").select_option(label="A win for West")
    referee.press("Yes, end it")
    for player, verdict in [(ada, "Victory"), (bo, "Victory"), (di, "Defeat")]:
        expect(player.dialog.get_by_role("heading").first).to_have_text(verdict)
    expect(spectator.dialog).to_contain_text("The referee ruled")
