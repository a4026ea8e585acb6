"""What a starship's design adds to the workshop. catalogue/workshop_ships.toml explains each."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire_engine.content.fields import Count, Spec
from counterfire_protocol.orders import ShipSize

Weight = Literal["ultralight", "light", "mediumweight", "heavy", "superheavy"]
DC = Annotated[int, Field(ge=1, le=70)]
AddedDC = Annotated[int, Field(ge=0, le=10)]
Barrels = Annotated[int, Field(ge=1, le=16)]


class PurchaseTerms(Spec):
    """On which a ship's weapon or equipment is bought."""

    dc: DC
    size: ShipSize = "huge"
    licence: str


class Hull(Spec):
    weight: Weight
    dc: DC
    power: Count


class ArrayKind(Spec):
    link: Literal["fixed", "variable", "battery"] = "fixed"
    least: Barrels = 2
    most: Barrels
    dc: AddedDC = 0
    weight: Weight = "ultralight"


class Licence(Spec):
    title: str
    text: str
    dc: DC | None = None
