"""A GM's own class table, so that no test's count of dice or coins depends on the tuning of the default."""

from factions.rules.classes import ClassTable, Stats

HOUSE_TABLE: ClassTable = {
    "gopokid": Stats(20, 1, 1, 0, 0),
    "supporter": Stats(30, 2, 0, 2, 0),
    "follower": Stats(40, 2, 1, 4, 0),
    "bandit": Stats(45, 4, 2, 0, 0),
    "fighter": Stats(40, 5, 0, 0, 0),
    "engineer": Stats(60, 4, 1, 2, 0),
    "analyst": Stats(70, 1, 0, 8, 1),
}
