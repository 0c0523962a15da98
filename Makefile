PYTHON ?= python3
PORT ?= 8000
VENV := .venv
BIN := $(VENV)/bin
# The tests of a file share servers, so they stay in one process.
PYTEST := $(BIN)/pytest -q --numprocesses=logical --maxprocesses=4 --dist=loadfile --no-loadscope-reorder

.PHONY: run setup test test-postgresql lint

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

$(VENV)/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Genus needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	@echo "Installing into $(VENV). The first time, this takes a minute or two."
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement requirements.txt
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --editable .
	@touch $@
