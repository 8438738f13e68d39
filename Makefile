PYTHON ?= python3
BIN := .venv/bin
MANAGE := $(BIN)/python manage.py
# Installing also compiles the translations.
SOURCES := pyproject.toml constraints.txt $(wildcard locale/*/LC_MESSAGES/*.po)

.PHONY: demo serve test test-postgres check messages screenshots

demo: .venv/.installed
	$(MANAGE) demo

serve: .venv/.installed
	$(MANAGE) serve

test: .venv/.installed-test
	$(BIN)/pytest -n auto

# The tests of what is stored, locked and queried, again on a throwaway PostgreSQL. `ON_POSTGRES=tests/gm` runs more.
# Needs Debian's or Ubuntu's postgresql.
ON_POSTGRES ?= $(patsubst %,tests/gm/test_%.py,api archive notices races turns undo) \
	tests/factions/web/test_store.py \
	$(patsubst %,tests/gm/test_junk.py::test_junk_in_%,an_address the_dossier)
POSTGRES_WORKERS ?= auto
test-postgres: .venv/.installed-test
	TEST_DATABASE_URL=postgres:///postgres pg_virtualenv -t -o log_min_messages=fatal \
		$(BIN)/pytest -n $(POSTGRES_WORKERS) $(ON_POSTGRES)

check: .venv/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint --quiet
	$(BIN)/django-admin makemigrations --check --dry-run --settings tests.settings

# Every page, in every language and at both widths, into screenshots/; the docs keep a few. Needs Chromium.
screenshots: .venv/.installed-test
	SCREENSHOTS=screenshots $(BIN)/pytest -n 2 tests/browser/test_every_page.py
	for shot in $(patsubst docs/%,%,$(wildcard docs/screenshots/*/*.png)); do cp $$shot docs/$$shot; done

# Needs gettext.
messages: .venv/.installed
	$(MANAGE) makemessages --all --no-location --no-obsolete --no-wrap --ignore tests --ignore dist

# pip, not python: a venv that failed half-way has the one without the other.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed; name it as in: make demo PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.installed: $(SOURCES) | $(BIN)/pip
	@echo "Installing; the first time takes a minute."
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	@touch $@

# Most of these tools' files are never imported, so they are compiled only when they are.
TOOLS := $(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt --editable

.venv/.installed-test: $(SOURCES) | $(BIN)/pip
	$(TOOLS) '.[test]'
	@touch $@

.venv/.installed-lint: $(SOURCES) | $(BIN)/pip
	$(TOOLS) '.[test,lint]'
	@touch $@ .venv/.installed-test
