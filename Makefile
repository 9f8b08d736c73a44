PYTHON ?= python3
PYTHONS ?= $(PYTHON)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# The tests start many processes, and each would compile what it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo run quick test lint lint-page pytest check-install check-wheels benchmark format

demo: .venv/installed-demo
	@$(BIN)/trackside demo

run: .venv/installed-run
	@$(BIN)/trackside run

quick: .venv/installed-dev
	$(BIN)/pytest -q -m quick

test: lint lint-page pytest
	@$(BIN)/python -m tests.support.browser_tools

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: node_modules/installed
	@if [ -e $< ]; then npm run --silent lint; fi

pytest: .venv/installed-dev node_modules/installed
	$(BIN)/pytest -q -n auto --dist worksteal

check-install: .venv/installed-dev
	$(BIN)/python -m scripts.check_install $(PYTHONS)

check-wheels: .venv/installed-dev
	$(BIN)/python -m scripts.check_wheels

# It runs them all, and then fails if any has missed a target.
benchmark: .venv/installed-dev
	@for name in picture suggestions turn many_maps history memory queues live_board tournaments \
	load idle crashes; do $(BIN)/python -m benchmarks.$$name || missed="$$missed $$name"; done; \
	[ -z "$$missed" ] || { echo "Missed:$$missed"; exit 1; }

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	@if [ -e node_modules/installed ]; then npm run --silent format; fi

node_modules/installed: package.json package-lock.json
	@if command -v npm >/dev/null; then npm ci --silent && touch $@; \
	else echo "npm is missing, and the checks of the live board's page need it."; \
	[ -z "$$REQUIRE_PAGE_CHECKS" ]; fi

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "trackside needs Python 3.11 or later. Name one, as in: make demo PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed-run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo 'Installing into .venv, which takes a minute the first time.'
	@$(INSTALL) -e .
	@touch $@

.venv/installed-demo .venv/installed-dev: .venv/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo 'Installing into .venv, which takes a minute the first time.'
	@$(INSTALL) -e '.[$*]'
	@touch $@
