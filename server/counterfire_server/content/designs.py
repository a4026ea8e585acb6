"""Reads design files, and says everything that is wrong with one."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.workshop.appraisal import appraise
from counterfire_protocol.designs import Appraisal, Breach, Design
from counterfire_server.content.errors import ContentError, ContentErrors, Field
from counterfire_server.content.faults import explain
from counterfire_server.content.files import read_table


def read_design(file: Path) -> Design:
    try:
        return TypeAdapter(Design).validate_python(read_table(file))
    except ValidationError as error:
        faults = [ContentError(file, *explain(Design, problem)) for problem in error.errors()]
        raise ContentErrors(faults) from None


def require_sound(file: Path, design: Design, rules: Catalogue) -> Appraisal:
    appraisal = appraise(design, rules)
    if breaches := appraisal["breaches"]:
        raise ContentErrors([ContentError(file, field_of(b), b["text"]) for b in breaches])
    return appraisal


def field_of(breach: Breach) -> Field:
    return [int(part) if part.isdecimal() else part for part in breach["place"].split(".")]
