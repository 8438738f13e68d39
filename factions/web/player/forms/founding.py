from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from factions.advice import rosters
from factions.limits import MAX_OF_A_CLASS
from factions.rules.classes import KINDS, SKILLS, Kind, Skill, pool
from factions.rules.world import Settings
from factions.web.fields import class_field
from factions.wording import classes, terms
from gm.contract.limits import MAX_NAME
from gm.contract.rules import Json
from gm.web.forms.descriptions import description_field
from gm.wording.signs import listed

_KIND_HINTS = {
    "sect": _("%(coins)s and a notebook. Wins as the last player's faction standing."),
    "mafia": _("%(coins)s. Wins as the last player's faction standing."),
    "police": _("%(coins)s. Cannot rob or use a notebook. Wins when no sect or clan is left."),
}


class FoundingForm(forms.Form):
    name = forms.CharField(label=_("Name of your faction"), max_length=MAX_NAME)
    description = description_field()
    kind = forms.ChoiceField(label=_("Kind"), choices=terms.KINDS.items())
    #: A field with no input, which carries the errors of the roster as a whole.
    roster = forms.Field(label=_("Roster"), required=False)

    def __init__(self, data: Mapping[str, Any] | None, settings: Settings, initial: Json) -> None:
        bought = {class_field(class_): number for class_, number in initial.get("roster", {}).items()}
        super().__init__(data, initial=initial | bought)
        self.settings = settings
        self.table = {class_: stats for class_, stats in settings.classes.items() if stats.kinds}
        carriers = [(each, terms.class_name(each)) for each in self.table if "sect" in self.table[each].kinds]
        self.fields["carrier"] = forms.ChoiceField(
            label=_("Who carries the notebook"),
            help_text=_("For a sect only. You can pass it on later."),
            choices=[("", "—"), *carriers],
            required=False,
        )
        for class_, stats in self.table.items():
            self.fields[class_field(class_)] = forms.IntegerField(
                label=terms.class_name(class_),
                min_value=0,
                max_value=MAX_OF_A_CLASS,
                required=False,
                widget=forms.NumberInput(
                    {"data-class": class_, "data-price": stats.price, "placeholder": "0"}
                ),
            )

    def kinds(self) -> list[Json]:
        return [
            {
                "value": kind,
                "label": terms.KINDS[kind],
                "hint": self._hint(kind),
                "coins": self.settings.coins(kind),
            }
            for kind in KINDS
            if self.settings.can_found(kind)
        ]

    def example(self) -> str:
        """A founding in words, from the game's own table: one each of the two cheapest classes."""
        kind = next((each for each in ("mafia", *KINDS) if self.settings.can_found(each)), "mafia")
        open_to_it = (class_ for class_, stats in self.table.items() if kind in stats.kinds)
        cheapest = sorted(open_to_it, key=lambda class_: self.table[class_].price)[:2]
        roster = classes.people(dict.fromkeys(cheapest, 1))
        return _("%(kind)s “Dockers”: %(roster)s") % {"kind": terms.KINDS[kind], "roster": roster}

    def _hint(self, kind: Kind) -> str:
        hint = _KIND_HINTS[kind] % {"coins": terms.coins(self.settings.coins(kind))}
        free = classes.people(self.settings.free_recruits(kind))
        return hint + " " + _("At no cost: %(people)s.") % {"people": free} if free else hint

    def classes(self) -> list[Json]:
        return [
            {
                "class": class_,
                "field": self[class_field(class_)],
                "price": stats.price,
                "stats": stats,
                "pools": [
                    (each, terms.SKILLS[each], dice) for each in SKILLS if (dice := getattr(stats, each))
                ],
                "recruits": classes.recruits(self.settings.classes, class_),
                "restriction": classes.restriction(stats.kinds),
            }
            for class_, stats in self.table.items()
        ]

    def content(self) -> Json:
        data = self.cleaned_data
        return {
            "name": data["name"],
            "kind": data["kind"],
            "roster": {class_: number for class_ in self.table if (number := data[class_field(class_)])},
            "carrier": (data["carrier"] or None) if data["kind"] == "sect" else None,
        }


class QuickStart(NamedTuple):
    #: What the form is shown with: all that was typed, and the roster.
    initial: Json
    notes: list[str]
    #: The roster's dice, each with its skill and that skill's name.
    pools: Sequence[tuple[Skill, object, int]]


def quick_start(sent: FoundingForm) -> QuickStart:
    """Fill in a roster that can do everything, around whatever the form has in it."""
    sent.is_valid()
    typed = {name: sent[name].data for name in sent.fields if name != "roster"}
    settings, kind = sent.settings, sent.cleaned_data.get("kind")
    if not (kind and settings.can_found(kind)):
        return QuickStart(typed, [gettext("Choose a kind first, and then try the quick start again.")], [])
    chosen = {each: number for each in sent.table if (number := sent.cleaned_data.get(class_field(each)))}
    roster, notes = rosters.all_round(settings, kind, chosen), []
    if Counter(chosen) - Counter(roster):
        text = gettext("Your own choice (%(people)s) did not fit such a roster, so it was replaced.")
        notes.append(text % {"people": classes.people(chosen)})
    if lacking := rosters.lacking(settings, kind, roster):
        text = gettext("Under this class table the roster is left without dice for: %(skills)s.")
        notes.append(text % {"skills": listed(terms.SKILLS[skill] for skill in lacking)})
    if kind == "sect" and typed["carrier"] not in roster:
        typed["carrier"] = rosters.carrier(settings, roster)
    people = list((Counter(roster) + Counter(settings.free_recruits(kind))).elements())
    pools = [
        (each, terms.SKILLS[each], pool(settings.classes, people, each)) for each in rosters.skills_of(kind)
    ]
    return QuickStart(typed | {class_field(each): roster.get(each) for each in sent.table}, notes, pools)
