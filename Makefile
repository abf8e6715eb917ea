# Every target does its own set-up, in .venv. Only Python 3.11+ and Rust are needed.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet
SOURCES := Cargo.toml Cargo.lock pyproject.toml $(shell find src -name '*.rs')

.PHONY: demo test lint bench wheel test-installs clean

demo: $(VENV)/xgkit.stamp
	$(BIN)/xgkit demo

test: $(VENV)/extras.stamp $(VENV)/test.group
	cargo test --locked
	$(BIN)/python -m pytest

lint: $(VENV)/extras.stamp $(VENV)/test.group $(VENV)/lint.group
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	cargo fmt --check
	PYO3_PYTHON=$(abspath $(BIN))/python cargo clippy --locked --all-targets --features python -- -D warnings
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest xgkit._core --mypy-config-file pyproject.toml

clean:
	rm -rf $(VENV) dist target python/xgkit/*.so

# Dependency groups need pip 25.1.
$(VENV)/pip.stamp:
	$(PYTHON) -m venv $(VENV)
	$(PIP) --upgrade "pip>=25.1"
	touch $@

$(VENV)/xgkit.stamp: $(SOURCES) $(VENV)/pip.stamp
	$(PIP) --editable .
	touch $@

$(VENV)/extras.stamp: $(SOURCES) $(VENV)/pip.stamp
	$(PIP) --editable ".[files,plot,train]"
	touch $@ $(VENV)/xgkit.stamp

$(VENV)/%.group: pyproject.toml $(VENV)/pip.stamp
	$(PIP) --group $*
	touch $@
