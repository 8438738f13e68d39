"""Informers (10.4), who keep a game from stalling and a crowd from hiding."""

from collections.abc import Mapping

from factions.rules.play import Play
from factions.rules.world import Character, Faction, World


def inform(play: Play) -> None:
    world = play.world
    if not world.settings.informers:
        return
    # Drawn by first code, and without those just added, so that no ruling changes the draw.
    free = {each.codes[-1]: each for each in world.characters.values() if each.free}
    free = {code: each for code, each in free.items() if code not in play.granted}
    heard = {(lead.faction, lead.what, lead.about) for lead in world.leads if lead.source == "informer"}
    for faction in world.playing():
        for code, of_crowd in _given_away(play, faction, free).items():
            subject = free[code]
            what = "name" if of_crowd and world.settings.informers_names else "suspect"
            # Or a large faction would fill every report of its rivals with the same list.
            if of_crowd and any((faction.name, what, known) in heard for known in subject.codes):
                continue
            play.confirm(faction.name, "informer", "suspect", subject.code)
            if what == "name":
                play.confirm(faction.name, "informer", "name", subject.code, subject.name)


def _given_away(play: Play, faction: Faction, free: Mapping[str, Character]) -> dict[str, bool]:
    """The codes that are drawn for the faction, and whether each is of a crowd."""
    settings, key = play.world.settings, (faction.name, "informer")
    since = play.world.turn - settings.informers_from
    due = since >= 0 and not since % settings.informers_every
    told: dict[str, bool] = {}
    if due and not settings.informers_each_rival:
        strangers = [code for code, each in free.items() if each.faction != faction.name]
        told |= dict.fromkeys(play.dice.shuffled(key, strangers)[:1], False)
    for rival in _rivals(play.world, faction):
        codes = [code for code, each in free.items() if each.faction == rival]
        surplus = max(0, len(codes) - settings.informers_crowd) if settings.informers_crowd else 0
        if number := surplus + (due and settings.informers_each_rival):
            drawn = play.dice.shuffled(key, codes)[:number]
            told |= dict.fromkeys(drawn, bool(surplus))
    return told


def _rivals(world: World, faction: Faction) -> list[str]:
    """Those who stand between it and victory. Squads win together, and an NPC sect cannot win (10.2)."""
    others = (each for each in world.playing() if each.name != faction.name and not faction.npc)
    return [each.name for each in others if not each.kind == faction.kind == "police"]
