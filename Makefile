PYTHON ?= python3
BIN := .venv/bin
MANAGE := $(BIN)/python manage.py
# Installing also compiles the translations.
SOURCES := pyproject.toml constraints.txt $(wildcard locale/*/LC_MESSAGES/*.po)

.PHONY: demo serve test check messages

demo: .venv/.installed
	$(MANAGE) demo

serve: .venv/.installed
	$(MANAGE) serve

test: .venv/.installed-test
	$(BIN)/pytest -n auto

check: .venv/.installed-test .venv/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint --quiet
	$(BIN)/django-admin makemigrations --check --dry-run --settings tests.settings

# Needs gettext.
messages: .venv/.installed
	$(MANAGE) makemessages --all --no-location --no-obsolete --no-wrap --ignore tests --ignore dist

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed.")'
	$(PYTHON) -m venv .venv

.venv/.installed: $(SOURCES) | $(BIN)/python
	@echo "Installing; the first time takes a minute."
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/.installed-%: $(SOURCES) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[$*]'
	@touch $@
