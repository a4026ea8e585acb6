import re
import runpy


def test_the_rulebooks_tables_are_current(pytestconfig, monkeypatch):
    monkeypatch.syspath_prepend(pytestconfig.rootpath / "tools")
    tool = runpy.run_path(str(pytestconfig.rootpath / "tools/rulebook.py"))

    for name in tool["PAGES"]:
        page = (pytestconfig.rootpath / name).read_text("utf-8")
        rowless = re.sub(r"\|.*\n(?=<!-- end -->)", "", page)

        assert rowless != page
        assert tool["with_tables"](rowless) == page, "Run `make generate`."
