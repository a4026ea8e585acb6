"""Distances and angles in whole numbers, so that every machine gets the same ones."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

CIRCLE: Final = 3600
RIGHT_ANGLE: Final = 900
ONE: Final = 65536  # the scale of sines and cosines
RADIAN: Final = 573  # in tenths of a degree

_MASK: Final = 0x7FFFFFFF  # keeps products below 2**63, where compiled integers wrap


def _sines() -> vec[i64]:
    # A Taylor series in big integers: the platform's own sine differs in its last bits.
    scale = 10**30
    pi = 3141592653589793238462643383279
    table = vec[i64]([0] * (RIGHT_ANGLE + 1))
    for angle in range(RIGHT_ANGLE + 1):
        x = pi * angle // (2 * RIGHT_ANGLE)
        total = term = x
        for n in range(2, 14, 2):
            term = -term * x * x // (n * (n + 1) * scale * scale)
            total += term
        table[angle] = (total * ONE + scale // 2) // scale
    return table


_SINES: Final = _sines()


def sine(angle: i64) -> i64:
    if not 0 <= angle < CIRCLE:
        angle %= CIRCLE
    half = angle if angle < 2 * RIGHT_ANGLE else angle - 2 * RIGHT_ANGLE
    value = _SINES[half if half <= RIGHT_ANGLE else 2 * RIGHT_ANGLE - half]
    return value if angle == half else -value


def cosine(angle: i64) -> i64:
    return sine(angle + RIGHT_ANGLE)


def magnitude(n: i64) -> i64:
    return -n if n < 0 else n


def clamp(n: i64, low: i64, high: i64) -> i64:
    if n < low:
        return low
    return high if n > high else n


def square_root(n: i64) -> i64:
    """Rounded down. IEEE 754 fixes the float's every bit, and the check mends its rounding."""
    root: i64 = int(math.sqrt(float(n)))
    return root - 1 if root * root > n else root


def square(dx: i64, dy: i64) -> i64:
    return dx * dx + dy * dy


def distance(dx: i64, dy: i64) -> i64:
    return square_root(square(dx, dy))


def within(dx: i64, dy: i64, radius: i64) -> bool:
    return dx * dx + dy * dy <= radius * radius


def compass_point(angle: i64) -> i64:
    """The nearest of 32, which is as well as an enemy's heading is ever told."""
    return (angle * 32 + CIRCLE // 2) // CIRCLE % 32 * CIRCLE // 32


def bearing(dx: i64, dy: i64) -> i64:
    """Clockwise from north."""
    east = magnitude(dx)
    north = magnitude(dy)
    low: i64 = 0
    high: i64 = RIGHT_ANGLE
    while low < high:
        middle = (low + high) >> 1
        if _SINES[middle] * north < _SINES[RIGHT_ANGLE - middle] * east:
            low = middle + 1
        else:
            high = middle
    angle = low if dy >= 0 else 2 * RIGHT_ANGLE - low
    return angle if dx >= 0 else (CIRCLE - angle) % CIRCLE


def swerve(heading: i64, towards: i64) -> i64:
    """The shorter turn from one bearing to another, clockwise if above 0."""
    return (towards - heading + CIRCLE // 2) % CIRCLE - CIRCLE // 2


def onward(x: i64, y: i64, heading: i64, length: i64) -> tuple[i64, i64]:
    return x + length * sine(heading) // ONE, y + length * cosine(heading) // ONE


def place_order(x: i64, y: i64) -> i64:
    """One 46-bit number for a point, on the map or near it, that sorts from south to north."""
    return (y + (1 << 20)) << 23 | (x + (1 << 20))


def turns_later(length: i64, speed: i64) -> i64:
    """Turns after the present one on which something at this speed has gone this far."""
    return (length - 1) // speed if length > 0 else 0


def scramble(seed: i64, place: i64, layer: i64) -> i64:
    """Noise over the map: 31 bits that change unrecognisably from one place to the next."""
    n = (seed * 1_000_003 + place * 7919 + layer * 104_729) & _MASK
    n = ((n ^ (n >> 15)) * 0x2C1B3C6D) & _MASK
    n = ((n ^ (n >> 12)) * 0x297A2D39) & _MASK
    return n ^ (n >> 15)


def nearest_on_line(x0: i64, y0: i64, x1: i64, y1: i64, x: i64, y: i64) -> tuple[i64, i64]:
    length = distance(x1 - x0, y1 - y0)
    if length == 0:
        return x0, y0
    along = clamp(((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) // length, 0, length)
    return x0 + (x1 - x0) * along // length, y0 + (y1 - y0) * along // length


def near_line(x0: i64, y0: i64, x1: i64, y1: i64, x: i64, y: i64, radius: i64) -> bool:
    """Whether a point is within a radius of the stretch between two others."""
    if x + radius < min(x0, x1) or x - radius > max(x0, x1):
        return False
    if y + radius < min(y0, y1) or y - radius > max(y0, y1):
        return False
    length = distance(x1 - x0, y1 - y0)
    along = (x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)
    if along <= 0 or length == 0:
        return within(x - x0, y - y0, radius)
    if along >= length * length:
        return within(x - x1, y - y1, radius)
    return magnitude((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) <= radius * length
