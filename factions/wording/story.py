"""How the replay tells what happened, to a reader who was on nobody's side."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from factions.advice.dossier import Claim
from factions.advice.statements import Statement
from factions.replay.casualties import Casualty
from factions.replay.history import TurnRecord
from factions.replay.knowledge import Knowledge, Trail
from factions.replay.notebooks import Move
from factions.replay.story import Highlight, Story
from factions.rules.world import Character, Lead
from factions.wording import icons, terms
from factions.wording.dossier import word_sources
from factions.wording.events import word_event
from factions.wording.review import word_crime
from factions.wording.text import Line, code, codes
from gm.contract.matching import fold
from gm.contract.rules import Json
from gm.wording.signs import comma
from gm.wording.text import say

HIGHLIGHTS: dict[Highlight, object] = {
    "first_blood": gettext_lazy("First blood"),
    "first_name": gettext_lazy("The first name that killed"),
    "first_prisoner": gettext_lazy("The first prisoner"),
    "last_blow": gettext_lazy("The last blow"),
}


class Figure(NamedTuple):
    """Somebody's face, with its frame and the faction that tints it."""

    code: str
    frame: str = ""
    faction: str = ""


@dataclass(frozen=True)
class Beat(Line):
    """A line of the story, with an icon for what was done and the faces of those to whom."""

    icon: str = ""
    figures: Sequence[Figure] = ()


def fallen(casualty: Casualty) -> Figure:
    return Figure(casualty.victim.code, "captive" if casualty.captured else "dead", casualty.victim.faction)


def way_icon(casualty: Casualty) -> str:
    return {"defence": "shield", "ruling": "gavel"}.get(casualty.how) or icons.ORDERS[casualty.how]


@dataclass
class Section:
    """Some lines under a heading."""

    title: str
    lines: Sequence[Line]


def side(faction: str) -> SafeString:
    """A faction's name, set off otherwise than the codes around it."""
    return format_html('<b class="side">{}</b>', faction)


def who(character: Character) -> SafeString:
    parts = {"code": code(character.code), "name": character.name, "faction": side(character.faction)}
    return say("%(code)s (%(name)s%(comma)s%(faction)s)", comma=comma(), **parts)


def word_source(lead: Lead, turns: Iterable[int] = ()) -> str:
    """A lead's source as a dossier words it. `turns` are those on which it was told, if more than one."""
    heard = [Statement(turn, lead.source, lead.what, lead.about) for turn in turns or [lead.turn]]
    return word_sources(Claim(lead.what, lead.about, lead.value, heard))[0]


def word_casualties(casualties: Iterable[Casualty]) -> list[Line]:
    """One line for all whom a faction lost in the same way in one order."""
    alike: dict[object, list[Casualty]] = {}
    for casualty in casualties:
        alike.setdefault(
            (
                casualty.turn,
                casualty.result,
                casualty.how,
                casualty.captured,
                casualty.by,
                casualty.victim.faction,
            ),
            [],
        ).append(casualty)
    return [_casualties(each) for each in alike.values()]


def _casualties(alike: list[Casualty]) -> Line:
    casualty, victims = alike[0], codes(each.victim.code for each in alike)
    texts = {
        ("write", False): _("%(by)s wrote the name %(name)s, and %(victims)s of %(loser)s died."),
        ("execute", False): _("%(by)s executed its captive %(victims)s of %(loser)s."),
        ("attack", False): _("%(by)s attacked, and killed %(victims)s of %(loser)s."),
        ("attack", True): _("%(by)s attacked, and captured %(victims)s of %(loser)s."),
        ("defence", False): _("%(by)s fought back, and killed %(victims)s of %(loser)s."),
        ("defence", True): _("%(by)s fought back, and captured %(victims)s of %(loser)s."),
        ("ruling", False): _("By the GM's ruling, %(loser)s lost %(victims)s."),
        ("ruling", True): _("By the GM's ruling, %(by)s captured %(victims)s of %(loser)s."),
    }
    parts = {
        "by": side(casualty.by),
        "loser": side(casualty.victim.faction),
        "name": code(casualty.victim.name),
    }
    text = say(texts[casualty.how, casualty.captured], **parts, victims=victims)
    return Beat(text, "bad", icon=way_icon(casualty), figures=[fallen(each) for each in alike])


def word_massacre(deaths: Sequence[Casualty]) -> Section:
    lost = Counter(casualty.victim.faction for casualty in deaths).most_common()
    tolls = format_html_join(comma(), "{} ({})", ((side(faction), number) for faction, number in lost))
    text = ngettext("%(number)s person died: %(tolls)s.", "%(number)s people died: %(tolls)s.", len(deaths))
    beat = Beat(
        say(text, number=len(deaths), tolls=tolls), "bad", icon="skull", figures=[*map(fallen, deaths)]
    )
    return Section(_("The bloodiest turn"), [beat])


def word_way(casualty: Casualty) -> str:
    """How a casualty fell, for a list that has already named the victim."""
    texts = {
        "write": _("name written in a notebook"),
        "execute": _("executed"),
        "attack": _("captured in an attack") if casualty.captured else _("killed in an attack"),
        "defence": _("captured while attacking") if casualty.captured else _("killed while attacking"),
        "ruling": _("captured by a ruling") if casualty.captured else _("died by a ruling"),
    }
    return texts[casualty.how]


def word_trail(casualty: Casualty, trail: Trail) -> Iterator[str]:
    if trail.code:
        yield _("How they got the code: %(source)s") % {"source": word_source(trail.code)}
    if trail.name:
        yield _("How they got the name: %(source)s") % {"source": word_source(trail.name)}
    elif casualty.how == "write":
        yield _("No lead had given them this name.")
    elif not trail.code:
        yield _("No lead had given them this code.")


def word_failed_name(record: TurnRecord, written: str) -> Line:
    """Why a name in the notebook killed nobody."""
    for character in record.before.characters.values():
        if fold(character.name) == fold(written):
            return Line(say(_("%(who)s was already dead."), who=who(character)))
    return Line(say(_("Nobody had that name.")))


def word_move(move: Move) -> Line:
    texts = {
        "start": _("%(owner)s started with notebook %(notebook)s."),
        "passed": _("%(loser)s passed notebook %(notebook)s to %(owner)s."),
        "seized": _("%(owner)s seized notebook %(notebook)s from %(loser)s."),
        "ruling": _("The GM gave notebook %(notebook)s to %(owner)s."),
        "found": _("Notebook %(notebook)s, once held by %(loser)s, turned up with %(owner)s."),
        "gone": _("The GM took notebook %(notebook)s from %(loser)s and out of the game."),
    }
    parts = {"owner": side(move.owner), "loser": side(move.loser), "notebook": code(move.notebook)}
    return Beat(say(texts[move.way], **parts), icon="notebook")


def word_deals(record: TurnRecord) -> Iterator[Line]:
    texts = {
        "coins_given": _("%(giver)s gave %(taker)s %(coins)s."),
        "captive_released": _("%(giver)s let %(code)s of %(taker)s go."),
        "captive_handed_over": _("%(giver)s handed the captive %(code)s over to %(taker)s."),
    }
    for event in (event for event in record.log if event["code"] in texts):
        data = event["data"]
        what = {"coins": terms.coins(data["coins"])} if "coins" in data else {"code": code(data["code"])}
        text = say(texts[event["code"]], giver=side(event["to"]), taker=side(data["faction"]), **what)
        yield Beat(text, icon="handshake", figures=[Figure(data["code"])] if "code" in data else [])


def word_fighting(story: Story, record: TurnRecord) -> Iterator[Line]:
    """A turn's fights, deaths and escapes, in their order."""
    for result in record.results:
        yield from _skirmishes(story, record, result.events)
        yield from word_casualties(story.casualties_in.get(result, ()))
    yield from _skirmishes(story, record, (event for event in record.log if not event["during"]))
    yield from word_casualties(
        casualty for casualty in story.casualties_in.get(None, ()) if casualty.turn == record.number
    )


def _skirmishes(story: Story, record: TurnRecord, events: Iterable[Json]) -> Iterator[Line]:
    def figures(typed: str, frame: str = "") -> list[Figure]:
        found = story.history.bearer(typed, record.before, record.after)
        return [Figure(found.code, frame, found.faction)] if found else []

    texts = {
        "captive_escaped": _("%(code)s escaped from %(holder)s."),
        "captive_rescued": _("%(code)s was rescued from %(holder)s."),
    }
    for event in events:
        data = event["data"]
        if event["code"] in texts:
            said = say(texts[event["code"]], code=code(data["code"]), holder=side(event["to"]))
            yield Beat(said, "good", icon="door-open", figures=figures(data["code"]))
        elif event["code"] == "attacked" and data["fate"] in ("survived", "still_held"):
            text, frame = _("%(target)s survived an attack by %(by)s."), ""
            if data["fate"] == "still_held":
                text, frame = _("%(by)s failed to rescue %(target)s."), "captive"
            said = say(text, target=code(data["target"]), by=side(event["to"]))
            yield Beat(said, icon=icons.ORDERS["attack"], figures=figures(data["target"], frame))
        elif event["code"] == "crime" and data["offence"] == "neutralised" and event["during"]:
            lost = figures(data["victim"], "sponsor dead")
            yield Beat(word_crime(data).text, "bad", icon=icons.ORDERS["neutralise"], figures=lost)


def word_discoveries(knowledge: Knowledge, record: TurnRecord) -> Iterator[Line]:
    traced: dict[tuple[str, str], list[str]] = {}
    for lead, found in knowledge.discoveries(record):
        if lead.what == "name":
            yield _name_learned(lead, found)
        else:
            traced.setdefault((lead.faction, found.faction), []).append(found.code)
    for (reader, faction), found_codes in traced.items():
        text = _("%(reader)s picked up the trail of %(codes)s of %(faction)s.")
        said = say(text, reader=side(reader), codes=codes(found_codes), faction=side(faction))
        figures = [Figure(each, "", faction) for each in found_codes]
        yield Beat(said, icon=icons.ORDERS["inquest"], figures=figures)


def _name_learned(lead: Lead, found: Character) -> Line:
    text = _("%(reader)s learned the real name of %(code)s of %(faction)s: %(name)s.")
    parts = {"reader": side(lead.faction), "faction": side(found.faction), "name": code(lead.value)}
    said = say(text, code=code(found.code), **parts)
    beat = Beat(said, icon=icons.ORDERS["find_name"], figures=[Figure(found.code, "", found.faction)])
    return replace(beat, tone="good") if lead.confirmed else replace(beat, mark=_("unconfirmed"))


def word_ending(record: TurnRecord) -> SafeString:
    """Why the game ended as it did. Its winners, and a GM's reason, are named beside it."""
    for data in (event["data"] for event in record.log if event["code"] == "game_over"):
        if not data["winners"]:
            return word_event("game_over", data).text
        if data["cause"] == "victory":
            police = any(each.kind == "police" and not each.out for each in record.after.factions.values())
            return say(_("No sect or clan was left.") if police else _("No other player's faction was left."))
    return say("")
