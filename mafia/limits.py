"""How much a Mafia game takes. What `gm.contract.limits` says of changing a figure holds here too."""

#: Mafia's, either way from zero.
MAX_POINTS = 100
MAX_QUIET_NIGHTS = 100
#: Of Mafia.
MAX_ROUNDS = 200
#: In any list of a round.
MAX_LISTED = 200
