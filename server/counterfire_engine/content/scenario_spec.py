"""What a scenario and a map hold."""

from typing import Annotated, Final, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from counterfire_engine.content.catalogue_spec import require
from counterfire_engine.content.fields import CellSize, Colour, Count, Length, Point, Positive, Spec
from counterfire_engine.content.rule_spec import Light
from counterfire_protocol.bounds import MAX_SEATS, MAX_SIDES
from counterfire_protocol.orders import Reaction

MOST_FORCES: Final = 256

Cells = Annotated[int, Field(ge=1, le=1024)]
Share = Annotated[int, Field(ge=0, le=90)]


class Ridge(Spec):
    start: Point
    end: Point
    radius: Annotated[Length, Field(gt=0)]
    height: Length


class Strip(Spec):
    """Ground laid along a line of points: a road, a river or, with one point, a village."""

    ground: str
    points: Annotated[list[Point], Field(min_length=1, max_length=256)]
    radius: Length
    density: Annotated[int, Field(ge=1, le=100)] = 100


class MapSpec(Spec):
    width: Cells
    height: Cells
    cell: CellSize
    seed: Count = 0
    relief: Length = 0
    hill_cells: Annotated[int, Field(ge=4, le=1024)] = 48
    woods_percent: Share = 0
    water_percent: Share = 0
    symmetric: bool = False
    image: str | None = None
    ground_image: str | None = None
    legend: dict[str, Colour] = Field(default={})
    ridges: list[Ridge] = Field(default=[], max_length=64)
    strips: list[Strip] = Field(default=[], max_length=256)


class PlaceSpec(Spec):
    name: str
    at: Point
    radius: Length


class ObjectiveSpec(PlaceSpec):
    side: str | None = None
    vital: bool = False


class ZoneSpec(Spec):
    south_west: Point
    north_east: Point


class ForceSpec(Spec):
    """Some units of one type. From `ammo` to `reactions`, a key replaces the type's own figure."""

    type: str
    callsign: str
    zone: str
    count: Annotated[int, Field(ge=1, le=1000)] = 1
    seat: Count = 0
    at: Point | None = None
    ammo: Count | None = None
    stock: dict[str, Count] | None = None
    power: Count | None = None
    crew: Positive | None = None
    artillery: Count | None = None
    reactions: list[Reaction] | None = None
    vital: bool = False
    patrol: bool = False
    scales: bool = True
    arrives_turn: Count = 0
    replaced_after: Positive | None = None


class SideSpec(Spec):
    name: str
    seats: Positive = 1
    score: Count = 0
    zones: Annotated[dict[str, ZoneSpec], Field(min_length=1, max_length=32)]
    surveyed: list[PlaceSpec] = Field(default=[], max_length=64)
    forces: Annotated[list[ForceSpec], Field(min_length=1, max_length=MOST_FORCES)]

    @field_validator("forces")
    @classmethod
    def _zones_in_any_case(cls, forces: list[ForceSpec], info: ValidationInfo) -> list[ForceSpec]:
        spelt = {name.lower(): name for name in info.data.get("zones", ())}
        return [f.model_copy(update={"zone": spelt.get(f.zone.lower(), f.zone)}) for f in forces]

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        require("forces.zone", [force.zone for force in self.forces], list(self.zones))
        if any(force.seat >= self.seats for force in self.forces):
            raise ValueError(f"forces.seat must be below seats, which is {self.seats}")
        return self


class ScenarioSpec(Spec):
    title: str
    text: str
    map: str
    window_turns: Annotated[int, Field(ge=1, le=10)]
    turn_limit: Positive
    points_to_win: Positive | None = None
    light: Light = "day"
    atmosphere: Literal["air", "vacuum"] = "air"
    space: bool = False
    hit_points: Annotated[int, Field(ge=1, le=100)] = 100
    max_units: Annotated[int, Field(ge=1, le=1000)] | None = None
    objectives: list[ObjectiveSpec] = Field(default=[], max_length=64)
    sides: Annotated[list[SideSpec], Field(min_length=2, max_length=MAX_SIDES)]
    least_sides: Annotated[int, Field(ge=2, le=MAX_SIDES)] | None = None

    def fielded(self) -> Self:
        """Without the sides that play only when a match asks for more."""
        return self.model_copy(update={"sides": self.sides[: self.least_sides]})

    @model_validator(mode="after")
    def _seats_fit(self) -> Self:
        if sum(side.seats for side in self.sides) > MAX_SEATS:
            raise ValueError(f"a scenario has at most {MAX_SEATS} seats")
        if self.space and self.atmosphere != "vacuum":
            raise ValueError('a battle in `space` needs atmosphere = "vacuum"')
        if (self.least_sides or 0) > len(self.sides):
            raise ValueError(f"least_sides is above the {len(self.sides)} sides that are listed")
        named = [place.side.lower() for place in self.objectives if place.side is not None]
        require("objectives.side", named, [side.name.lower() for side in self.fielded().sides])
        return self
