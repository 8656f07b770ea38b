PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint wheel-check bench

demo: .venv/installed
	$(BIN)/metrical str "((v a n 0)(c o u 0)(v e r 2))"
	@echo
	$(BIN)/metrical learn --target warao --runs 100 --seed 1
	@echo
	@echo "To go on: source $(BIN)/activate, then metrical --help"

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	rm -rf build/layers && mkdir -p build/layers && cp -R metrical build/layers && cp -R dsl learner build/layers/metrical
	cd build/layers && ../../$(BIN)/lint-imports --no-cache --no-logo ../../pyproject.toml

wheel-check: .venv/installed-dev
	$(BIN)/python tests/clean_install.py

bench: .venv/installed-dev
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(JOBS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/installed
