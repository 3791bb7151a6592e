PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint wheels bench messages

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

# Each platform and Python that the README names must install with no compiler.
# numba dropped Intel Macs before it took up Python 3.14.
PLATFORMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc
PYTHONS := 3.11 3.12 3.13 3.14

wheels: .venv/dev-ready
	@for platform in $(PLATFORMS); do for python in $(PYTHONS); do \
		[ "$$platform $$python" = "x86_64-apple-darwin 3.14" ] && continue; \
		echo "Wheels for Python $$python on $$platform"; \
		$(BIN)/uv pip compile requirements.txt --quiet --only-binary :all: --system-certs --no-python-downloads \
			--python-platform $$platform --python-version $$python >/dev/null || exit 1; \
	done; done

bench: .venv/dev-ready
	$(BIN)/python -m benchmarks $(ARGS)

messages: .venv/app-ready
	$(BIN)/python -m svmdash.locales.catalogues $(ARGS)

.venv/app-ready: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/dev-ready: .venv/app-ready pyproject.toml
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group dev
	touch $@
