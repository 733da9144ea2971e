# Needs Python 3.11 or later. Everything else is installed into .tools and .venv, as locked.

PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
TESTS ?= tests
SLOWEST ?= 10

UV := .tools/bin/uv
BIN := .venv/bin
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(min(os.cpu_count(), 4))')
PYTEST = $(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal --durations $(SLOWEST)
SOURCES := $(shell find api burncard club poker replay templates -type f -not -name '*.pyc')
FROM_WHEEL := PYTHONSAFEPATH=1 PYTHONPATH=$(CURDIR)/build/compiled:$(CURDIR)
LOCK := $(UV) pip compile --quiet --universal --python-version 3.11 --generate-hashes \
	--no-header --no-annotate

# The tests start many processes, and each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all lint compiled test-compiled benchmarks lock

run: .venv/has-run
	$(BIN)/burncard serve --demo --host $(HOST) --port $(PORT)

# A choice of markers in TESTS replaces this one.
test: .venv/has-dev
	$(PYTEST) -m 'not (browser or long)' $(TESTS)

test-all: .venv/has-dev
	$(PYTEST) $(TESTS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	BURNCARD_DATA_DIR=.venv/data $(BIN)/mypy
	BURNCARD_DATA_DIR=.venv/data $(BIN)/python manage.py makemigrations --check --dry-run

# What `pip install .` gives: the wheel's contents, compiled if there is a compiler.
compiled: build/compiled/is-built

build/compiled/is-built: .venv/has-dev hatch_build.py $(SOURCES)
	rm -rf build/compiled
	$(UV) pip install --quiet --python .venv --no-deps --reinstall --target build/compiled .
	touch $@

test-compiled: compiled
	$(FROM_WHEEL) $(PYTEST) -o pythonpath= $(TESTS)

benchmarks: compiled
	$(FROM_WHEEL) $(BIN)/python -m benchmarks $(ONLY)

lock: $(UV)
	$(LOCK) pyproject.toml --group dev --output-file requirements/dev.txt
	$(LOCK) pyproject.toml --constraint requirements/dev.txt --output-file requirements/run.txt

$(UV): requirements/uv.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Burncard needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	@# Debian's Python comes without the part of venv that installs pip.
	if $(PYTHON) -m venv .tools >/dev/null 2>&1; \
	then .tools/bin/python -m pip install --quiet --requirement $<; \
	else $(PYTHON) -m pip install --quiet --upgrade --target .tools --requirement $<; fi
	touch $@

.venv/pyvenv.cfg: | $(UV)
	$(UV) venv --quiet --python $$($(PYTHON) -c 'import sys; print(sys.executable)') .venv

.venv/has-%: requirements/%.txt pyproject.toml | $(UV) .venv/pyvenv.cfg
	$(UV) pip install --quiet --python .venv --compile-bytecode --requirement $<
	$(UV) pip install --quiet --python .venv --no-deps --editable .
	touch $@
