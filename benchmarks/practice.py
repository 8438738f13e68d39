"""The figures on solo practice in docs/balance.md: `python -m benchmarks.practice [HUNTS] [GAMES]`."""

import sys
from collections import Counter
from statistics import fmean, median

from factions import bot
from factions.bot import easy
from factions.rules.world import KINDS, Settings
from factions.simulator.match import Match, Player
from factions.simulator.scores import score
from tests.support.factions.first_hunt import hunt


def against(rivals: Player, number: int) -> tuple[bool, int | None]:
    """Whether the hard bot beats two such rivals, as each kind in turn, and the turn of its first loss."""
    kinds = [KINDS[(number + seat) % len(KINDS)] for seat in range(len(KINDS))]
    match = Match(f"levels {number}", Settings(turn_limit=bot.TURN_LIMIT), kinds, {2: rivals, 3: rivals})
    first_loss = None
    for played in match.turns():
        world = played.result.world
        name = next(each.name for each in world.factions.values() if each.seat == 1)
        if not first_loss and not all(member.free for member in world.members(name)):
            first_loss = played.before.turn
    return bool(played.result.ending and name in played.result.ending.winners), first_loss


def main(hunts: int, games: int) -> None:
    scores = [score(hunt(seed).turns()) for seed in range(hunts)]
    turns = [each.turns for each in scores]
    print(f"{hunts} first hunts, {sum(each.deaths['notebook'] for each in scores)} won by the notebook")
    print(
        f"  {fmean(turns):.2f} turns on average; hunts by their turns:", dict(sorted(Counter(turns).items()))
    )
    for level, rivals in (("easy", easy.plan), ("hard", bot.plan)):
        wins, losses = zip(*(against(rivals, number) for number in range(games)), strict=True)
        first = median(turn or bot.TURN_LIMIT for turn in losses)
        print(f"Against two {level} bots: {sum(wins)} wins in {games}, median first loss on turn {first:g}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500, int(sys.argv[2]) if sys.argv[2:] else 150)
