# Prints why a Python will not do. onnxruntime has no wheel for a newer one, and for 3.14 none on
# an Intel Mac or on macOS 13, which is Darwin 22.
UNFIT := import os, sys; host = os.uname(); \
  old_mac = host.sysname == "Darwin" and (host.machine != "arm64" or host.release < "23"); \
  last = 13 if old_mac else 14; \
  sys.exit(None if (3, 11) <= sys.version_info[:2] <= (3, last) else \
    "Offhook needs Python 3.11 to 3.%d here. Install one, or name it with: make PYTHON=..." % last)
PYTHON ?= $(shell for each in python3 python3.14 python3.13 python3.12 python3.11; do \
  $$each -c '$(UNFIT)' 2>/dev/null && echo $$each && exit; done; echo python3)
VENV := .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

.PHONY: run test test-slow test-floors test-served test-image lint wheels bench reader consent policy install

# Pass options as: make run ARGS="--port 8080"
run: $(INSTALLED)
	$(BIN)/offhook serve $(ARGS)

test test-slow test-floors: export OPENBLAS_NUM_THREADS = 1
test test-slow test-floors: export OMP_NUM_THREADS = 1
# Python's images often set this, and then each of hundreds of processes compiles the source anew.
test test-slow test-floors: export PYTHONDONTWRITEBYTECODE =

# Many tests are calls in real time, which mostly wait, so they run side by side.
# tests/conftest.py puts the files in order.
SIDE_BY_SIDE := --numprocesses 4 --dist loadfile --no-loadscope-reorder

test: $(INSTALLED)-dev
	$(BIN)/pytest $(SIDE_BY_SIDE) -m "not slow" $(ARGS)

# The longest whole-system tests: they retrain a served line, kill servers or talk in real time.
test-slow: $(INSTALLED)-dev
	$(BIN)/pytest $(SIDE_BY_SIDE) -m slow $(ARGS)

# Holds the quick benchmarks to their floors. It skips without the evaluation data.
test-floors: $(INSTALLED)-dev
	$(BIN)/pytest --numprocesses 2 tests/end_to_end/floors_check.py

# Plays the bundled lines' scripts under their learned policies too, which take minutes to train.
test-served: $(INSTALLED)
	set -e; for scripts in models/*/tests.yaml; do $(BIN)/offhook test $$(dirname $$scripts); done

# Builds the real image and calls it. It needs root, buildah and debootstrap.
test-image: $(INSTALLED)-dev
	$(BIN)/pytest --timeout 1800 tests/deploy/image_check.py

lint: $(INSTALLED)-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Resolves the pinned dependencies for Linux and macOS, on Intel and Arm.
wheels: $(INSTALLED)-dev
	$(BIN)/python .ci/wheels.py

bench: $(INSTALLED)-dev
	$(BIN)/python -m benchmarks $(ARGS)

# Trains the reader's adapter again from its sentences. Nothing else needs torch.
reader: $(INSTALLED)
	$(BIN)/pip install --constraint constraints.txt torch==2.13.0
	$(BIN)/python -m offhook_server.lines.reader_training
	$(MAKE) consent

# Fits the head that judges an answer to a read-back. It reads the adapter's states.
consent: $(INSTALLED)
	$(BIN)/python -m offhook_server.lines.consent_training

# Trains the policy that every line's own starts from.
policy: $(INSTALLED)
	$(BIN)/python -m offhook_server.lines.policy_training

install: $(INSTALLED)

$(BIN)/pip:
	@$(PYTHON) -c '$(UNFIT)'
	$(PYTHON) -m venv $(VENV)

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --constraint constraints.txt --editable .
	@touch $@

$(INSTALLED)-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	@touch $@ $(INSTALLED)
