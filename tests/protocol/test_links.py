import pytest

from counterfire_protocol.links import Invitation, socket_url

MATCH = "0123456789abcdef"


def test_an_invitation_survives_being_pasted():
    invitation = Invitation("https://example.test:8443/game", MATCH, "abc")
    assert Invitation.from_link(f" {invitation.link}\n") == invitation


@pytest.mark.parametrize("link", ["", "http://host/", f"ftp://host/#join/{MATCH}/abc"])
def test_anything_else_is_told_what_a_link_looks_like(link):
    with pytest.raises(ValueError, match="#join/MATCH/INVITE"):
        Invitation.from_link(link)


def test_a_secure_page_has_a_secure_socket():
    assert socket_url("https://host/", MATCH) == f"wss://host/ws/{MATCH}"
    assert socket_url("http://host") == "ws://host/ws"
