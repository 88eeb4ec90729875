# Every target does its own set-up. PYTHON names the interpreter, 3.11 or newer, that the environment is made from.
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
SAMPLE := sample.hexapla

.PHONY: run test bench lint setup

run: setup
	@$(BIN)/hexapla sample $(SAMPLE)
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; then \
		$(BIN)/hexapla $(SAMPLE); \
	else \
		printf '\nThere is no display here. Where there is one, open the window with: $(BIN)/hexapla $(SAMPLE)\n'; \
	fi

test: setup
	$(BIN)/pytest -q

bench: setup
	$(BIN)/python -m tests.benchmarks.timing $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy workbench
	$(BIN)/lint-imports

setup: $(INSTALLED)
	@sh packaging/qt-libraries.sh

$(INSTALLED): pyproject.toml packaging/constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hexapla needs Python 3.11 or newer: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint packaging/constraints.txt --editable '.[dev]'
	@touch $@
