"""Designs for tests of the workshop."""

import pytest
from pydantic import TypeAdapter

from counterfire_engine.content.library import builtin_rules
from counterfire_engine.content.unit_spec import UnitSpec
from counterfire_engine.content.workshop.appraisal import BadDesign, appraise, build
from counterfire_engine.content.workshop.wares import wares
from counterfire_protocol.designs import Design

RULES = builtin_rules()
SHOP = RULES.workshop
WARES = wares(RULES, SHOP)


def mount(kind, *weapons, **more):
    return {"kind": kind, "weapons": list(weapons), **more}


def design(chassis, *mounts, **more):
    made = {"name": "Trial", "chassis": chassis, "mounts": list(mounts), **more}
    return TypeAdapter(Design).validate_python(made)


def sound(*parts, **more):
    appraisal = appraise(design(*parts, **more), RULES)
    assert appraisal["breaches"] == []
    return appraisal


def built(*parts, **more):
    return UnitSpec.model_validate(build(design(*parts, **more), RULES))


def assert_breaks(faulty, place, words):
    (breach,) = appraise(faulty, RULES)["breaches"]
    assert breach["place"] == place and words in breach["text"]
    with pytest.raises(BadDesign):
        build(faulty, RULES)
