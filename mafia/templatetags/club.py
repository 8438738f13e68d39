"""What the club's pages and the form of a new table ask of a club."""

from django import template

from gm.contract.matching import key_fold
from gm.models import User
from mafia.web.club.club import Club
from mafia.wording.terms import role_name

register = template.Library()
register.filter("role_word", role_name)

#: Whoever played in so many of the latest games is offered first.
_LATELY = 12


@register.simple_tag
def club_players(gm: User) -> dict[str, list[str]]:
    club = Club(gm)
    latest = {each.game for each in club.games[-_LATELY:]}
    names = sorted(club.players, key=key_fold)
    lately = {name for name in names if club.players[name][-1].record.game in latest}
    return {
        "lately": [name for name in names if name in lately],
        "earlier": [name for name in names if name not in lately],
    }
