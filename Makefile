# make run [PORT=8000] [DATA=folder]   make test [ARGS=path] [SEED=0]   make bench [ARGS=row]   make lint

BIN := .venv/bin
SEED ?= 0
export PYTHON ?= python3
# Otherwise every server that a test starts compiles Django again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test bench lint pins

run: .venv/installed
	@[ -n "$$DATABASE_URL" ] || .ci/need postgres
	@exec $(BIN)/dragonworld serve $(if $(PORT),--port "$(PORT)") $(if $(DATA),--data "$(DATA)")

test: .venv/installed
	@.ci/need postgres chromium
	SEED=$(SEED) PYTHONHASHSEED=$(SEED) $(BIN)/pytest $(ARGS)

bench: .venv/installed
	@.ci/need postgres
	$(BIN)/python -m tests.bench $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# The latest release of each dependency that pyproject.toml allows.
pins: .venv/installed
	$(BIN)/uv pip compile --quiet --universal --upgrade --extra dev --no-header --no-annotate \
		pyproject.toml -o requirements.txt

.venv/installed: pyproject.toml requirements.txt
	@.ci/need python
	[ -x $(BIN)/uv ] || { $(PYTHON) -m venv .venv && $(BIN)/pip install --quiet --disable-pip-version-check uv; }
	$(BIN)/uv pip install --quiet --python $(BIN)/python -r requirements.txt -e .
	@touch $@
