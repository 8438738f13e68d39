"""What tells a rescue from an attack on pages that have no desk."""

from collections.abc import Iterator

from factions import store
from gm.games.derived import derived
from gm.models import Game


def own_codes(game: Game, faction: str) -> Iterator[str]:
    """The codes of a faction's roster, from its own view. Nothing is read until the first is asked for."""
    if seat := game.seat_numbers.get(faction):
        yield from derived(
            game, (seat, "codes"), lambda: [each.code for each in store.view(game, seat).roster]
        )
