"""Every message, and where each request belongs."""

from typing import Annotated, get_args, get_type_hints

from pydantic import Field

from counterfire_protocol import accounts, acts, gallery, lobby, pings, replies, requests, talk

LobbyRequest = (
    requests.Create | accounts.AccountRequest | lobby.ListMatches | lobby.GetLadder | lobby.Seek
)
DoorRequest = lobby.About | requests.Join | requests.Resume | gallery.Watch
SeatRequest = (
    requests.Command
    | requests.Question
    | requests.ShopRequest
    | requests.Invite
    | requests.Declare
    | requests.Leave
    | requests.GetReplay
    | requests.GetReview
    | talk.Talk
    | lobby.Rematch
    | gallery.Share
    | gallery.Survey
    | acts.RefereeCommand
)
Request = requests.ListScenarios | pings.Ping | LobbyRequest | DoorRequest | SeatRequest
TaggedRequest = Annotated[Request, Field(discriminator="type")]

Reply = (
    replies.Scenarios
    | replies.Created
    | accounts.SignedIn
    | replies.Done
    | lobby.Matches
    | lobby.Ladder
    | lobby.Seeking
    | lobby.Described
    | replies.Welcome
    | replies.Invited
    | replies.Declared
    | replies.Ack
    | replies.Ordered
    | replies.Mustered
    | replies.Workshop
    | replies.Appraised
    | replies.Previewed
    | replies.Looked
    | replies.Coverage
    | replies.Timetable
    | replies.Briefed
    | replies.ReplayPart
    | replies.ReviewPart
    | replies.Window
    | replies.Seats
    | replies.Paused
    | talk.Said
    | talk.Markers
    | lobby.Rematched
    | gallery.Overview
    | gallery.Truth
    | gallery.Shared
    | gallery.Surveyed
    | acts.Docket
    | pings.Pong
    | replies.Error
)


def types_of(messages: object) -> frozenset[str]:
    """The `type` of each message in a union."""
    return frozenset(get_args(get_type_hints(each)["type"])[0] for each in get_args(messages))
