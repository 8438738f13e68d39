from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.datastructures import MultiValueDict

from gm.contract.rules import Json
from gm.models import Game, User

Uploads = MultiValueDict[str, UploadedFile]


class JsonField(NamedTuple):
    """What a change that came as JSON puts into one field, and where in that JSON it stood."""

    path: tuple[str, ...]
    value: Any


class SettingsForm(forms.Form):
    """A game's own settings, shown beside the host's."""

    #: The settings whose rows can come and go, so that `json_fields` must say what a change to one means.
    tables: ClassVar[tuple[str, ...]] = ()

    def __init__(
        self, data: Mapping[str, Any] | None, settings: Json, begun: bool, files: Uploads | None = None
    ) -> None:
        """`begun` says that somebody has already submitted under these settings."""
        super().__init__(data, files if data is not None else None, prefix="rules")
        self.before = settings
        self.begun = begun

    def settings(self) -> Json:
        raise NotImplementedError

    @staticmethod
    def copied_from(game: Game) -> Json:
        """The settings of a new game that takes that one's rules."""
        return dict(game.settings)

    def json_fields(self, key: str, changes: Any) -> dict[str, JsonField]:
        """The fields that a change to one of `tables` fills, by name. Raises Refused for a wrong shape."""
        raise NotImplementedError

    def preview(self, gm: User) -> None:
        """Called once the form is checked, if it was sent with `preview` and so is not to be saved."""

    def what_was_read(self) -> str:
        """For a form that takes a file: what it made of it, in words."""
        return ""

    def as_file(self) -> tuple[str, bytes] | None:
        """For a form that takes a file: a name, and the file that holds the saved settings."""
        return None
