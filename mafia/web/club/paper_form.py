"""The form for a result from paper."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gm.contract.limits import MAX_TITLE
from gm.contract.rules import Json
from mafia.limits import MAX_POINTS
from mafia.models import PaperGame
from mafia.rules.teams import team_of
from mafia.web.club import paper
from mafia.web.club.club import Club
from mafia.web.club.forms import LineField, day_field
from mafia.web.club.paper import PaperSeat
from mafia.web.club.records import day_for, latest_day
from mafia.wording.terms import WINNERS, role_name

SEATS = range(1, paper.MOST + 1)


def _seat_field(label: Any) -> forms.TypedChoiceField:
    choices = [("", _("Nobody")), *((seat, seat) for seat in SEATS)]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, empty_value=None, required=False)


class PaperForm(forms.Form):
    day = day_field(_("Date"), required=True)
    title = LineField(label=_("Name of the game"), max_length=MAX_TITLE, required=False)
    winner = forms.ChoiceField(label=_("Result"), choices=list(WINNERS.items()), widget=forms.RadioSelect)
    best_player = _seat_field(_("The best player's seat"))
    best_move = _seat_field(_("The seat that made the best move"))
    blacks = forms.TypedChoiceField(label=_("Blacks that it named"), choices=[(2, 2), (3, 3)], coerce=int)
    disqualified = forms.TypedMultipleChoiceField(
        label=_("Disqualified seats"),
        choices=[(seat, seat) for seat in SEATS],
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    counted = forms.BooleanField(label=_("Count it in the rating"), required=False, initial=True)

    def __init__(self, data: QueryDict | None, club: Club, game: PaperGame | None) -> None:
        self.club, self.seats = club, list[PaperSeat]()
        super().__init__(data, initial=_initial(game) if game else {"day": day_for(club.gm, timezone.now())})
        roles = [(role, role_name(role)) for role in paper.ROLES]
        for seat in SEATS:
            name = forms.TextInput({"list": "club-players", "autocomplete": "off", "dir": "auto"})
            self.fields[f"name{seat}"] = forms.CharField(label=_("Player"), widget=name, required=False)
            self.fields[f"role{seat}"] = forms.ChoiceField(label=_("Role"), choices=roles)
            if game and any("points" in each for each in game.seats):
                self.fields[f"points{seat}"] = forms.FloatField(
                    label=_("Points"), min_value=-3 * MAX_POINTS, max_value=3 * MAX_POINTS, required=False
                )

    def rows(self) -> list[list[forms.BoundField]]:
        names = ([f"{part}{seat}" for part in ("name", "role", "points")] for seat in SEATS)
        return [[self[name] for name in row if name in self.fields] for row in names]

    def clean_day(self) -> Any:
        if self.cleaned_data["day"] > latest_day(self.club.gm):
            raise forms.ValidationError(gettext("That day has not come yet."))
        return self.cleaned_data["day"]

    def clean(self) -> None:
        given = self.cleaned_data
        taken = max((seat for seat in SEATS if given.get(f"name{seat}")), default=0)
        for seat in SEATS[:taken]:
            try:
                given[f"name{seat}"] = paper.clean_name(given.get(f"name{seat}", ""))
            except forms.ValidationError as refusal:
                self.add_error(f"name{seat}", refusal)
        if self.errors:
            return
        self.seats = [self._seat(seat) for seat in SEATS[:taken]]
        paper.check_seats(self.seats, self.club.roster)
        if (last := max(given["best_player"] or 0, given["best_move"] or 0, *given["disqualified"])) > taken:
            raise forms.ValidationError(gettext("Nobody sat in seat %(seat)s.") % {"seat": last})
        if any(each.blacks and team_of(each.role) == "mafia" for each in self.seats):
            self.add_error("best_move", gettext("Only a red player's best move scores."))

    def _seat(self, seat: int) -> PaperSeat:
        given = self.cleaned_data
        return PaperSeat(
            name=given[f"name{seat}"],
            role=given[f"role{seat}"],
            blacks=given["blacks"] if seat == given["best_move"] else 0,
            best_player=seat == given["best_player"],
            disqualified=seat in given["disqualified"],
            points=given.get(f"points{seat}"),
        )


def _initial(game: PaperGame) -> Json:
    seats = dict(enumerate(paper.seats_of(game), 1))
    initial: Json = {name: getattr(game, name) for name in ("day", "title", "winner", "counted")}
    for seat, each in seats.items():
        initial |= {f"name{seat}": each.name, f"role{seat}": each.role, f"points{seat}": each.points}
        initial |= {"best_player": seat} if each.best_player else {}
        initial |= {"best_move": seat, "blacks": each.blacks} if each.blacks else {}
    return initial | {"disqualified": [seat for seat, each in seats.items() if each.disqualified]}
