PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
READY := .venv/ready

.PHONY: run test lint bench networks check-install micropython tools constraints

run: $(READY)
	@sh tools/scripts/get-micropython.sh "$(BIN)" || echo "The game works without it."
	@"$(BIN)/companion" $(ARGS)

test: tools
	"$(BIN)/pytest" -n 4 $(ARGS)

lint: $(READY)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/mypy" --platform win32 companion adapters
	"$(BIN)/mypy" --platform darwin companion adapters
	"$(BIN)/lint-imports" --no-logo

bench: tools
	"$(BIN)/python" -m tools.benchmarks

# Trains the camera's networks anew, which takes about an hour.
networks: micropython
	$(PYTHON) -m venv .tools/training
	.tools/training/bin/pip install -q -c constraints.txt -e ".[camera]" torch==2.13.0 onnx
	PATH="$(BIN):$$PATH" .tools/training/bin/python -m tools.training $(ARGS)

check-install: $(READY)
	sh tools/scripts/check-install.sh "$(BIN)/python"

micropython: $(READY)
	@sh tools/scripts/get-micropython.sh "$(BIN)"

# Compiled first, as an installed copy is: the program is started hundreds of times.
tools: micropython
	@"$(BIN)/python" -m compileall -q companion adapters firmware
	@sh tools/scripts/get-test-tools.sh "$(BIN)"

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear .tools/newest
	.tools/newest/bin/pip install -q -e ".[dev]"
	.tools/newest/bin/pip freeze --exclude-editable > constraints.txt

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	"$(BIN)/pip" install -q -c constraints.txt -e ".[dev]"
	@touch $@
