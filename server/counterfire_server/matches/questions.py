"""Requests that change nothing, answered from the side's knowledge alone."""

from counterfire_engine.command.desk import forecasts
from counterfire_engine.command.timetable import timetable
from counterfire_engine.command.viewsheds import coverage, look
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.movement.routing import Budget
from counterfire_protocol.codec import Faults
from counterfire_protocol.errors import RequestError
from counterfire_protocol.requests import GetCoverage, GetTimetable, Look, Preview


def answer(
    side: Knowledge,
    seat: int,
    request: Preview | Look | GetCoverage | GetTimetable,
    faults: Faults,
    budget: Budget,
) -> dict[str, object]:
    if request["type"] == "preview":
        answers = forecasts(
            side, seat, request["orders"], faults, budget, request.get("jointly", False)
        )
        return {"type": "previewed", "id": request["id"], "forecasts": answers}
    if request["type"] == "look":
        return {"type": "looked", "id": request["id"], **_look(side, request, budget)}
    if request["type"] == "coverage":
        return {"type": "coverage", "id": request["id"], **coverage(side, budget)}
    ends = [timetable(side, unit, budget) for unit in request["units"]]
    return {"type": "timetable", "id": request["id"], "ends": ends}


def _look(side: Knowledge, request: Look, budget: Budget) -> dict[str, object]:
    unit = side.unit(request["unit"]) if "unit" in request else None
    on_map = side.setup.terrain.holds(request["x"], request["y"])
    if not on_map or (unit is None and "unit" in request):
        raise RequestError("bad_setting", "Name one of your side's units, and a place on the map.")
    return look(side, unit, request["x"], request["y"], budget)
