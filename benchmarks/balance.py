"""The figures of docs/balance.md that `simulate` does not print: `python -m benchmarks.balance [GAMES]`."""

import sys
from collections import Counter
from itertools import product

from factions.bot import TURN_LIMIT
from factions.rules.world import KINDS, Settings
from factions.simulator.match import Match
from factions.simulator.series import on_all_cores
from tests.support.factions.legal import random_legal_plan

SETTINGS = Settings(turn_limit=TURN_LIMIT)
#: The bot's kind, and the random player's. Two squads cannot play (1.1).
PAIRS = [pair for pair in product(KINDS, KINDS) if pair != ("police", "police")]


def duel(number: int) -> str:
    """Both start with a roster that the bot has bought, so only the play differs."""
    *_earlier, last = Match(
        f"duel {number}", SETTINGS, PAIRS[number % len(PAIRS)], {2: random_legal_plan}
    ).turns()
    winners = last.result.ending.winners if last.result.ending else ()
    return ("bot", "random")[last.result.world.factions[winners[0]].seat - 1] if winners else "undecided"


def work(number: int) -> Counter[tuple[str, str]]:
    """How many turns each class spends on each kind of order."""
    return Counter(
        (played.result.world.characters[code].class_, event.data["order"]["do"])
        for played in Match(f"1 {number}", SETTINGS).turns()
        for event in played.result.events
        if event.code == "order"
        for code in event.data["order"]["by"]
    )


def main(games: int) -> None:
    print("Against a random legal player:", dict(Counter(on_all_cores(duel, games))))
    done = sum(on_all_cores(work, games), Counter[tuple[str, str]]())
    for class_ in SETTINGS.classes:
        jobs = Counter({do: turns for (doer, do), turns in done.items() if doer == class_})
        shares = ", ".join(f"{do} {turns / jobs.total():.0%}" for do, turns in jobs.most_common(4))
        print(f"{class_}: {jobs.total() / done.total():.0%} of all actions; {shares}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
