"""How much the site takes. docs/limits.md lists these for users."""

# A game.
MAX_SEATS = 30
MAX_OF_A_CLASS = 250
#: Of one seat, in a turn.
MAX_ORDERS = 1000
#: In a turn.
MAX_RULINGS = 500
MAX_TURN_HOURS = 24 * 60
#: Of a thread. So many seat numbers always fit its key.
MAX_MEMBERS = 40
#: Of a seat's notes, and of its hearsay.
MAX_KEPT = 2000

# Text, in characters.
MAX_PROSE = 5000
#: A code or a name.
MAX_TYPED = 80
MAX_LABEL = 30

# Files and requests.
#: A scenario or a class table.
MAX_BYTES = 1_000_000
#: What an integer column holds.
LARGEST = 2**31 - 1

# Rates.
#: Letters an hour for one account, so that nobody can flood a stranger's mailbox or chat.
MAX_ASKED = 10
