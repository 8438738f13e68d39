from collections.abc import Mapping
from typing import Any

from django import forms

from gm.contract import Json


class SettingsForm(forms.Form):
    """A game's own settings, shown beside the host's."""

    def __init__(self, data: Mapping[str, Any] | None, settings: Json, begun: bool) -> None:
        """`begun` says that somebody has already submitted under these settings."""
        super().__init__(data, prefix="rules")
        self.before = settings
        self.begun = begun

    def settings(self) -> Json:
        raise NotImplementedError
