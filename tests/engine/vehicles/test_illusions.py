import pytest

from counterfire.orders import fire, project, screen
from support.battles import SURE, m, share, unit
from support.vehicles import Y, arena, armed, at, built, mount, refusal

CERTAIN = {"gear": {"illusion_chance": 100}}
IMAGES = ["groundcar", "groundcycle", "explorer"]
PHANTOM = built(
    "groundcar",
    500,
    mount("turret", "vehicle-mg"),
    screens=["holo"],
    images=IMAGES,
    equipment=["camouflage", "projector"],
)
WATCHER = unit("spotter", 100, Y)


def held(side):
    return [contact for contact in side.contacts if contact.last_turn is None]


def trials(order):
    for seed in range(200):
        field = arena([WATCHER], [PHANTOM], seed=seed, deploying=True)
        field.east.order(*order(field.foe))
        field.play(2)
        yield held(field.west)


def test_a_disguise_fools_four_in_five_and_the_rest_notice_the_screen():
    looks = [(c.type, c.signs) for (c,) in trials(lambda u: [screen(u, on=True, image="explorer")])]

    assert share(look == ("explorer", []) for look in looks) == pytest.approx(0.8, abs=0.07)
    assert all(
        look in (("explorer", []), ("groundcar", ["turret", "holo-screen"])) for look in looks
    )


def test_camouflage_hides_from_four_in_five():
    hidden = [not seen for seen in trials(lambda u: [screen(u, on=True, image="camouflage")])]

    assert share(hidden) == pytest.approx(0.8, abs=0.07)


def test_a_decoy_fools_four_in_five():
    decoyed = trials(lambda u: [project(u, "groundcycle", at(500, 400))])

    fooled = [any(contact.type == "groundcycle" for contact in seen) for seen in decoyed]

    assert share(fooled) == pytest.approx(0.8, abs=0.07)


def test_a_decoy_stands_at_most_20_metres_off_and_draws_fire_harmlessly():
    field = arena([armed("vehicle-mg")], [PHANTOM], rules=[CERTAIN, SURE])
    field.east.order(project(field.foe, "explorer", at(500, 400)))
    field.play()
    (decoy,) = held(field.west)

    assert (decoy.type, decoy.x, decoy.y) == ("explorer", m(500), m(Y + 20))
    field.west.order(fire(field.own, decoy))
    field.play()
    assert (field.west.turns_of("shot"), field.east.events("hit")) == ([2], [])
    field.east.order(project(field.foe, None))
    field.play()
    assert held(field.west) == []


def test_no_image_hides_a_shot():
    field = arena([WATCHER], [PHANTOM], rules=[CERTAIN])
    assert held(field.west) == []

    field.east.order(fire(field.foe, at(900)))
    field.play()

    assert [contact.type for contact in held(field.west)] == ["groundcar"]


@pytest.mark.parametrize("device", ["infrared", "radar"])
def test_infrared_and_radar_find_the_vehicle_and_not_its_decoy(device):
    watcher = built("groundcar", 100, equipment=[device])
    field = arena([watcher], [PHANTOM], rules=[CERTAIN], light="night")

    field.east.order(project(field.foe, "groundcycle", at(500, 400)))
    field.play()

    assert len(held(field.west)) == 1


def test_only_the_images_on_its_disk_can_be_shown():
    field = arena([WATCHER], [PHANTOM])

    assert refusal(field.east, screen(field.foe, on=True, image="hovercar")) == "not_equipped"
    assert refusal(field.east, project(field.foe, "explorer")) == "no_target"
