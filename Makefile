PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/app-ready
	$(BIN)/python -m svmdash $(ARGS)

# Without Chromium on the PATH, Playwright fetches its own. If that fails too, pytest lists what it skipped.
test: .venv/dev-ready
	@command -v chromium chromium-browser google-chrome >/dev/null || $(BIN)/playwright install chromium \
		|| echo "Chromium is missing and could not be fetched, so tests/browser will be skipped."
	$(BIN)/pytest $(ARGS)

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev-ready
	$(BIN)/python -m benchmarks $(ARGS)

.venv/app-ready: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/dev-ready: .venv/app-ready pyproject.toml
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group dev
	touch $@
