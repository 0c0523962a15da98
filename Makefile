PORT ?= 8000
# A version for uv to find or fetch, or the path of an interpreter.
PYTHON ?= $(shell cat .python-version)
VENV := .venv
BIN := $(VENV)/bin
OWN_UV := .uv/bin/uv
UV := $(or $(shell command -v uv),$(OWN_UV))
# The tests of a file share servers, so they stay in one process.
PYTEST := $(BIN)/pytest -q --numprocesses=logical --maxprocesses=4 --dist=loadfile --no-loadscope-reorder

.PHONY: run setup test test-postgresql lint requirements

run: setup
	@exec $(BIN)/genus serve --port $(PORT)

setup: $(VENV)/installed

test: setup
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null \
		|| $(BIN)/playwright install chromium || echo "There is no Chromium, so the tests that need one will skip."
	$(PYTEST) $(PYTEST_ARGS)

# GENUS_TEST_DATABASE_URL names a server on which the tests may create databases.
test-postgresql: setup
	$(PYTEST) --ds=tests.settings_postgresql $(PYTEST_ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

requirements: | $(UV)
	$(UV) pip compile pyproject.toml --quiet --extra dev --universal --upgrade --no-annotate --python $(PYTHON) \
		--custom-compile-command "make requirements" --output-file requirements.txt

# mwparserfromhell has no wheel for this Python. WITH_EXTENSION lets it build where there is no compiler.
$(VENV)/installed: requirements.txt pyproject.toml .python-version | $(UV)
	@echo "Installing into $(VENV). The first time, this takes a minute or two."
	@$(UV) venv --quiet --clear --python $(PYTHON) $(VENV)
	@WITH_EXTENSION=optional $(UV) pip install --quiet --compile-bytecode --python $(VENV) \
		--requirements requirements.txt --editable .
	@touch $@

$(OWN_UV):
	@python3 -m pip install --quiet --disable-pip-version-check --upgrade --target .uv uv
