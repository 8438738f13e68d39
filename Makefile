PYTHON ?= python3
BIN := .venv/bin
MANAGE := $(BIN)/python manage.py
# Installing also compiles the translations.
SOURCES := pyproject.toml constraints.txt $(wildcard locale/*/LC_MESSAGES/*.po)

.PHONY: demo serve test test-wide test-postgres bench check messages screenshots

demo: .venv/.installed
	$(MANAGE) demo

serve: .venv/.installed
	$(MANAGE) serve

WORKERS ?= auto
test: .venv/.installed-test
	$(BIN)/pytest -n $(WORKERS)

# Without the sampling of tests/sampling.py, and then all the web tests on PostgreSQL.
test-wide: .venv/.installed-test
	WIDE=1 $(BIN)/pytest -n auto
	$(MAKE) test-postgres ON_POSTGRES="tests/gm tests/factions/web tests/mafia/web tests/api tests/limits tests/secrecy"

# The tests of what is stored, locked and queried, again on a throwaway PostgreSQL.
# Needs Debian's or Ubuntu's postgresql.
ON_POSTGRES ?= tests/gm/test_races.py tests/factions/web/test_store.py \
	tests/gm/test_junk.py::test_junk_in_an_address \
	tests/mafia/web/test_rating.py \
	tests/mafia/web/test_undo.py::test_a_days_speech_never_becomes_a_last_word
POSTGRES_WORKERS ?= auto
test-postgres: .venv/.installed-test
	TEST_DATABASE_URL=postgres:///postgres pg_virtualenv -t -o log_min_messages=fatal \
		$(BIN)/pytest -n $(POSTGRES_WORKERS) $(ON_POSTGRES)

# Needs PostgreSQL's and Redis's programs. ONLY="turn_ms order_us" measures just those.
bench: .venv/.installed-test
	@$(BIN)/python -m benchmarks $(ONLY)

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
