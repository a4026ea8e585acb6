"""How much a host's files may ask for. The lengths of lists are bounded where they are declared."""

from typing import Final

FILE_BYTES: Final = 256 * 1024
FILES: Final = 100  # of one kind in a folder
NESTING: Final = 8
NUMBER: Final = 10_000_000  # keeps products inside the compiled engine's 64 bits
NAME: Final = 64  # what a client can ask for

IMAGE_BYTES: Final = 64 * 1024 * 1024
IMAGE_PIXELS: Final = 4097 * 4097  # terrain tools export a power of two, plus one
GROUND_COLOURS: Final = 4096

CELL_VISITS: Final = 4_000_000  # to draw ridges and strips, and again to search zones
UNITS: Final = 1000  # a side
# Each going is a graph of the whole map, and each type is in every briefing.
ENTRIES: Final = {"grounds": 32, "goings": 12, "munitions": 64, "weapons": 256, "units": 256}
