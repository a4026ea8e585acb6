"""What a result does to its players' ratings."""

from typing import Final

from msgspec.structs import replace
from openskill.models import PlackettLuce

from counterfire_protocol.replies import Result
from counterfire_server.accounts.account import FIRST_MU, FIRST_SIGMA, Account
from counterfire_server.matches.card import MatchCard

# The library's own proportions.
_MODEL: Final = PlackettLuce(
    mu=FIRST_MU, sigma=FIRST_SIGMA, beta=FIRST_SIGMA / 2, tau=FIRST_SIGMA / 100
)


def counts(card: MatchCard) -> bool:
    if not card.rated or card.result is None or card.result["ending"] in ("abandoned", "host"):
        return False
    return all(place.account and place.role == "player" for place in card.places)


def rate(card: MatchCard, accounts: dict[str, Account]) -> MatchCard:
    """Replaces its players in `accounts`, and returns the card with what each gained."""
    assert card.result is not None
    if any(place.account not in accounts for place in card.places):
        return card
    sides = range(len(card.sides))
    teams = [[accounts[p.account or ""] for p in card.places if p.side == side] for side in sides]
    skills = [[_MODEL.rating(player.mu, player.sigma) for player in team] for team in teams]
    rated = _MODEL.rate(skills, ranks=_ranks(card.result, card.beaten))
    gains: dict[str | None, int] = {}
    for side in sides:
        for old, skill in zip(teams[side], rated[side], strict=True):
            wins = old.wins + (side == card.result["winner"])
            new = replace(old, mu=skill.mu, sigma=skill.sigma, games=old.games + 1, wins=wins)
            accounts[old.id] = new
            gains[old.id] = new.rating - old.rating
    return replace(card, places=[replace(p, rating_change=gains[p.account]) for p in card.places])


def _ranks(result: Result, beaten: list[int]) -> list[float]:
    """The winner, then the sides still standing, by score if that settled it, and then the rest."""
    on_points = result["ending"] in ("objectives", "turn_limit")
    standings = [
        (
            side != result["winner"],
            side in beaten,
            -score if on_points and side not in beaten else 0,
        )
        for side, score in enumerate(result["scores"])
    ]
    return [sorted(standings).index(standing) for standing in standings]
