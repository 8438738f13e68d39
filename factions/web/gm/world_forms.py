"""The forms for rulings on coins, people and notebooks."""

from collections.abc import Sequence

from django import forms
from django.core.paginator import Paginator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from factions.limits import MAX_COINS, MAX_OF_A_CLASS
from factions.rules.world import Character, Notebook, Sponsor
from factions.web.fields import TypedField, tick
from factions.web.gm.ruling_form import (
    RulingForm,
    Thing,
    choice,
    code_of,
    describe,
    drawn,
    named,
    what_is,
)
from factions.wording import terms
from gm.contract.rules import Json
from gm.wording.signs import listed

#: A usual set-up fits one page.
RENAMED_A_PAGE = 100


class CoinsForm(RulingForm):
    do, title = "coins", gettext_lazy("Change coins")
    intro = gettext_lazy("This comes after the turn's income.")

    def own_fields(self) -> dict[str, forms.Field]:
        factions = self.context.people.factions
        purses = [(name, f"{name} · {terms.coins(factions[name].coins)}") for name in self.context.factions]
        ways = [("give", _("Give")), ("take", _("Take away")), ("set", _("Set the total"))]
        return {
            "faction": choice(_("Faction"), purses),
            "how": forms.ChoiceField(
                label=_("What to do"), choices=ways, initial="give", widget=forms.RadioSelect
            ),
            "coins": forms.IntegerField(label=_("Coins"), min_value=0, max_value=MAX_COINS),
        }

    def clean(self) -> None:
        if self.cleaned_data.get("coins") == 0 and self.cleaned_data.get("how") != "set":
            self.add_error("coins", _("That would change nothing."))

    def content(self) -> Json:
        faction, how, coins = (self.cleaned_data[name] for name in ("faction", "how", "coins"))
        return {
            "do": self.do,
            "faction": faction,
            "coins": -coins if how == "take" else coins,
            "total": how == "set",
        }


class SponsorsForm(RulingForm):
    do, title = "add_sponsors", gettext_lazy("Add sponsors")
    intro = gettext_lazy("They pay from next turn.")

    def own_fields(self) -> dict[str, forms.Field]:
        number = forms.IntegerField(label=_("How many"), initial=1, min_value=1, max_value=MAX_OF_A_CLASS)
        return {"faction": self.context.faction(_("Faction")), "number": number, "code": drawn(_("Code"))}


class CharactersForm(SponsorsForm):
    do, title = "add_characters", gettext_lazy("Add characters")
    intro = gettext_lazy("They cost nothing, and act from next turn.")

    def own_fields(self) -> dict[str, forms.Field]:
        table = self.context.people.settings.classes
        names = [(each, terms.class_name(each)) for each in table if not table[each].removed]
        shared, class_ = super().own_fields(), choice(_("Class"), names)
        return {"faction": shared["faction"], "class": class_, **shared, "name": drawn(_("Real name"))}


def _keeper(form: RulingForm) -> dict[str, forms.Field]:
    return {
        "to": form.context.character(_("Who gets it"), lambda each: each.free),
        "hidden": tick(_("It is hidden, and only he knows where")),
    }


class NotebookForm(RulingForm):
    do, title = "add_notebook", gettext_lazy("Add a notebook")

    def own_fields(self) -> dict[str, forms.Field]:
        return _keeper(self) | {"code": drawn(_("Its number"))}


def _in_play(thing: Thing) -> bool:
    return thing.alive if isinstance(thing, Character) else isinstance(thing, Notebook) or not thing.lost


class _OnOneThing(RulingForm):
    def content(self) -> Json:
        return super().content() | named(self.cleaned_data["code"])


class KillForm(_OnOneThing):
    do, title = "kill", gettext_lazy("Kill or remove")
    intro = gettext_lazy(
        "A character dies suddenly, a sponsor is lost, a notebook leaves the game. It leaves no crime."
    )

    def explanation(self) -> str:
        if self.context.draft.turn.number:
            return super().explanation()
        return _(
            "It is taken out of the starting position, and nobody is told. "
            "A character whom a crime or a lead names stays among the dead."
        )

    def own_fields(self) -> dict[str, forms.Field]:
        return {"code": self.context.thing(_("Who or what"), _in_play)}


class FreeForm(_OnOneThing):
    do, title = "free", gettext_lazy("Free or revive")
    intro = gettext_lazy(
        "A captive goes home, a dead character lives, a lost sponsor pays again, "
        "a notebook goes to a new sect."
    )

    def own_fields(self) -> dict[str, forms.Field]:
        def wanted(each: Thing) -> bool:
            return (
                not each.free if isinstance(each, Character) else not isinstance(each, Sponsor) or each.lost
            )

        return {"code": self.context.thing(_("Who or what"), wanted)}


class MoveForm(_OnOneThing):
    do, title = "move", gettext_lazy("Move to another faction")
    intro = gettext_lazy("A character arrives free, and leaves any notebook behind.")

    def own_fields(self) -> dict[str, forms.Field]:
        who = self.context.thing(_("Who"), lambda each: _in_play(each) and not isinstance(each, Notebook))
        return {"code": who, "to": self.context.faction(_("Faction"))}


class HandForm(_OnOneThing):
    do, title = "move", gettext_lazy("Move a notebook")

    def own_fields(self) -> dict[str, forms.Field]:
        notebook = self.context.thing(_("Notebook"), lambda each: isinstance(each, Notebook))
        return {"code": notebook, **_keeper(self)}


class CaptureForm(RulingForm):
    do, title = "capture", gettext_lazy("Add a captive")
    intro = gettext_lazy(
        "The holder takes any notebook that he carries or has hidden, and must guard him from next turn."
    )

    def own_fields(self) -> dict[str, forms.Field]:
        return {
            "code": self.context.character(_("Captive"), lambda each: each.alive),
            "holder": self.context.faction(_("Who holds him")),
        }


class RenameForm(RulingForm):
    do, title, part = "rename", gettext_lazy("Rename"), "rename_pages"
    intro = gettext_lazy(
        "Fill in only what changes. An old code still means its bearer, but an old name no longer kills him."
    )

    def own_fields(self) -> dict[str, forms.Field]:
        places = {name: place for place, name in enumerate(self.context.factions)}
        things = sorted(
            enumerate(filter(_in_play, self.context.things())), key=lambda each: places[each[1].faction]
        )
        self.page = Paginator(things, RENAMED_A_PAGE).get_page(self.context.query.get("page"))
        self._things = dict(self.page)
        fields: dict[str, forms.Field] = {}
        for place, thing in self._things.items():
            fields[f"new_code_{place}"] = TypedField(label=describe(thing))
            if isinstance(thing, Character):
                fields[f"new_name_{place}"] = TypedField(label=thing.name)
        return fields

    def pages(self) -> list[tuple[int, str]]:
        """Each page with its factions; none if all fit one page."""
        pages = self.page.paginator if self.page.has_other_pages() else ()
        return [
            (page.number, listed(dict.fromkeys(thing.faction for _place, thing in page))) for page in pages
        ]

    def by_faction(self) -> list[tuple[str, list[list[forms.BoundField]], bool]]:
        """Each faction with its rows, and whether anything is typed in them."""
        rows: dict[str, list[list[forms.BoundField]]] = {}
        for place, thing in self._things.items():
            names = (f"new_code_{place}", f"new_name_{place}")
            rows.setdefault(thing.faction, []).append([self[name] for name in names if name in self.fields])
        return [(name, its, any(field.value() for row in its for field in row)) for name, its in rows.items()]

    def clean(self) -> None:
        if not self.errors and not self.content()["changes"]:
            raise forms.ValidationError(_("That would change nothing."))

    def _typed(self) -> dict[int, Json]:
        """The lines that are filled in, by their places."""
        lines = {
            place: {key: self.cleaned_data.get(f"{key}_{place}", "") for key in ("new_code", "new_name")}
            for place in self._things
        }
        return {place: new for place, new in lines.items() if any(new.values())}

    def content(self) -> Json:
        lines = ((self._things[place], new) for place, new in self._typed().items())
        return {
            "do": self.do,
            "changes": [{"what": what_is(it), "code": code_of(it), **new} for it, new in lines],
        }

    def field_at(self, path: Sequence[str | int]) -> str | None:
        match path:
            case ["changes", int(line), key]:
                return f"{key}_{list(self._typed())[line]}"
        return None
