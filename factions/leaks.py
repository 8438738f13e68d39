"""Which secrets a GM's words would give away."""

from collections.abc import Mapping, Sequence

from factions import store
from factions.advice.mentions import Text, short_form
from factions.rules import snapshot
from factions.rules.game import VIEW, view_from
from factions.rules.world import World
from gm.contract.matching import fold, texts_in
from gm.models import Draft, Report


def leaks(draft: Draft, texts: Mapping[int, Sequence[str]]) -> dict[int, list[list[str]]]:
    world = snapshot.load(draft.snapshot, store.load(draft.turn.game))
    read = {text: Text(text) for its in texts.values() for text in its}
    # Few of a game's secrets are named at all, and only for those must it be worked out who knows them.
    written = [each for text, each in read.items() if text]
    secrets = {
        secret: short
        for secret, short in _secrets(world).items()
        if any(text.names(secret) or text.has(short) for text in written)
    }
    found = {}
    for seat, its in texts.items():
        known = _known(draft, world, seat, secrets) if secrets and any(its) else set(secrets)
        # A surname that he knows may be meant for the one whom he knows.
        familiar = {secrets[secret] for secret in known}
        unknown = {
            each: () if short in familiar else short for each, short in secrets.items() if each not in known
        }
        found[seat] = [
            [secret for secret, short in unknown.items() if text.names(secret) or text.has(short)]
            for text in map(read.__getitem__, its)
        ]
    return found


def _secrets(world: World) -> dict[str, tuple[str, ...]]:
    """Every code and name, true or invented, with its short form."""
    codes = [*world.codes(), *world.notebooks, *(crime.victim for crime in world.crimes)]
    codes += (lead.value for lead in world.leads if lead.lie and lead.what in ("culprit", "sponsor"))
    names = [each.name for each in world.characters.values()]
    names += (lead.value for lead in world.leads if lead.lie and lead.what == "name")
    return {text: short_form(text, False) for text in codes} | {
        text: short_form(text, True) for text in names
    }


def _known(draft: Draft, world: World, seat: int, secrets: Mapping[str, object]) -> set[str]:
    reports = list(Report.objects.filter(turn__game=draft.turn.game_id, seat__number=seat))
    told = [
        VIEW.dump_python(view_from(world, seat)),
        draft.reports[str(seat)],
        [report.events for report in reports],
    ]
    seen = set(map(fold, texts_in(told)))
    asked = draft.turn.submissions.filter(seat__number=seat).values_list("request", flat=True)
    prose = Text("\n".join([*asked, *(f"{each.news}\n{each.note}\n{each.answer}" for each in reports)]))
    return {secret for secret in secrets if fold(secret) in seen or prose.names(secret)}
