"""Lets the host's pages show this game's data: they pass it to a template of ours, which words it here."""

from typing import Any

from django import template

from factions.rules import snapshot
from factions.rules.world import World
from factions.wording import briefing, changes, orders, review, terms
from gm.contract import Json
from gm.models import Draft

register = template.Library()

register.filter("briefing", briefing.briefing)
register.filter("steps", review.steps)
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
