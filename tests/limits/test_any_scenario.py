"""Whatever is in a scenario or a class table, it is read or refused with a cause."""

import json
import tomllib
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from factions.class_table import LIMITS
from factions.web.gm.settings import DeathNoteSettings
from gm.files.reading import read_text
from tests.support.cases import cases
from tests.support.limits.damaging import MOMENTS, ODD, Sample, changed, changes, examples, spliced, toml
from tests.support.paths import ROOT

TESTS = ROOT / "tests"
TABLE = TESTS / "factions/cases/classes.csv"
IN_TOML = (*ODD[1:], *MOMENTS)


def samples(game):
    for case in cases(TESTS / game / "cases"):
        data = tomllib.loads(case.values[0])
        if "error" not in data.pop("expect"):
            yield Sample(case.id, data)


DEATH_NOTE, MAFIA = (list(samples(game)) for game in ("factions", "mafia"))
ROWS = Sample("classes.csv", [line.split(",") for line in read_text(TABLE).splitlines()])


@pytest.fixture(scope="module")
def adjudicate(tmp_path_factory):
    """Whether the command played the file. It fails on anything but a result or the reader's own refusal."""
    path = tmp_path_factory.mktemp("scenarios") / "any.toml"

    def run(raw):
        path.write_bytes(raw)
        out = StringIO()
        try:
            call_command("adjudicate", path, "--classes", TABLE, "--json", stdout=out)
        except SystemExit:
            assert json.loads(out.getvalue())["error"]
            return False
        assert json.loads(out.getvalue()).keys() & {"orders", "exits"}
        return True

    return run


@pytest.mark.parametrize("sample", [DEATH_NOTE[-1], MAFIA[0], MAFIA[-1]], ids=repr)
def test_a_sample_is_played_as_long_as_it_is_not_damaged(adjudicate, sample):
    assert adjudicate(toml(sample.data).encode())


@examples(80)
@given(changes(DEATH_NOTE, IN_TOML))
def test_a_changed_death_note_scenario_is_played_or_refused(adjudicate, damage):
    sample, made = damage
    adjudicate(toml(changed(sample.data, *made)).encode())


@examples(60)
@given(changes(MAFIA, IN_TOML))
def test_a_changed_mafia_scenario_is_played_or_refused(adjudicate, damage):
    sample, made = damage
    adjudicate(toml(changed(sample.data, *made)).encode())


@examples(40)
@given(spliced([toml(each.data) for each in (*DEATH_NOTE[::40], *MAFIA[::20])]))
def test_any_bytes_are_played_or_refused(adjudicate, raw):
    adjudicate(raw)


def as_csv(damage, delimiter):
    rows = changed(damage[0].data, *damage[1])
    lines = (delimiter.join(map(str, row)) if isinstance(row, list) else str(row) for row in rows)
    return "\n".join(lines).encode()


@examples(40)
@given(spliced([read_text(TABLE)]) | st.builds(as_csv, changes([ROWS]), st.sampled_from(",;\t")))
def test_any_class_table_is_read_within_its_bounds_or_refused_at_its_field(raw):
    form = DeathNoteSettings({}, {}, False, {"rules-file": SimpleUploadedFile("classes.csv", raw)})
    assert ("file" in form.errors) == (form.read is None)
    if form.read:
        for column, (low, high) in LIMITS.items():
            assert all(low <= getattr(stats, column) <= high for stats in form.read.table.values())
