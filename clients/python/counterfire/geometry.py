"""Distances and directions on the map. Lengths are in decimetres."""

import math
from collections.abc import Iterable
from typing import TypeVar

from counterfire.orders import Point
from counterfire_protocol import DEGREE
from counterfire_protocol.briefing import Place, Zone
from counterfire_protocol.views import Contact, Unit

Thing = TypeVar("Thing", Unit, Contact)


def at(thing: Unit | Contact) -> Point:
    return thing.x, thing.y


def gap(a: Unit | Contact, b: Unit | Contact) -> float:
    return math.dist(at(a), at(b))


def nearest(things: Iterable[Thing], to: Unit | Contact) -> list[Thing]:
    """All of them, the nearest first."""
    return sorted(things, key=lambda thing: gap(thing, to))


def centre(place: Place) -> Point:
    return place["x"], place["y"]


def inside(point: Point, place: Place) -> bool:
    return math.dist(point, centre(place)) <= place["radius"]


def middle(zone: Zone) -> Point:
    return (zone["west"] + zone["east"]) / 2, (zone["south"] + zone["north"]) / 2


def within(point: Point, zone: Zone) -> bool:
    return zone["west"] <= point[0] <= zone["east"] and zone["south"] <= point[1] <= zone["north"]


def bearing(start: Point, end: Point) -> float:
    """In radians, clockwise from north."""
    return math.atan2(end[0] - start[0], end[1] - start[1])


def step(start: Point, angle: float, length: float) -> Point:
    """The place that lies `length` along a `bearing`."""
    x, y = start[0] + length * math.sin(angle), start[1] + length * math.cos(angle)
    return max(0, x), max(0, y)


def off_heading(heading: int, start: Point, end: Point) -> float:
    """In degrees, to either side."""
    return abs((math.degrees(bearing(start, end)) - heading / DEGREE + 180) % 360 - 180)
