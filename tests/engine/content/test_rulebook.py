import runpy


def test_the_rulebooks_tables_are_current(pytestconfig):
    tool = runpy.run_path(str(pytestconfig.rootpath / "tools/rulebook.py"))
    page = (pytestconfig.rootpath / tool["PAGE"]).read_text("utf-8")
    rowless = "".join(line for line in page.splitlines(True) if not line.startswith("| Aircar |"))

    assert rowless != page
    assert tool["with_tables"](rowless) == page, "Run `make generate`."
