"""A referee's acts, through the SDK."""

import pytest

import counterfire
from counterfire import METRE, RequestError
from counterfire.bots import Veteran
from support.hosts import until


async def test_a_referee_acts_pauses_and_rules(host):
    *invitations, own = await counterfire.create(host.url, "duel", referee=True)
    async with await counterfire.join_as_referee(own, "Rae") as referee:
        assert await referee.invite(1) == invitations[1].invite
        async with (
            await counterfire.join(invitations[0], "Ann", accept=True) as west,
            await counterfire.join(invitations[1], "Bob", accept=True) as east,
        ):
            gun, *_, last = west.units
            with pytest.raises(RequestError, match="no type 'dragon'"):
                await referee.place(0, "dragon", (gun.x, gun.y))
            await referee.retract(await referee.remove(0, gun))
            acts = [
                await referee.remove(0, last),
                await referee.place(0, "gunship", (gun.x, gun.y)),
                await referee.plant(0, "howitzer", (gun.x + 0.4 * METRE, gun.y), turns=9),
            ]
            assert list(referee.docket) == acts
            await referee.stop_clock()
            await west.ready()
            await east.ready()
            assert (referee.recess, referee.shown) == ("referee", 0)
            await referee.restart_clock()
            await until(lambda: west.window == referee.shown == 1)

            assert referee.docket == {} and referee.recess is None
            assert gun.id in west.view.units and last.id not in west.view.units
            assert west.units[-1].type == "gunship" and (await west.types())["gunship"]["forms"]
            assert "howitzer" in [contact.type for contact in west.view.enemies]
            assert await Veteran().orders(west)

            await referee.rule(None)
            await until(lambda: east.result)
            assert (east.result["winner"], east.result["ending"]) == (None, "ruling")
            kinds = [deed["type"] for _, deed in (await east.review()).deeds]
            assert kinds == ["act"] * 3 + ["recess", "recess", "rule"]
