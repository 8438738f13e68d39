import tempfile
from pathlib import Path
from unittest import mock

from django.test import override_settings

from tests.support.browser.steps import each

NOT_PAGES = ()


def prepare(game):
    return None


def pages(tour, prepared, gm, sect, squad, visitor):
    local = {"LOCAL_ADDRESS": "127.0.0.2", "CSRF_TRUSTED_ORIGINS": ["http://127.0.0.2:8000"]}
    with (
        tempfile.TemporaryDirectory() as folder,
        override_settings(SETTINGS_FILE=Path(folder, "settings.txt"), UNDER_SERVE=True, **local),
        mock.patch("gm.settings.network.adapters", return_value={"Wi-Fi": "127.0.0.2"}),
        mock.patch("gm.accounts.rights.is_owner", return_value=True),
    ):
        yield from each(gm, "", site="/site/")
