"""Answers questions about designs, from one catalogue."""

from functools import cached_property
from typing import Final

from counterfire_engine.content.budgets import Theatre, out_of_place
from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.workshop.appraisal import appraise
from counterfire_engine.content.workshop.wares import wares
from counterfire_protocol.codec import Raw, pack
from counterfire_protocol.designs import Appraisal, Design
from counterfire_protocol.errors import RequestError
from counterfire_protocol.requests import ShopRequest

# In one request; these take about 6 ms to price.
_MOST_WEAPONS: Final = 640


class Shop:
    def __init__(self, rules: Catalogue, theatre: Theatre | None = None) -> None:
        """`theatre` is its battle's, if it has one."""
        self._rules = rules
        self._theatre = theatre

    def answer(self, request: ShopRequest) -> bytes:
        if request["type"] == "workshop":
            return pack({"type": "workshop", "id": request["id"], "wares": Raw(self._wares)})
        mounts = [mount for design in request["designs"] for mount in design.get("mounts", [])]
        if sum(len(mount["weapons"]) for mount in mounts) > _MOST_WEAPONS:
            text = f"Those designs name over {_MOST_WEAPONS} weapons. Send fewer at a time."
            raise RequestError("too_large", text)
        appraisals = [self._appraise(design) for design in request["designs"]]
        return pack({"type": "appraised", "id": request["id"], "appraisals": appraisals})

    def _appraise(self, design: Design) -> Appraisal:
        appraisal = appraise(design, self._rules)
        bare = self._rules.units.get(design["chassis"])
        if bare and (fault := out_of_place(bare, self._theatre)):
            appraisal["breaches"].insert(0, {"place": "chassis", "text": fault})
        return appraisal

    @cached_property
    def _wares(self) -> bytes:
        if self._rules.workshop is None:
            raise RequestError("bad_setting", "This match has no workshop. Create another.")
        return pack(wares(self._rules, self._rules.workshop, self._theatre))
