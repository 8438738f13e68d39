from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.datastructures import MultiValueDict

from gm.contract.rules import Json

Uploads = MultiValueDict[str, UploadedFile]


class SettingsForm(forms.Form):
    """A game's own settings, shown beside the host's."""

    def __init__(
        self, data: Mapping[str, Any] | None, settings: Json, begun: bool, files: Uploads | None = None
    ) -> None:
        """`begun` says that somebody has already submitted under these settings."""
        super().__init__(data, files if data is not None else None, prefix="rules")
        self.before = settings
        self.begun = begun

    def settings(self) -> Json:
        raise NotImplementedError

    def what_was_read(self) -> str:
        """For a form that takes a file: what it made of it, in words."""
        return ""

    def as_file(self) -> tuple[str, bytes] | None:
        """For a form that takes a file: a name, and the file that holds the saved settings."""
        return None
