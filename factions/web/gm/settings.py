from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from factions import store
from factions.limits import MAX_CHARACTERS, MAX_RULEBOOK_TEXT, MAX_TURN
from factions.rules.amendments import amendable, amendments_in, with_amendments
from factions.rules.game import DeathNote
from factions.rules.world import Settings, World
from factions.web.gm.own_rules import OwnRulesForm
from factions.wording import terms
from factions.wording.amendments import differences
from gm.contract.rules import Json
from gm.models import Game
from gm.web.forms.fields import ProseField
from gm.web.forms.rules import Uploads
from gm.wording.signs import semicolon


def default_settings() -> Json:
    """In full, so that a game keeps its own class table when the default one changes."""
    return DeathNote().settings(World())


class DeathNoteSettings(OwnRulesForm):
    informers = forms.BooleanField(
        label=_("Informers"),
        help_text=_(
            "A character who commits no crime can hardly be found, so without informers most games never "
            "end. They give away the codes of random free characters."
        ),
        required=False,
    )
    informers_from = forms.IntegerField(label=_("First informer on turn"), min_value=1, max_value=MAX_TURN)
    informers_every = forms.IntegerField(label=_("Turns between informers"), min_value=1, max_value=MAX_TURN)
    informers_each_rival = forms.BooleanField(
        label=_("A code of each rival"),
        help_text=_("Otherwise a faction gets one code in all, and a game of many factions drags on."),
        required=False,
    )
    informers_crowd = forms.IntegerField(
        label=_("Free characters that a faction can keep secret"),
        help_text=_(
            "For each one beyond these, its rivals get a code in every turn, from the first. This keeps a "
            "crowd of cheap characters from winning by waiting. Leave it empty for no such rule."
        ),
        min_value=1,
        max_value=MAX_CHARACTERS,
        required=False,
    )
    informers_names = forms.BooleanField(
        label=_("A crowd gives away real names too"),
        help_text=_("This helps whoever has a notebook."),
        required=False,
    )
    turn_limit = forms.IntegerField(
        label=_("Turn limit"),
        help_text=_("After this turn the game ends in a draw. Leave it empty for no limit."),
        min_value=1,
        max_value=MAX_TURN,
        required=False,
    )
    deals = forms.BooleanField(
        label=_("Deals"),
        help_text=_("Factions may give each other coins, and release captives or hand them over."),
        required=False,
    )
    rulebook_text = ProseField(
        MAX_RULEBOOK_TEXT,
        label=_("Your own text in the rulebook"),
        help_text=_("The story, your table's customs, rules that you judge yourself. Everybody reads it."),
        required=False,
    )

    def __init__(
        self, data: Mapping[str, Any] | None, settings: Json, begun: bool, files: Uploads | None = None
    ) -> None:
        super().__init__(data, settings, begun, files)
        self.current = settings or default_settings()
        opening = DeathNote().opening(self.current, "en")
        in_full = DeathNote().settings(opening) | self.current
        self.initial = {name: in_full[name] for name in self.declared_fields}
        #: Whether only an amendment can change the numbers and the table.
        self.fixed = begun or bool(amendments_in(settings))
        self.add_own_rules(opening.settings)

    @staticmethod
    def copied_from(game: Game) -> Json:
        latest = store.settings_at(game, game.turns_published + 1)
        return with_amendments(game.settings, []) | amendable(latest)

    def needs_squad_class(self) -> bool:
        return not self.fixed and super().needs_squad_class()

    def clean(self) -> None:
        super().clean()
        if self.fixed:
            self._refuse_changes()
        elif not (self.errors or self.own.can_found("sect") or self.own.can_found("mafia")):
            message = gettext(
                "A faction starts with %(coins)s. At least one class that is open to sects or clans "
                "must cost no more."
            )
            raise forms.ValidationError(message % {"coins": terms.coins(self.own.start_coins)})

    def _refuse_changes(self) -> None:
        """They come from a page that was opened before the first roster was bought."""
        self.read = None
        fixed = gettext("A roster has been bought, so only an amendment can change these rules now.")
        if self.errors.keys() - self.declared_fields.keys():
            raise forms.ValidationError(fixed)
        if changes := differences(self.saved, self.own):
            refused = gettext("Nothing was saved. These changes cannot be made: %(changes)s.")
            raise forms.ValidationError([fixed, refused % {"changes": semicolon().join(changes)}])

    def to_try(self) -> Settings:
        return DeathNote().opening(self.settings(), "en").settings

    def settings(self) -> Json:
        """What was not changed stays as it is stored, so that a game of an older release is not rewritten."""
        data, saved = self.cleaned_data, amendable(self.saved)
        changed = {name: data[name] for name in self.declared_fields if data[name] != self.initial[name]}
        own = {key: value for key, value in amendable(self.own).items() if value != saved[key]}
        return self.current | changed | own
