from playwright.sync_api import expect

PASSWORD = "correct horse"


def fill_in(player, action, **fields):
    form = player.page.get_by_role("form", name=action)
    for label, text in fields.items():
        form.get_by_label(label).fill(text)
    form.get_by_role("button", name=action).click()


def test_a_guest_adds_a_password_and_goes_on_in_a_second_browser(visit, server):
    desk = visit()
    desk.enter("Ada", "Invite a friend")
    seat = desk.page.url
    desk.page.goto(server.url)
    bar = desk.page.get_by_role("region", name="Your account")
    expect(bar).to_contain_text("AdaGuest")
    desk.press("Add a password")
    fill_in(desk, "Keep this name", Password=PASSWORD)
    expect(bar).to_contain_text("AdaMember")

    phone = visit(seat, phone=True)
    fill_in(phone, "Log in", Name="ada", Password="a wrong guess")
    expect(phone.page.get_by_text("The name or the password is wrong.")).to_be_visible()
    fill_in(phone, "Log in", Password=PASSWORD)
    expect(phone.map).to_be_visible()

    desk.press("Account", "Log out on every device")
    expect(bar).to_contain_text("You need no account")
    expect(phone.page.get_by_text("Your session has ended.")).to_be_visible()
    fill_in(phone, "Log in", Password=PASSWORD)
    expect(phone.map).to_be_visible()
    assert phone.page.url == seat
