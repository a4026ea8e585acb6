"""Maps from images."""

import pytest
from PIL import Image

from counterfire_engine.content.library import open_pinned
from counterfire_server.cli.check import check_file
from counterfire_server.content.errors import ContentError
from counterfire_server.content.offer import Offer
from support.content import EXAMPLES, MAP, example

PLAIN = 'cell = 50\nrelief = 100\nimage = "hills.png"\n'


def hills(mode, white, grey):
    """White in the north-west corner, and grey in the south-east."""
    image = Image.new(mode, (80, 60))
    image.putpixel((0, 0), white)
    image.putpixel((79, 59), grey)
    return image


def terrain(root, chart, images):
    (example(root) / MAP).write_text(chart)
    for name, image in images.items():
        image.save(root / "maps" / name)
    return open_pinned(Offer(root).pinned("ford")).terrain


def corners(land):
    """North-west, north-east, south-west and south-east, in decimetres."""
    return [land.level(land.cell_at(x, y)) for y in (29_999, 0) for x in (0, 39_999)]


@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGB", "RGBA"])
def test_north_is_up_and_white_is_the_relief(tmp_path, mode):
    land = terrain(tmp_path, PLAIN, {"Hills.PNG": hills("L", 255, 51).convert(mode)})
    assert corners(land) == [1000, 0, 0, 200]


@pytest.mark.parametrize("kind", ["png", "tif", "pgm"])
def test_sixteen_bits_give_heights_that_eight_cannot(tmp_path, kind):
    images = {f"hills.{kind}": hills("I;16", 65535, 131)}
    assert corners(terrain(tmp_path, PLAIN.replace("png", kind), images)) == [1000, 0, 0, 2]


def test_an_image_is_scaled_to_the_cells_asked_for(tmp_path):
    image = Image.new("I;16", (2000, 30))
    image.paste(Image.new("I;16", (2000, 5), 65535))
    land = terrain(tmp_path, PLAIN + "width = 80\nheight = 60", {"hills.png": image})
    assert (land.width, land.height, corners(land)) == (80, 60, [1000, 1000, 0, 0])


def test_ground_takes_the_nearest_colour_of_the_legend(tmp_path):
    ground = Image.new("RGB", (80, 60), "#fafafa")
    ground.putpixel((0, 0), (10, 140, 10))
    ground.putpixel((79, 59), (0, 0, 255))
    images = {"island.png": Image.new("L", (80, 60)), "island-ground.png": ground}
    land = terrain(tmp_path, EXAMPLES["island.toml"], images)
    found = [land.names[land.ground[cell]] for cell in (59 * 80, 0, 79)]
    assert found == ["woods", "open", "water"]


@pytest.mark.parametrize(
    ("chart", "mode", "size", "words"),
    [
        (PLAIN.replace("hills", "hils"), "L", (4, 4), "image: There .* Did you mean 'hills.png'"),
        (PLAIN.replace("hills.png", "a.toml"), "L", (4, 4), "a.toml: Cannot read this as an image"),
        (PLAIN.replace("100", "0"), "L", (4, 4), "relief: Give the height of white"),
        (PLAIN, "RGB", (4, 4), "hills.png: Heights cannot be read from colours"),
        (PLAIN, "L", (1025, 4), "image: .* Set `width` and `height`"),
        (PLAIN, "1", (4098, 4097), "hills.png: This image has too many pixels"),
        (PLAIN + 'ground_image = "hills.png"', "L", (4, 4), "legend: Give"),
        (PLAIN + 'legend = { open = "white" }', "L", (4, 4), "legend.open: Write a colour like"),
    ],
)
def test_a_bad_image_is_refused(tmp_path, chart, mode, size, words):
    (tmp_path / "a.toml").write_text(chart)
    Image.new(mode, size, "red").save(tmp_path / "hills.png")
    with pytest.raises(ContentError, match=words):
        check_file(tmp_path / "a.toml", None)
