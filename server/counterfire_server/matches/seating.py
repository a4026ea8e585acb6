"""Which seat an invite, a token or an account opens. A failed attempt changes nothing."""

import hmac

from counterfire_protocol.errors import RequestError
from counterfire_protocol.requests import Join
from counterfire_server.accounts.names import legible
from counterfire_server.accounts.tokens import second_seat_prefix
from counterfire_server.matches.match import Match
from counterfire_server.matches.seats import Identity, Seat, fingerprint
from counterfire_server.matches.terms import Terms


def take_seat(match: Match, request: Join, who: Identity | None) -> tuple[Seat, str]:
    """The seat, and the token that resumes it."""
    name = legible(request["name"])
    own = seat_of(match, who)
    invite = request.get("invite")
    seat = (
        seat_invited(match.seats, match.terms, invite)
        if invite
        else own or _open_seat(match, request, who)
    )
    refereeing = seat.role == "referee"
    if request.get("referee", refereeing) != refereeing:
        call = "join_as_referee" if refereeing else "join"
        raise RequestError(
            "bad_invite", f"That seat is a {seat.role}'s. In the SDK, call `{call}`."
        )
    if who and seat is own:
        return seat, who.session
    claim = fingerprint((invite or "") + request["nonce"])
    if seat.account or (seat.name is not None and not hmac.compare_digest(seat.claim_hash, claim)):
        raise RequestError("bad_invite", "That invite has been used. Ask for another.")
    if match.result is not None:
        raise RequestError("match_over", "The match is over. Create another to play.")
    if who and match.terms.rated:
        _require_one_side(match, seat, who)
    elif who:
        _require_no_turncoat(match, seat, who)
    if seat.role == "player":
        _require_terms(match, request, who if own is None else None)
    # An account has one seat. A second, as when one browser plays both sides, has only its token.
    if who and own is None:
        seat.give_to(who)
        token = who.session
    else:
        token = seat.new_token(second_seat_prefix(who.session) if who else "")
    if not seat.member:
        seat.name = name
    seat.claim_hash = claim
    if not match.started and all(player.name is not None for player in match.players):
        match.started = True
        match.due = match.terms.first_due(match.clock())
    match.store_roster()
    return seat, token


def seat_again(match: Match, token: str, who: Identity | None) -> Seat:
    offered = fingerprint(token)
    holders = (seat for seat in match.seats if hmac.compare_digest(seat.token_hash, offered))
    if seat := seat_of(match, who) or next(holders, None):
        return seat
    raise RequestError("bad_token", "That token opens no seat here. Use the one from your welcome.")


def seat_of(match: Match, who: Identity | None) -> Seat | None:
    return next((seat for seat in match.seats if who and seat.account == who.account), None)


def seat_invited(seats: list[Seat], terms: Terms, invite: str) -> Seat:
    offered = fingerprint(invite)
    for seat in seats:
        if hmac.compare_digest(fingerprint(seat.invite(terms.invite_key)), offered):
            return seat
    raise RequestError("bad_invite", "That invite is not for this match. Copy the whole link.")


def _open_seat(match: Match, request: Join, who: Identity | None) -> Seat:
    if not match.terms.open:
        raise RequestError("bad_invite", "This match is private. Ask a player for an invite.")
    if who is None:
        raise RequestError("bad_session", "To join an open match, give a guest's `session`.")
    for seat in match.players:
        if seat.name is None and seat.number == request.get("seat", seat.number):
            return seat
    raise RequestError("full", "Someone else has taken that seat. Choose another.")


def _require_one_side(match: Match, wanted: Seat, who: Identity) -> None:
    """Giving up a seat does not unsee what it showed."""
    for seat in match.seats:
        if seat.side != wanted.side and who.account in (seat.account, *seat.formers):
            raise RequestError(
                "bad_session", "This match is rated, and that account has seen another side of it."
            )


def _require_no_turncoat(match: Match, wanted: Seat, who: Identity) -> None:
    """A leaver's units are dealt again, but their team-mates' stay where they were seen."""
    for seat in match.players:
        team = sum(mate.side == seat.side for mate in match.players) > 1
        if team and seat.side != wanted.side and who.account in seat.formers:
            raise RequestError("forbidden", "You have seen another team's side of this match.")


def _require_terms(match: Match, request: Join, who: Identity | None) -> None:
    if match.terms.rated and who is None:
        raise RequestError("bad_session", "Each player in a rated match needs their own account.")
    referee = match.referee
    if referee and referee.name is None:
        raise RequestError("bad_invite", "The referee joins first. Try again when they have.")
    told = []
    if referee:
        told.append(f"{referee.name} is the referee, who sees everything and can change it")
    if match.terms.broadcast:
        told.append(f"anyone can watch the truth, {match.terms.broadcast} windows late")
    if told and not request.get("accept"):
        raise RequestError("not_accepted", f"In this match {', and '.join(told)}. Accept to play.")
