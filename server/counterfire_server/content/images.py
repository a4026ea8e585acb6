"""Reads a map's heights and ground from images. The top of an image is north."""

import io
import math
import warnings
from array import array
from pathlib import Path
from typing import Final

from PIL import Image, ImageChops, ImageOps

from counterfire_server.content import limits
from counterfire_server.content.errors import ContentError
from counterfire_server.content.files import read_bytes

_FORMATS: Final = ("PNG", "TIFF", "PPM", "BMP", "JPEG")
_TOO_MANY: Final = "This image has too many pixels. Scale it down to 4,097 by 4,097."


def read_image(file: Path) -> Image.Image:
    """Turned over, because cells are numbered from the south."""
    data = io.BytesIO(read_bytes(file, limits.IMAGE_BYTES))
    try:
        # Pillow warns of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(data, formats=_FORMATS)
            if image.width * image.height > limits.IMAGE_PIXELS:
                raise ContentError(file, (), _TOO_MANY)
            return ImageOps.flip(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise ContentError(file, (), _TOO_MANY) from None
    except (OSError, ValueError, SyntaxError):
        raise ContentError(file, (), "Cannot read this as an image. Save it as a PNG.") from None


def heights(file: Path, image: Image.Image, size: tuple[int, int], relief: int) -> list[int]:
    """Black is 0 and white is `relief`."""
    if image.mode.startswith("I") or image.mode == "F":
        white, grey = 65535, image.convert("F")
        values = array("f", grey.tobytes())
        if image.mode == "F" or min(values) < 0 or max(values) > white:
            raise ContentError(file, (), "Save this with 8 or 16 bits a pixel, unsigned.")
    else:
        red, green, blue = image.convert("RGB").split()
        if any(ImageChops.difference(red, other).getbbox() for other in (green, blue)):
            raise ContentError(file, (), "Heights cannot be read from colours. Save it as grey.")
        white, grey = 255, red.convert("F")
    scaled = grey.resize(size, Image.Resampling.BILINEAR)
    return [round(value * relief / white) for value in array("f", scaled.tobytes())]


def ground(
    file: Path, image: Image.Image, size: tuple[int, int], legend: dict[int, bytes]
) -> bytes:
    """Each cell takes the ground whose colour is nearest, which forgives a soft brush."""
    if image.mode.startswith("I") or image.mode == "F":
        raise ContentError(file, (), "Save a ground image with 8 bits a channel.")
    data = image.convert("RGB").resize(size, Image.Resampling.NEAREST).tobytes()
    cells = [data[i : i + 3] for i in range(0, len(data), 3)]
    colours = set(cells)
    if len(colours) > limits.GROUND_COLOURS:
        text = f"This has over {limits.GROUND_COLOURS:,} colours. Paint it in the legend's."
        raise ContentError(file, (), text)
    nearest = {c: min(legend, key=lambda kind: math.dist(c, legend[kind])) for c in colours}
    return bytes(nearest[colour] for colour in cells)
