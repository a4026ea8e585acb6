"""The kinds of value that data files share."""

import re
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from counterfire_protocol import DEGREE, METRE


class Spec(BaseModel):
    """A table in a data file. A misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class Roll(NamedTuple):
    """Dice as the rules write them: `5d10x10+50` is five d10, times ten, plus fifty."""

    dice: int
    sides: int
    times: int
    plus: int


def _roll(text: object) -> Roll:
    found = re.fullmatch(r"(\d{1,2})d([1-9]\d{0,2})(?:x(\d{1,3}))?(?:\+(\d{1,4}))?", str(text))
    if not found:
        raise ValueError("write dice like 2d10, 1d10+5 or 5d10x10+50")
    return Roll(int(found[1]), int(found[2]), int(found[3] or 1), int(found[4] or 0))


def pips_of(text: object) -> int:
    """A code such as `7D+1`, at three pips to a die."""
    found = re.fullmatch(r"(\d{1,2})d(?:\+([12]))?", str(text).strip().lower())
    if not found:
        raise ValueError("write a code like 7D or 4D+2")
    return 3 * int(found[1]) + int(found[2] or 0)


def _scaled(factor: int) -> BeforeValidator:
    def scale(value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e7:
            raise ValueError("write a number below ten million, without a unit or quotes")
        return round(value * factor)

    return BeforeValidator(scale)


def _colour(text: object) -> str:
    if not re.fullmatch(r"#[0-9a-f]{6}", str(text)):
        raise ValueError('write a colour like "#00a000"')
    return str(text)


def _cell(size: int) -> int:
    if not METRE <= size <= 200 * METRE:
        raise ValueError("write a size from 1 to 200 metres")
    return size


def _acute(angle: int) -> int:
    if angle > 90 * DEGREE:
        raise ValueError("write at most 90 degrees")
    return angle


# Files give metres and degrees; these hold the engine's own units.
Length = Annotated[int, _scaled(METRE), Field(ge=0)]
Angle = Annotated[int, _scaled(DEGREE), Field(ge=0), AfterValidator(_acute)]
Sweep = Annotated[int, _scaled(DEGREE), Field(ge=0, le=360 * DEGREE)]
Mass = Annotated[int, _scaled(1000), Field(ge=0)]  # kilograms in files, and grams here
CellSize = Annotated[Length, AfterValidator(_cell)]
Colour = Annotated[str, BeforeValidator(_colour)]
Rolled = Annotated[Roll, BeforeValidator(_roll)]
Code = Annotated[int, BeforeValidator(pips_of)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Positive = Annotated[int, Field(ge=1, le=1_000_000)]
Percent = Annotated[int, Field(ge=0, le=250)]
Point = tuple[Length, Length]
