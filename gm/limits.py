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
#: Of a ruling, or of taking a turn back.
MAX_REASON = 500
#: Of a game.
MAX_TITLE = 80

# Files and requests.
#: A scenario or a class table.
MAX_BYTES = 1_000_000
#: An imported game.
MAX_MEGABYTES = 20
#: A form or an API body, in bytes.
MAX_BODY = 2_621_440
#: Nesting of a scenario or an API body.
MAX_DEPTH = 20
#: Items on a page of the API.
MAX_PAGE = 200
#: What an integer column holds.
LARGEST = 2**31 - 1

# An account.
#: For the API.
MAX_TOKENS = 20

# Rates. Each web process counts by itself, and visitors who are not signed in count by address.
#: Of one account, pages and API together.
REQUESTS_A_MINUTE = 600
#: Making, importing, exporting or checking a game, and signing up.
HEAVY_A_MINUTE = 30
#: Letters an hour for one account, so that nobody can flood a stranger's mailbox or chat.
MAX_ASKED = 10
