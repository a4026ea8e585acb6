PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PAGE_TESTS := $(patsubst %,tests/browser/test_%.py,designer map orders playback)
# A wheel is built and installed to be measured, unless MEASURED names a venv that has one.
MEASURED = dist/venv

.PHONY: run test lint pytest test-editable wheel test-wheel generate results benchmark fuzz bad-messages compare scaling pins page system

run: page
	@$(BIN)/counterfire serve $(ARGS)

# While the wheel compiles, the editable install takes the tests that patch compiled code, and those
# that try only the page. The wheel takes the rest. Optimising its C would take longer than it saves.
test: export MYPYC_OPT_LEVEL = 0
test: system .venv/dev page
	@$(MAKE) --no-print-directory -j2 wheel test-editable
	tools/test-wheel $(addprefix --ignore=$(CURDIR)/,$(PAGE_TESTS))

test-editable: lint
	$(BIN)/pytest -m interpreted tests/engine tests/server
	$(BIN)/pytest $(PAGE_TESTS)

lint: .venv/dev page
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python tools/web.py run check

pytest: system .venv/dev page
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

# By way of the sdist, in a temporary folder. The log is shown only if the build fails.
wheel: .venv/dev
	@rm -rf dist && mkdir dist
	$(BIN)/python -m build >dist/build.log 2>&1 || { cat dist/build.log; exit 1; }
	@grep -A1 '^warning: no working C compiler' dist/build.log; tail -n 1 dist/build.log

test-wheel: wheel
	tools/test-wheel

generate: .venv/installed
	$(BIN)/python -m counterfire_protocol.generate
	$(BIN)/python tools/rulebook.py

results: .venv/installed
	$(BIN)/python tools/results.py

# On the wheel, since only that is compiled.
benchmark: wheel
	$(BIN)/python -m venv --clear dist/venv
	dist/venv/bin/pip install --quiet --disable-pip-version-check -c constraints.txt dist/*.whl
	dist/venv/bin/python tools/benchmark.py $(ARGS)

fuzz: .venv/installed
	$(BIN)/python tools/fuzz.py $(ARGS)

bad-messages: .venv/dev
	$(BIN)/python tools/bad_messages.py $(ARGS)

compare scaling: $(MEASURED)/bin/counterfire
	@$(MEASURED)/bin/python tools/$@.py $(ARGS)

dist/venv/bin/counterfire: wheel
	$(PYTHON) -m venv dist/venv
	dist/venv/bin/pip install --quiet --disable-pip-version-check -c constraints.txt dist/*.whl

pins:
	PYTHON=$(PYTHON) tools/update-pins

page: .venv/installed
	@$(BIN)/python tools/web.py

system:
	@tools/install-system-packages

.venv/bin/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | .venv/bin/pip
	@echo "Installing Counterfire in .venv and building its page..."
	@$(INSTALL) -e .
	@touch $@

.venv/dev: .venv/installed
	@echo "Installing the development tools in .venv..."
	@$(INSTALL) -e '.[dev]'
	@touch $@
