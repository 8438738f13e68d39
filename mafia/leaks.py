"""Which roles a GM's words would give away: those named in one sentence with their player."""

import re
from collections.abc import Mapping, Sequence

from django.conf import settings
from django.utils import translation

from gm.contract.matching import fold
from gm.models import Draft
from mafia.rules.state import Player, State
from mafia.rules.view import view_from
from mafia.wording.terms import TEAMS, role_name


def leaks(draft: Draft, texts: Mapping[int, Sequence[str]]) -> dict[int, list[list[str]]]:
    state = State.model_validate(draft.snapshot)
    words = {seat: _words_for(player, state) for seat, player in state.players.items()}
    found = {}
    for reader, its in texts.items():
        hidden = [seen.seat for seen in view_from(state, reader).seats if not seen.role]
        found[reader] = [
            [
                _secret(state, seat)
                for seat in hidden
                if _tells(text, seat, state.players[seat].name, words[seat])
            ]
            for text in its
        ]
    return found


def _words_for(player: Player, state: State) -> set[str]:
    words = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            words |= {role_name(player.role), role_name(player.role, state.settings.club_names)}
            words |= {str(TEAMS["mafia"])} if player.team == "mafia" else set()
    return set(map(fold, words))


def _tells(text: str, seat: int, name: str, words: set[str]) -> bool:
    for sentence in re.split(r"[!?؟\n]|(?<!\d)\.", text):
        named = fold(name) in fold(sentence) or str(seat) in map(fold, re.findall(r"\d+", sentence))
        if named and any(word in fold(sentence) for word in words):
            return True
    return False


def _secret(state: State, seat: int) -> str:
    player = state.players[seat]
    return f"{player.name}: {role_name(player.role, state.settings.club_names)}"
