"""The one thing that a report leads with. It is made of the report alone, so it tells nothing more."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from factions.web.orders.catalogue import DESCRIPTIONS
from factions.wording import terms
from factions.wording.events import word_event
from factions.wording.subjects import Subject, subject_of
from factions.wording.text import Tone, code
from gm.contract.rules import Json
from gm.wording.text import say

_SENTENCES = 2


@dataclass(frozen=True)
class Headline:
    title: str
    tone: Tone
    summary: SafeString
    #: For a headline with no face and no notebook to show.
    icon: str
    #: The order that brought it about, or how somebody died.
    cause: str = ""
    subject: Subject = Subject()  # noqa: RUF009
    notebook: str = ""
    #: The name that was written in a notebook.
    written: str = ""


class _Story(NamedTuple):
    tone: Tone
    title: StrOrPromise
    icon: str = "newspaper"
    #: The title when it has happened to more than one.
    several: StrOrPromise = ""


#: The weightiest first: the game's fate, the notebook, a death, a capture, a lead, and everyday work.
_STORIES = {
    "won": _Story("good", _("You have won"), "crown"),
    "out": _Story("bad", _("Your faction has fallen"), "skull"),
    "game_over": _Story("", _("The game has ended"), "flag"),
    "start": _Story("good", _("The game begins"), "flag"),
    "notebook_lost": _Story("bad", _("The notebook is lost")),
    "notebook_taken": _Story("good", _("A notebook is yours")),
    "member_died": _Story("bad", _("One of yours is dead"), several=_("Your people have died")),
    "name_killed": _Story("good", _("The notebook has killed")),
    "killed": _Story("good", _("The target is dead")),
    "captive_died": _Story("", _("Your captive is dead")),
    "dropped_out": _Story("", _("A faction has fallen"), "flag-off"),
    "member_captured": _Story("bad", _("One of yours is taken"), several=_("Your people are taken")),
    "prisoner_taken": _Story("good", _("You have a captive"), several=_("You have captives")),
    "member_freed": _Story("good", _("Free again")),
    "captive_escaped": _Story("bad", _("Your captive is gone")),
    "still_held": _Story("bad", _("Still a captive")),
    "name": _Story("good", _("You have a name")),
    "sponsor_lost": _Story("bad", _("A sponsor is lost")),
    "doubtful_name": _Story("", _("A name, if it is true")),
    "suspect": _Story("", _("You have a suspect"), several=_("You have suspects")),
    "faction": _Story("", _("A trail to a faction")),
    "name_failed": _Story("", _("The name killed nobody")),
    "defended": _Story("good", _("An attack beaten off"), "shield"),
    "survived": _Story("", _("The target got away")),
    "crime": _Story("", _("A crime to look into"), several=_("Crimes to look into")),
    "rumour": _Story("", _("A rumour of a notebook")),
    "sponsor": _Story("", _("A rival's sponsor is found")),
    "sponsor_removed": _Story("good", _("A rival has lost a sponsor"), "unplug"),
    "sect_appeared": _Story("", _("Another Kira"), "eye"),
    "nobody_there": _Story("", _("The trail was cold"), "footprints"),
    "recruited": _Story("", _("Your ranks grow")),
    "coins": _Story("", _("Money is coming in"), "coins"),
    "other": _Story("", _("Things have changed")),
}
#: Events, fates of a target and topics of a lead that make the same story as another.
_ALIKE = {
    **dict.fromkeys(("notebook_received", "notebook_given"), "notebook_taken"),
    "captive_received": "prisoner_taken",
    **dict.fromkeys(("member_rescued", "member_escaped", "member_released"), "member_freed"),
    **dict.fromkeys(("captive_rescued", "captive_taken", "captive_freed", "captive_gone"), "captive_escaped"),
    "sponsor_left": "sponsor_lost",
    "culprit": "suspect",
    **dict.fromkeys(("robbery", "murder", "notebook", "neutralised"), "crime"),
    **dict.fromkeys(("member_joined", "member_revived"), "recruited"),
    **dict.fromkeys(("coins_received", "sponsor_joined"), "coins"),
    **dict.fromkeys(("member_left", "renamed", "coins_changed", "class"), "other"),
}
#: The topics that make another story when they are unconfirmed.
_DOUBTFUL = {"name": "doubtful_name", "notebook": "rumour"}


def headline(events: Sequence[Json], faction: str = "") -> Headline:
    """`faction` is the reader's, by which its own victory or fall is told from a rival's."""
    stories: defaultdict[str, list[Json]] = defaultdict(list)
    for event in events:
        stories[_story_of(event, faction)].append(event)
    key = next((key for key in _STORIES if key in stories), None)
    if key is None:
        return _quiet(events)
    orders = {event["order"]: event["data"]["order"] for event in events if event["code"] == "order"}
    story = _STORIES[key]
    # An unconfirmed lead is not told in one breath with a sure one.
    told = [event for event in stories[key] if _is_sure(event)] or stories[key]
    first, order = told[0], orders.get(told[0]["order"], {})
    # The report does not say which of the fallen had it.
    fallen = [*stories["member_died"], *stories["member_captured"]] if key == "notebook_lost" else []
    pictured = (fallen or told)[0]
    return Headline(
        title=str(story.several if story.several and len(set(map(subject_of, told))) > 1 else story.title),
        tone=story.tone,
        summary=_summary([*told, *fallen], orders),
        icon=story.icon,
        cause="" if key == "notebook_lost" else _cause(first, order),
        subject=subject_of(pictured),
        notebook=str(first["data"]["notebook"]) if key.startswith("notebook_") else "",
        written=str(order["name"]) if first["code"] == "written" else "",
    )


def _story_of(event: Json, faction: str) -> str:
    data = event["data"]
    match key := event["code"]:
        case "game_over" if faction in data["winners"]:
            return "won"
        case "dropped_out" if data["faction"] == faction:
            return "out"
        case "written":
            return "name_killed" if data["died"] else "name_failed"
        case "neutralising":
            return "sponsor_removed" if data["removed"] else ""
        case "robbery" | "sponsors_found":
            return "coins" if data.get("coins") or data.get("codes") else ""
        case "attacked":
            key = data["fate"]
        case "lead":
            key = data["what"] if data["confirmed"] else _DOUBTFUL.get(data["what"], data["what"])
    return _ALIKE.get(key, str(key))


def _quiet(events: Sequence[Json]) -> Headline:
    usual = [event for event in events if event["code"] in ("guards_kept", "income")]
    summary = _summary(usual, {}) if usual else say(gettext("No news this turn."))
    return Headline(gettext("A quiet turn"), "", summary, "moon")


def _cause(event: Json, order: Json) -> str:
    if event["code"] == "member_died":
        return str(terms.FATES[event["data"]["fate"]])
    return str(DESCRIPTIONS[order["do"]].label) if order and order["do"] != "attack" else ""


def _summary(events: Sequence[Json], orders: dict[int, Json]) -> SafeString:
    sentences = list(dict.fromkeys(_sentence(event, orders.get(event["order"], {})) for event in events))
    if sentences[_SENTENCES:]:
        sentences[_SENTENCES:] = [say(gettext("And that is not all."))]
    doubt = [] if _is_sure(events[0]) else [say(gettext("None of this is confirmed."))]
    return SafeString(" ".join(sentences + doubt))


def _is_sure(event: Json) -> bool:
    return event["code"] != "lead" or bool(event["data"]["confirmed"])


def _sentence(event: Json, order: Json) -> SafeString:
    """As in the report, but with what its order's title tells there."""
    data = event["data"]
    if event["code"] == "written":
        died = gettext("You wrote %(name)s, and that person died.")
        text = died if data["died"] else gettext("You wrote %(name)s, and nothing happened.")
        return say(text, name=code(order["name"]))
    if event["code"] == "start":
        return say(gettext("Your people await their first orders."))
    line = word_event(event["code"], data)
    if event["code"] in ("nobody_there", "neutralising"):
        return say("%(target)s. %(text)s", target=code(order["target"]), text=line.text)
    return line.text
