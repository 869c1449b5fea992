PYTHON ?= python3
BIN := .venv/bin
UV := $(BIN)/uv
# The tests start hundreds of processes, which must not each compile what was edited.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --dist loadfile --no-loadscope-reorder \
	-p no:schemathesis -p no:anyio
COMPILE := $(UV) pip compile --quiet --universal --generate-hashes --no-header --python-version 3.11

.PHONY: run test quick lint dev lock

run: .venv/run.stamp
	@PYTHONDONTWRITEBYTECODE= exec $(BIN)/tabletop serve $(ARGS)

test: dev
	$(PYTEST) -n 4 $(ARGS)

quick: dev
	$(PYTEST) -n auto --maxprocesses 4 -m "not slow" $(ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

dev: .venv/dev.stamp

lock: $(UV)
	$(COMPILE) pyproject.toml -o requirements/run.txt $(ARGS)
	$(COMPILE) pyproject.toml --group dev -c requirements/run.txt -o requirements/dev.txt $(ARGS)

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tabletop needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv

# A server imports few of the 4,000 modules, so compiling them all would double its first start.
.venv/dev.stamp: BYTECODE := --compile-bytecode

.venv/%.stamp: requirements/%.txt pyproject.toml | $(UV)
	$(UV) pip install --quiet --python $(BIN)/python $(BYTECODE) --require-hashes -r $<
	$(UV) pip install --quiet --python $(BIN)/python --no-deps --editable .
	$(if $(BYTECODE),$(BIN)/python -m compileall -q tabletop plugins workers)
	@touch $@
