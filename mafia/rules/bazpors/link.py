"""The mohaghegh's link (B7)."""

from collections.abc import Mapping

from mafia.rules.play import Play
from mafia.rules.state import Cause, Table


def followers(table: Table, leaving: Mapping[int, Cause]) -> dict[int, Cause]:
    """Who leaves because these do. Not asked for a disqualification."""
    linked = table.link
    if table.seat_of("mohaghegh") not in leaving or linked not in table.living or linked in leaving:
        return {}
    role = table.players[linked].role
    follows = role != "godfather" if table.settings.link == "all" else role in ("nato", "shayad")
    return {linked: "link"} if follows else {}


def vote_out(play: Play, seat: int, cause: Cause) -> None:
    following = followers(play.table, {seat: cause})
    play.announce("left", seats=[seat], how=cause)
    if following:
        play.announce("left", seats=list(following), how="link")
    play.leave({seat: cause} | following)
