from typing import get_args

from counterfire_protocol.errors import ErrorCode, RefusalCode
from counterfire_protocol.generate.__main__ import generated_files


def test_the_generated_files_are_current(pytestconfig):
    stale = [
        path
        for path, text in generated_files().items()
        if (pytestconfig.rootpath / path).read_text("utf-8") != text
    ]
    assert not stale, "Run `python -m counterfire_protocol.generate`."


def test_every_code_is_explained(pytestconfig):
    page = (pytestconfig.rootpath / "docs/protocol.md").read_text("utf-8")
    codes = get_args(ErrorCode) + get_args(RefusalCode)
    assert [code for code in codes if f"`{code}`" not in page] == []
