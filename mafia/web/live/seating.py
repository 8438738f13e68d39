"""What a new table's page shows before the deal."""

import json
from typing import NamedTuple

from gm.accounts import link_tokens
from gm.contract.rules import Json
from mafia.rules.roles import Variant, is_short, line_up
from mafia.rules.settings import Settings
from mafia.web.club.club import Club
from mafia.web.club.players import new_to
from mafia.wording.events import Narrator


class Seat(NamedTuple):
    name: str
    is_new: bool
    #: A player of the club whom a new name may be a slip for.
    near: str | None


class Seating(NamedTuple):
    seats: list[Seat]
    cards: str
    is_short: bool
    #: Comes back with the form, so that only the names and cards that were shown are dealt.
    key: str


def seating(variant: Variant, names: list[str], settings: Json, club: Club | None) -> Seating:
    rules, new = Settings.model_validate(settings), new_to(club, names) if club else {}
    cards = line_up(variant, len(names), rules.short_table)
    return Seating(
        [Seat(name, name in new, new.get(name)) for name in names],
        Narrator({}, rules.club_names).cards(cards),
        is_short(variant, len(names)),
        link_tokens.digest(json.dumps([names, cards])),
    )
