import pytest

from counterfire.bots import Random
from counterfire.bots.random.clerk import Clerk
from counterfire_arena import Arena, Fixture
from counterfire_arena.games import play_table
from fuzzing.repertoire import ORDERS, names_in
from support.battles import brawl
from support.infantry import firefight
from support.ships import fleet_action


def drafted(battle):
    """The kinds and fields of orders that it writes for a battle's units, once they have met."""
    with Arena(Fixture(battle(0).content), opponent="random") as arena:
        arena.reset(seed=0)
        arena.step([])
        types = arena.ask(arena.game.types())
        clerk = Clerk(arena.game, arena.briefing(), types)
        forms = [(unit, form) for unit in arena.game.units for form in types[unit.type]["forms"]]
        return {name for form in forms * 40 for name in names_in(clerk.fill(*form))}


def test_it_writes_every_kind_of_order_and_every_field_of_one():
    assert drafted(brawl) | drafted(firefight) | drafted(fleet_action) == ORDERS


@pytest.mark.parametrize(
    ("scenario", "budget"), [("reference", 2_000_000), ("blockade", 9_000_000)]
)
async def test_it_spends_a_budget_partly_on_designs_of_its_own(scenario, budget):
    purses = []

    class Buyer(Random):
        async def orders(self, game):
            await super().orders(game)
            purses.append(game.purse)
            await game.resign()
            return []

    await play_table(Fixture.of(scenario, budget=budget).table(0), [Buyer, Buyer])

    assert purses[0]["mustered"]
    assert any("design" in line for line in purses[0]["bought"])
