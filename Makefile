PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PYTEST := $(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal

.PHONY: run test test-all lint lint-web setup

run: .venv/runnable
	$(BIN)/kabal serve $(ARGS)

test: setup
	$(PYTEST) $(ARGS)

test-all: setup
	$(PYTEST) --full-matrix $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: node_modules/.package-lock.json
	npm run --silent lint

node_modules/.package-lock.json: package-lock.json
	npm ci --silent

setup: .venv/installed

# What the server needs. The development tools are large, and some have no wheels for Alpine.
.venv/runnable: pyproject.toml constraints.txt
	$(call install,.)
	touch $@

.venv/installed: pyproject.toml constraints.txt
	$(call install,.[dev])
	touch .venv/runnable $@

define install
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "kabal needs Python 3.11 or later: try make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '$(1)'
endef
