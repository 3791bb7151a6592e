PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/app-ready .venv/solver-fresh
	$(BIN)/python -m svmdash $(ARGS)

# Without Chromium on the PATH, Playwright fetches its own. If that fails too, pytest lists what it skipped.
test: .venv/dev-ready .venv/solver-fresh
	@command -v chromium chromium-browser google-chrome >/dev/null || $(BIN)/playwright install chromium \
		|| echo "Chromium is missing and could not be fetched, so tests/browser will be skipped."
	$(BIN)/pytest $(ARGS)

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev-ready .venv/solver-fresh
	$(BIN)/python -m benchmarks $(ARGS)

.venv/app-ready: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/dev-ready: .venv/app-ready pyproject.toml
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group dev
	touch $@

# numba notices a change to a function's own file, but not to the files of the functions that it calls.
.venv/solver-fresh: $(shell grep -rl --include=*.py @compiled svmdash) | .venv/app-ready
	rm -f svmdash/*/__pycache__/*.nb[ci]
	touch $@
