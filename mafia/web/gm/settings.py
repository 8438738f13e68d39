"""The settings of both games. They are fixed by the deal."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from gm.contract.rules import Json
from gm.models import Game
from gm.web.forms.rules import SettingsForm, Uploads
from mafia.limits import MAX_POINTS, MAX_QUIET_NIGHTS
from mafia.rules.roles import BAZPORS, SPORT, Variant, is_short
from mafia.rules.settings import Settings
from mafia.wording.terms import Names, role_name

_POINTS: Names = {
    "citizen_win": _("A citizen wins"),
    "citizen_loss": _("A citizen loses"),
    "sheriff_win": _("The sheriff wins"),
    "sheriff_loss": _("The sheriff loses"),
    "mafia_win": _("A mafioso wins"),
    "mafia_loss": _("A mafioso loses"),
    "don_win": _("The don wins"),
    "don_loss": _("The don loses"),
    "citizen_three": _("A citizen's best move, three right"),
    "citizen_two": _("A citizen's best move, two right"),
    "sheriff_three": _("The sheriff's best move, three right"),
    "sheriff_two": _("The sheriff's best move, two right"),
    "best_player": _("Best player"),
}
_CLUB_POINTS: Names = {
    "win": _("%(role)s: a win"),
    "loss": _("%(role)s: a loss"),
    "three": _("%(role)s: a best move, three right"),
    "two": _("%(role)s: a best move, two right"),
}


def _points_label(name: str, club_names: bool) -> str:
    role, case = name.split("_")
    if club_names and case in _CLUB_POINTS:
        return str(_CLUB_POINTS[case]) % {"role": capfirst(role_name(role, club_names))}
    return str(_POINTS[name])


def _pick(label: Any, choices: Names) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect)


class MafiaSettings(SettingsForm):
    variant: ClassVar[Variant]

    speeches = _pick(
        _("Speeches"),
        {
            "together": _("All speeches of a round share one deadline"),
            "in_turn": _("Each speaker has a turn and a deadline of his own"),
        },
    )
    draw_after = forms.IntegerField(
        label=_("A draw after so many quiet nights"),
        help_text=_("Nights running with no exit in the night or the day before it. 0 turns it off."),
        min_value=0,
        max_value=MAX_QUIET_NIGHTS,
    )

    def __init__(
        self, data: Mapping[str, Any] | None, settings: Json, begun: bool, files: Uploads | None = None
    ) -> None:
        super().__init__(data, settings, begun, files)
        current = Settings.model_validate(settings).of(self.variant)
        for name, amount in current.pop("points", {}).items():
            self.fields[name] = forms.DecimalField(
                label=_points_label(name, current["club_names"]),
                min_value=-MAX_POINTS,
                max_value=MAX_POINTS,
                decimal_places=2,
            )
            current[name] = f"{round(amount, 2):g}"
        self.initial = current
        for field in self.fields.values():
            field.disabled = begun

    @property
    def rule_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in _POINTS]

    @property
    def point_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in _POINTS]

    def in_force(self, game: Game) -> list[forms.BoundField]:
        """The rules that bear on this game."""
        idle = {"speeches"} if game.mode.at_table else set()
        if game.turns_published and not is_short(self.variant, game.seats.count()):
            idle.add("short_table")
        return [field for field in self.rule_fields if field.name not in idle]

    def settings(self) -> Json:
        if self.begun:
            return self.before
        given = dict(self.cleaned_data)
        points = {name: float(given.pop(name)) for name in _POINTS if name in given}
        return Settings.model_validate(given | {"points": points}).of(self.variant)


class SportSettings(MafiaSettings):
    variant = SPORT

    first_day = _pick(
        _("The first day"),
        {
            "vote": _("The table votes as on any day"),
            "no_vote": _("No nominations and no vote"),
            "ballot_only": _("Only the vote on removing all the tied can remove anybody"),
        },
    )
    ties = _pick(
        _("A revote that ties"),
        {
            "club": _("The table votes on removing all the tied"),
            "official": _("Only if the same seats tie twice; among fewer it is voted again"),
        },
    )
    short_table = _pick(
        _("Blacks at a table of 7 to 9 (a house rule)"),
        {
            "by_size": _("Three among nine players, and two among seven or eight"),
            "two": _("Two: the don and one mafioso"),
            "three": _("Three: the don and two mafiosi"),
        },
    )
    removal_cancels_vote = forms.BooleanField(
        label=_("A disqualification cancels the day's vote"), required=False
    )
    club_names = forms.BooleanField(
        label=_("Use the mining club's names: miner, class monitor, lecturer, philosophy lecturer"),
        required=False,
    )


class BazporsSettings(MafiaSettings):
    variant = BAZPORS

    threshold = _pick(
        _("Votes needed to stand trial and to leave"),
        {
            "table": _("5 with 11 to 13 alive, 4 with 8 to 10, 3 with 6 or 7, and 2 with fewer"),
            "majority": _("More than half of the living"),
        },
    )
    link = _pick(
        _("Who follows the mohaghegh out"),
        {"all": _("Anybody but the godfather"), "nato_shayad": _("Only nato and the shayad")},
    )
    reveal = _pick(
        _("What the table learns of a leaver"),
        {"none": _("Nothing, except after a special vote"), "team": _("His team"), "role": _("His role")},
    )
