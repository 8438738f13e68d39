"""Lets the host's pages show this game's data: they pass it to a template of ours, which words it here."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from factions import store
from factions.desk import Desk
from factions.rules import snapshot
from factions.rules.classes import CLASSES, SKILLS, Stats
from factions.rules.view import Member
from factions.rules.world import Settings, World
from factions.wording import briefing, changes, dossier, orders, review, terms
from gm.contract import Json
from gm.models import Draft, Game

register = template.Library()

register.filter("briefing", briefing.briefing)
register.filter("steps", review.steps)
register.filter("grade_name", lambda key: dossier.GRADES.get(key, ""))
register.filter("coins", terms.coins)
register.filter("kind_name", lambda key: terms.KINDS.get(key, ""))
register.filter("class_name", lambda key: terms.CLASSES.get(key, ""))
register.filter("mode_name", lambda key: terms.MODES.get(key, ""))
register.filter("fate_name", lambda key: terms.FATES.get(key, ""))


@register.filter
def worded_orders(plan: Json) -> list[orders.WordedOrder]:
    return [orders.word_order(order, place) for place, order in enumerate(plan["orders"])]


@register.filter
def what_changes(draft: Draft) -> list[Any]:
    previous = draft.turn.game.turns.filter(number=draft.turn.number - 1).first()
    before = previous.draft() if previous else None
    return changes.changes(
        snapshot.load(before.snapshot) if before else World(), snapshot.load(draft.snapshot)
    )


@register.filter
def true_factions(draft: Draft) -> list[Json]:
    world = snapshot.load(draft.snapshot)
    return [
        {
            "faction": faction,
            "members": world.members(name),
            "sponsors": world.sponsors_of(name),
            "notebooks": [notebook for notebook in world.notebooks.values() if notebook.faction == name],
        }
        for name, faction in world.factions.items()
    ]


@register.filter
def class_dice(stats: Stats) -> str:
    dice = ((terms.SKILLS[skill], getattr(stats, skill)) for skill in SKILLS)
    return ", ".join(f"{skill}\N{NO-BREAK SPACE}{number}" for skill, number in dice if number)


@register.filter
def by_class(members: Sequence[Member]) -> list[tuple[object, int]]:
    counts = Counter(member.class_ for member in members)
    return [(terms.CLASSES[class_], counts[class_]) for class_ in CLASSES if counts[class_]]


@register.filter
def label(code: str, desk: Desk) -> str:
    return desk.label(code)


@register.filter
def rule_settings(game: Game) -> Settings:
    return store.opening(game).settings


@register.filter
def class_rows(settings: Settings) -> list[tuple[str, Stats]]:
    # In the rulebook's order, which PostgreSQL does not keep in a game's stored table.
    return [(class_, settings.classes[class_]) for class_ in CLASSES]


@register.simple_tag
def house() -> SafeString:
    """Marks a house ruling in the rulebook."""
    return format_html(
        '<abbr class="house" title="{}">{}</abbr>', _("House ruling"), pgettext("house ruling", "H")
    )
