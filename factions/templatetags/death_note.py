"""Lets the host's pages show this game's data: they pass it to a template of ours, which words it here."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django import template
from django.urls import reverse
from django.utils.html import format_html

from factions import KEY, amending, store
from factions.models import Faction
from factions.moving_in.saving import positions
from factions.rules.amendments import listed_classes
from factions.rules.classes import SKILLS, Stats, in_order
from factions.rules.founding import npc_roster
from factions.rules.view import Member
from factions.rules.world import Settings
from factions.web.gm import overview, ruling
from factions.web.player.desk import Desk
from factions.web.rescues import own_codes
from factions.wording import (
    amendments,
    classes,
    dossier,
    icons,
    markup,
    orders,
    review,
    terms,
)
from factions.wording.text import Line
from gm.contract.rules import Json
from gm.games.derived import derived
from gm.models import Draft, Game, Seat
from gm.web.pictures import icon
from gm.wording.signs import listed

register = template.Library()

register.filter("public_lines", review.public_lines)
register.filter("in_full", orders.in_full)
register.filter("is_quiet", overview.is_quiet)
register.filter("grade_name", lambda key: dossier.GRADES.get(key, ""))
register.filter("coins", terms.coins)
register.filter("kind_name", lambda key: terms.KINDS.get(key, ""))
register.filter("class_name", lambda key: terms.class_name(key or ""))
register.filter("peculiarities", classes.peculiarities)
register.filter("restriction", classes.restriction)
register.filter("dice", terms.dice)
register.filter("npc_roster", npc_roster)
register.filter("free_recruits", Settings.free_recruits)
register.filter("mode_name", lambda key: terms.MODES.get(key, ""))
register.filter("fate_name", lambda key: terms.FATES.get(key, ""))


@register.simple_tag
def worded_orders(plan: Json, sender: Seat | None) -> list[orders.WordedOrder]:
    return [
        orders.word_order(order, place, own_codes(sender.game, sender.title) if sender else ())
        for place, order in enumerate(plan["orders"])
    ]


@register.filter
def ruling_address(draft: Draft) -> str:
    """The address to which a kind of ruling is appended; empty if no ruling can be made."""
    turn = draft.turn
    if turn.status != turn.Status.REVIEW:
        return ""
    address = reverse(f"{KEY}-gm:ruling", args=[turn.game.slug, turn.number, draft.number, "kind"])
    return address.removesuffix("kind/")


@register.simple_tag
def ruling_menu(draft: Draft) -> list[tuple[object, list[tuple[str, object]]]]:
    return ruling.menu(draft.turn.number)


@register.filter
def description_in(faction: str, game: Game) -> str:
    return game.descriptions.get(faction, "")


@register.filter
def moved_in(game: Game, faction: str) -> bool:
    return any(faction in names for names in positions(game).values_list("content__factions", flat=True))


@register.filter
def class_dice(stats: Stats) -> str:
    dice = ((terms.SKILLS[skill], getattr(stats, skill)) for skill in SKILLS)
    return listed(f"{skill}\N{NO-BREAK SPACE}{number}" for skill, number in dice if number)


@register.filter
def by_class(members: Sequence[Member]) -> list[tuple[object, int]]:
    counts = Counter(member.class_ for member in members)
    return [(terms.class_name(class_), counts[class_]) for class_ in in_order(counts)]


@register.filter
def label(code: str, desk: Desk) -> str:
    text = desk.label(code)
    return format_html(' <i class="label">{}</i>', text) if text else ""


@register.filter
def rule_settings(game: Game) -> Settings:
    return store.settings_at(game, game.turns_published)


@register.filter
def first_rules(game: Game) -> Settings:
    return store.opening(game).settings


@register.filter
def class_rows(settings: Settings) -> list[tuple[str, Stats]]:
    return list(listed_classes(settings.classes).items())


@register.filter
def recruits_of(settings: Settings, class_: str) -> str:
    return classes.recruits(settings.classes, class_)


@register.filter
def having(settings: Settings, trait: str) -> str:
    table = listed_classes(settings.classes)
    return listed(terms.class_name(each) for each in table if trait in table[each].traits) or "—"


@register.filter
def people(roster: Mapping[str, int]) -> str:
    return classes.people(roster)


@register.filter
def amendments_from(game: Game, turn: int) -> list[amending.Amended]:
    return [each for each in amending.history(game) if each.amendment.turn >= turn]


@register.filter
def changed_rules(amended: amending.Amended) -> list[str]:
    return amendments.differences(amended.before, amended.after)


@register.simple_tag(takes_context=True)
def lines(context: template.Context, told: Sequence[Line] | None) -> str:
    return markup.as_list(told or (), context.get("rule_at") or "")


@register.simple_tag
def order_icon(do: str) -> str:
    return icon(icons.ORDERS[do])


@register.simple_tag
def skill_icon(skill: str) -> str:
    return icon(icons.SKILL_ICONS[skill])


@register.simple_tag
def kind_icon(kind: str) -> str:
    return icon(icons.KINDS[kind])


@register.simple_tag(takes_context=True)
def class_icon(context: template.Context, class_: str, stats: Stats | None = None) -> str:
    """On a seat's page the class's dice need not be given."""
    desk = context.get("desk")
    if stats is None and desk and desk.turn.number:
        stats = desk.view.settings.classes.get(class_)
    return icon(icons.of_class(class_, stats))


@register.filter
def pools(class_: str, desk: Desk) -> list[tuple[str, object, int]]:
    """Each skill that the class has dice for, with its name and their number."""
    stats = desk.view.settings.classes[class_]
    return [(skill, terms.SKILLS[skill], dice) for skill in SKILLS if (dice := getattr(stats, skill))]


@register.simple_tag(takes_context=True)
def faction_kind(context: template.Context) -> str | None:
    """Of the seat whose page it is. The host's own pages have no desk to ask."""
    seat, desk = context["seat"], context.get("desk")
    if desk and desk.turn.number:
        return str(desk.view.kind)
    founded = Faction.objects.filter(game=seat.game_id, seat=seat.number).values_list("kind", flat=True)
    return derived(seat.game, (seat.number, "kind"), founded.first)
