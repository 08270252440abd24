# Each target does its own set-up, and repeats it only when pyproject.toml or package-lock.json changes.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
NPM := $(shell command -v npm)
NODE_MODULES := node_modules/.package-lock.json
WEB_EXT_LINT := NO_UPDATE_NOTIFIER=1 npx web-ext lint --source-dir

.PHONY: run install test lint format docs check-install bench chromium

run: .venv/.serving
	@$(BIN)/feedveil serve $(ARGS)

install: .venv/.everything

test: install chromium $(if $(NPM),$(NODE_MODULES))
	$(if $(NPM),npm test,@echo "Node.js is not installed, so the tests that need it are skipped.")
	$(BIN)/python -m pytest $(ARGS)

lint: install $(NODE_MODULES)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm run lint
	npm run types
	$(BIN)/feedveil extension --zip build/both.zip
	$(WEB_EXT_LINT) build/both.zip
	$(BIN)/feedveil extension --zip build/firefox.zip --browser firefox
	$(WEB_EXT_LINT) build/firefox.zip

format: install $(NODE_MODULES)
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	npm run format

docs: install
	$(BIN)/python -m tests.support.cli_reference

check-install: install
	$(BIN)/python -m pytest -m install tests/packaging

bench: .venv/.rivals chromium
	$(BIN)/python -m benchmarks.speed $(addprefix --data ,$(wildcard ../shared/data)) $(ARGS)

chromium: install
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null \
	  || $(BIN)/playwright install --with-deps --no-shell chromium \
	  || sh .ci/system-package chromium

.venv/pyvenv.cfg:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11))" \
	  || { echo "Feedveil needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv || { rm -f $@; exit 1; }

.venv/.serving: pyproject.toml | .venv/pyvenv.cfg
	@echo "Installing Feedveil into .venv"
	@$(PIP_INSTALL) --editable .
	@touch $@

.venv/.everything: pyproject.toml | .venv/pyvenv.cfg
	@echo "Installing Feedveil with every extra into .venv. PyTorch is among them, so this takes some minutes."
	@$(PIP_INSTALL) --editable ".[parquet,dask,train,dev]"
	@touch $@ .venv/.serving

# alt-profanity-check pins its own scikit-learn, so it gets a folder to itself.
.venv/.rivals: .venv/.everything
	$(PIP_INSTALL) --upgrade --target .venv/rivals alt-profanity-check
	@touch $@

$(NODE_MODULES): package-lock.json
	npm ci --no-audit --no-fund
