"""Which roles a GM's words would give away: those named in one sentence with their player."""

import re
from collections.abc import Mapping, Sequence

from django.conf import settings
from django.utils import translation

from gm.contract.matching import fold
from gm.models import Draft
from mafia.rules.state import Player, Table
from mafia.rules.view import view_from
from mafia.wording.terms import TEAMS, role_name


def leaks(draft: Draft, texts: Mapping[int, Sequence[str]]) -> dict[int, list[list[str]]]:
    table = Table.model_validate(draft.snapshot)
    words = {seat: _words_for(player, table) for seat, player in table.players.items()}
    found = {}
    for reader, its in texts.items():
        hidden = [seen.seat for seen in view_from(table, reader).seats if not seen.role]
        found[reader] = [
            [
                _secret(table, seat)
                for seat in hidden
                if _tells(text, seat, table.players[seat].name, words[seat])
            ]
            for text in its
        ]
    return found


def _words_for(player: Player, table: Table) -> set[str]:
    words = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            words |= {role_name(player.role), role_name(player.role, table.settings.club_names)}
            words |= {str(TEAMS["mafia"])} if player.team == "mafia" else set()
    return set(map(fold, words))


def _tells(text: str, seat: int, name: str, words: set[str]) -> bool:
    for sentence in re.split(r"[!?؟\n]|(?<!\d)\.", text):
        named = fold(name) in fold(sentence) or str(seat) in map(fold, re.findall(r"\d+", sentence))
        if named and any(word in fold(sentence) for word in words):
            return True
    return False


def _secret(table: Table, seat: int) -> str:
    player = table.players[seat]
    return f"{player.name}: {role_name(player.role, table.settings.club_names)}"
