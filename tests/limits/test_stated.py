"""docs/limits.md, and the settings and columns that repeat a limit, agree with the code's limits."""

import re

from django.conf import settings

from factions.limits import (
    MAX_CHARACTERS,
    MAX_FACTIONS,
    MAX_FILE_CHARACTERS,
    MAX_FILE_NOTEBOOKS,
    MAX_FILE_SPONSORS,
    MAX_NOTEBOOKS,
    MAX_SPONSORS,
)
from gm.contract import limits
from gm.models import Game, Ruling, User
from tests.support.limits.stated import LIMITS
from tests.support.paths import ROOT


def test_the_docs_give_every_limit_with_its_figure():
    text = (ROOT / "docs/limits.md").read_text("utf-8")
    rows = re.findall(r"(?m)\| ([\d,]+) \| `(\w+)` \|$", text)
    # It guards columns against numbers that no page offers.
    internal = {"LARGEST"}
    stated = [(name, value) for name, value in LIMITS.items() if name not in internal]
    assert sorted((name, int(figure.replace(",", ""))) for figure, name in rows) == sorted(stated)


def test_django_and_the_columns_keep_the_stated_figures():
    assert settings.DATA_UPLOAD_MAX_MEMORY_SIZE == limits.MAX_BODY
    assert settings.DATA_UPLOAD_MAX_NUMBER_FIELDS == limits.MAX_FIELDS
    assert Game._meta.get_field("title").max_length == limits.MAX_TITLE
    assert Ruling._meta.get_field("reason").max_length == limits.MAX_REASON
    assert User._meta.get_field("username").max_length == limits.MAX_NAME


def test_an_import_has_room_for_the_people_of_the_largest_game():
    assert limits.MAX_SEATS * MAX_CHARACTERS < MAX_FILE_CHARACTERS
    assert limits.MAX_SEATS * MAX_SPONSORS < MAX_FILE_SPONSORS
    assert MAX_FACTIONS < limits.MAX_FILE_SEATS
    assert MAX_NOTEBOOKS < MAX_FILE_NOTEBOOKS
