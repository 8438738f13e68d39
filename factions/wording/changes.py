"""What a turn changes in the true world, faction by faction, for the GM."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from factions.rules.world import Character, Faction, World
from factions.wording.text import Line, Tone, code, codes
from gm.wording.text import say

#: Each character who has changed, as he was and as he is.
Pairs = list[tuple[Character | None, Character]]


def changes(before: World, after: World) -> list[tuple[Faction, list[Line]]]:
    pairs = [(was, now) for now in after.characters.values() if (was := _earlier(before, now)) != now]
    found = [(faction, list(_changes(before, after, faction, pairs))) for faction in after.factions.values()]
    return [(faction, lines) for faction, lines in found if lines]


def _changes(before: World, after: World, faction: Faction, pairs: Pairs) -> Iterator[Line]:
    was = before.factions.get(faction.name)
    if faction.out and was and not was.out:
        yield Line(say(_("Out of the game.")), "bad")
    coins = was.coins if was else 0
    if coins != faction.coins:
        yield Line(say(_("Coins: %(before)s → %(after)s"), before=coins, after=faction.coins))
    for text, tone, found in _lists(before, after, faction.name, pairs):
        if found:
            yield Line(say(text, codes=codes(found)), tone)
    yield from _notebooks(before, after, faction.name)
    leads = [lead for lead in after.leads if (lead.faction, lead.turn) == (faction.name, before.turn)]
    if leads:
        lies = sum(lead.lie for lead in leads)
        text = ngettext("%(number)s new lead", "%(number)s new leads", len(leads))
        mark = ngettext("%(number)s lie", "%(number)s lies", lies) % {"number": lies} if lies else ""
        yield Line(say(text, number=len(leads)), mark=mark)


def _lists(before: World, after: World, name: str, pairs: Pairs) -> Iterator[tuple[str, Tone, list[str]]]:
    members = [(was, now) for was, now in pairs if now.faction == name]
    left = [now.code for was, now in pairs if was and was.faction == name != now.faction]
    taken = [now for was, now in pairs if now.holder and not (was and was.holder == now.holder)]
    yield _("Joined: %(codes)s"), "good", [now.code for was, now in members if not was or was.faction != name]
    yield _("Left: %(codes)s"), "bad", left
    yield _("Dead: %(codes)s"), "bad", [n.code for w, n in members if not n.alive and (not w or w.alive)]
    caught = [now.code for was, now in members if now.holder and not (was and was.holder)]
    yield _("Taken captive: %(codes)s"), "bad", caught
    yield _("Free again: %(codes)s"), "good", [n.code for w, n in members if n.free and w and not w.free]
    yield _("New captives: %(codes)s"), "good", [each.code for each in taken if each.holder == name]
    parted = [now.code for was, now in pairs if was and was.holder == name != now.holder and now.alive]
    yield _("No longer held: %(codes)s"), "", parted
    renamed = {old: each.code for each in after.sponsors.values() for old in each.former}
    had, has = [renamed.get(each, each) for each in before.sponsors_of(name)], after.sponsors_of(name)
    kept = set(had) & set(has)
    yield _("New sponsors: %(codes)s"), "good", [each for each in has if each not in kept]
    yield _("Sponsors lost: %(codes)s"), "bad", [each for each in had if each not in kept]


def _earlier(before: World, now: Character) -> Character | None:
    return next((before.characters[each] for each in now.codes if each in before.characters), None)


def _notebooks(before: World, after: World, name: str) -> Iterator[Line]:
    for label, now in after.notebooks.items():
        was = before.notebooks.get(label)
        if now.faction == name and now != was:
            text = (
                _("Notebook %(notebook)s went to %(carrier)s.")
                if now.carrier
                else _("Notebook %(notebook)s is hidden.")
            )
            yield Line(say(text, notebook=code(label), carrier=code(now.carrier)))
    kept = {label for label, now in after.notebooks.items() if now.faction == name}
    for label, had in before.notebooks.items():
        if had.faction == name and label not in kept:
            yield Line(say(_("Notebook %(notebook)s is lost."), notebook=code(label)), "bad")
