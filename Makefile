PYTHON ?= python3
BIN := .venv/bin
MANAGE := $(BIN)/python manage.py
# Installing also compiles the translations.
SOURCES := pyproject.toml constraints.txt $(wildcard locale/*/LC_MESSAGES/*.po)

.PHONY: demo serve test test-slow test-postgres bench check messages screenshots

demo: .venv/.installed
	$(MANAGE) demo

serve: .venv/.installed
	$(MANAGE) serve

WORKERS ?= auto
test: .venv/.installed-test
	$(BIN)/pytest -n $(WORKERS) -m "not slow"

# Needs Chromium, PostgreSQL's and Redis's programs, and a package index.
test-slow: .venv/.installed-test
	$(BIN)/pytest -n $(WORKERS) -m slow

# The tests that lean on the database again, on a throwaway PostgreSQL; ON_POSTGRES=tests runs them all.
# Needs Debian's or Ubuntu's postgresql.
ON_POSTGRES ?= $(addprefix tests/gm/,accounts api archive notifications telegram turns web/test_junk.py) \
	$(addprefix tests/factions/,test_store.py test_leaks.py web/test_newcomers.py) \
	$(addprefix tests/mafia/web/,club test_hosting.py)
test-postgres: .venv/.installed-test
	TEST_DATABASE_URL=postgres:///postgres pg_virtualenv -t -o log_min_messages=fatal -o fsync=off -o ssl=off -o jit=off \
		$(BIN)/pytest -n $(WORKERS) -m "not slow" $(ON_POSTGRES)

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
