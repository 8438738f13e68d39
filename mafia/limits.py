"""How much a Mafia game takes. What `gm.contract.limits` says of changing a figure holds here too."""

#: For any one entry of sport Mafia's points, either way from zero.
MAX_POINTS = 100
MAX_QUIET_NIGHTS = 100
#: In characters, the list of a live table's players.
MAX_PASTED_LIST = 5000
#: In a scenario file.
MAX_ROUNDS = 200
#: In any list of a scenario's round.
MAX_LISTED = 200
#: In a club.
MAX_PAPER_GAMES = 5000
MAX_SEASONS = 100
#: Extra points and penalties for one seat of one game.
MAX_EXTRAS = 10
