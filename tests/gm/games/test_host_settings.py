"""A host's setting is declared once, as a column of `Game`. Only the export's format repeats it."""

import pytest

from gm.archive import schema
from gm.models.host_settings import setting_names
from tests.support.programs import Program

pytestmark = pytest.mark.game("toy")


@pytest.mark.parametrize("name", setting_names())
def test_a_setting_is_on_the_page_in_the_api_in_the_log_and_in_the_export(cast, name):
    was = getattr(cast.game, name)
    now = not was if isinstance(was, bool) else 7
    assert name in cast.gm.get(f"{cast.url}settings/").form().values
    assert Program(cast.gm.user)("PATCH", cast.api, {name: now})["game"][name] == now
    assert cast.game.acts.last().data == {"changed": [name]}
    assert name in schema.Game.model_fields
