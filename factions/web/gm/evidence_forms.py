"""The forms for rulings on crimes and leads."""

from dataclasses import replace
from itertools import islice

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from factions.rules.rulings.evidence import VALUED
from factions.rules.world import Character, Notebook
from factions.web.fields import TypedField, tick
from factions.web.gm.ruling_form import RulingForm, choice, code_of
from factions.wording import terms
from factions.wording.leads import SENTENCES, word_lead
from factions.wording.text import Line
from gm.contract.matching import find
from gm.contract.rules import Json
from gm.games.derived import derived
from gm.games.permissions import require


def _suggesting(label: str, hint: str, required: bool = True) -> forms.Field:
    field = TypedField(label=label, help_text=hint)
    field.required = required
    field.widget.attrs["list"] = "known"
    return field


class _Typing(RulingForm):
    def suggestions(self) -> list[str]:
        draft = self.context.draft
        return derived(draft.turn.game, ("suggestions", draft.pk), self._known)

    def _known(self) -> list[str]:
        world, things = self.context.after, self.context.things()
        texts = [code_of(each) for each in things if not isinstance(each, Notebook)]
        texts += (each.name for each in things if isinstance(each, Character))
        texts += (
            *(crime.victim for crime in world.crimes),
            *world.factions,
            *map(terms.class_name, world.settings.classes),
        )
        return list(dict.fromkeys(texts))


class CrimeForm(_Typing):
    do, title, part = "crime", gettext_lazy("Add a crime"), "crime"
    intro = gettext_lazy("It is a trace for inquests to find. Nobody dies or is captured by it.")

    def own_fields(self) -> dict[str, forms.Field]:
        offences = [
            ("robbery", _("Robbery")),
            ("murder", _("Murder")),
            ("capture", _("Capture")),
            ("neutralised", _("Neutralising a sponsor")),
        ]
        self._people = self.context.grouped(lambda each: isinstance(each, Character), code_of)
        if removed := self._removed():
            self._people.append((_("The dead"), [(code, code) for code in removed]))
        fields = {
            "offence": choice(_("Crime"), offences),
            "victim": _suggesting(_("Victim's code"), _("Anybody's code, or a new one for a civilian.")),
            "culprits": forms.MultipleChoiceField(
                label=_("Culprits"),
                choices=self._people,
                widget=forms.CheckboxSelectMultiple,
            ),
            "notebook": tick(_("A notebook was used")),
        }
        if self.context.draft.turn.number:
            fields["fresh"] = tick(_("Those who gather information this turn can find it"))
        return fields

    def _removed(self) -> list[str]:
        """Those whom the set-up has taken out. A crime that names one brings him back, dead."""
        draft = self.context.draft
        kills = (
            each
            for place, each in enumerate(draft.inputs["rulings"])
            if each["do"] == "kill" and str(place) not in draft.void
        )
        return [
            each["code"]
            for each in kills
            if each["what"] == "character" and not self.context.after.bearer(each["code"])
        ]

    def content(self) -> Json:
        content, people = super().content(), self.context.after.characters
        if content.get("fresh"):
            # A fresh crime takes effect before any new code does.
            earlier = self.context.before.characters
            olds = {code: old for code, each in people.items() for old in each.former if old in earlier}
            content["culprits"] = [olds.get(code, code) for code in content["culprits"]]
        return content

    def by_faction(self) -> list[tuple[str, list[BoundWidget], bool]]:
        """Each faction with its people's tick boxes, and whether any is ticked."""
        boxes = iter(self["culprits"])
        groups = [(name, list(islice(boxes, len(its)))) for name, its in self._people]
        return [(name, its, any(box.data["selected"] for box in its)) for name, its in groups]


class LeadForm(_Typing):
    do, title = "lead", gettext_lazy("Add a lead")
    intro = gettext_lazy("An unconfirmed lead may be a lie. The faction sees that it came from you.")

    def own_fields(self) -> dict[str, forms.Field]:
        topics = (*VALUED, "suspect", "robbery", "murder", "notebook")
        sentences = [(what, SENTENCES[what] % {"about": "X", "value": "Y"}) for what in topics]
        return {
            "faction": self.context.faction(_("Who is told")),
            "what": forms.ChoiceField(label=_("What"), choices=sentences, widget=forms.RadioSelect),
            "about": _suggesting(_("X: whom it is about"), ""),
            "value": _suggesting(
                _("Y: the name, faction, class or code"),
                _("Leave it empty if the sentence has no Y."),
                required=False,
            ),
            "confirmed": tick(_("It is confirmed")),
        }

    def content(self) -> Json:
        content = super().content()
        classes = {terms.class_name(key): key for key in self.context.people.settings.classes}
        if content["what"] == "class" and (name := find(content["value"], classes)):
            content["value"] = classes[name]
        return content


class WithholdForm(RulingForm):
    do, title = "withhold", gettext_lazy("Withhold a lead")
    intro = gettext_lazy("The faction's report reads as if the dice had not brought it.")

    def subject(self) -> list[Line]:
        event = self.context.event("lead")
        return [replace(word_lead(**event["data"]), audience=event["to"])]

    def content(self) -> Json:
        event = self.context.event("lead")
        told = {key: event["data"][key] for key in ("what", "about", "value")}
        return {"do": self.do, "faction": event["to"], **told}


class RewordForm(RulingForm):
    do, title = "reword", gettext_lazy("Reword a lie")
    intro = gettext_lazy(
        "The faction reads it as if the dice had brought it, and gets the same answer whenever it asks again."
    )

    def own_fields(self) -> dict[str, forms.Field]:
        lead, label = self._lead(), _("What it is told instead")
        if lead["data"]["what"] == "faction":
            others = [name for name in self.context.people.factions if name != lead["to"]]
            return {"text": choice(label, zip(others, others, strict=True))}
        text = TypedField(label=label, help_text=_("One that nobody has. It will never be dealt to anybody."))
        text.required = True
        return {"text": text}

    def _lead(self) -> Json:
        """The log notes a lie right after the lead that tells it."""
        self.context.event("lie")
        lead: Json = self.context.draft.log[int(self.context.query.get("at", "")) - 1]
        require(lead["code"] == "lead")
        return lead

    def subject(self) -> list[Line]:
        return [replace(word_lead(**self._lead()["data"]), audience=self._lead()["to"])]

    def content(self) -> Json:
        return super().content() | {"faction": self._lead()["to"], **self.context.event("lie")["data"]}
