"""How much the site takes. docs/limits.md lists these for users.

What a release has stored or read must still open and resolve alike. So never lower a figure that a reader
or a shape uses, and check a new one as an order or a ruling comes in, not while a turn resolves.
"""

# A game.
MAX_SEATS = 30
#: A seat's number must leave room for the seats that the rules add after it.
MAX_SEAT_NUMBER = 10_000
#: Rulings in one turn.
MAX_RULINGS = 500
#: Seats in one thread.
MAX_MEMBERS = 40
#: Applications that wait for a GM's answer.
MAX_APPLICATIONS = 50


# Settings.
MAX_TURN_HOURS = 24 * 60
MAX_QUIET_HOURS = 16

# Text, in characters.
MAX_PROSE = 5000
MAX_SETTING = 500
#: A message that is read as orders.
MAX_MESSAGE = 10_000
#: A code or a real name.
MAX_TYPED = 80
#: The name of a seat or an account.
MAX_NAME = 40
#: The reason for a ruling.
MAX_REASON = 500
#: What a player says of his seat to everybody.
MAX_DESCRIPTION = 300
#: What a GM says of his game on its page.
MAX_PREMISE = 10_000
#: What an applicant says of himself.
MAX_APPLICATION = 1000
#: A game's name.
MAX_TITLE = 80

# One message of a text to copy, in UTF-16 units.
#: Telegram's limit.
MAX_TEXT_PART = 4096
#: Discord's limit.
MAX_MARKDOWN_PART = 2000
#: Each forum sets its own limit, so this is a cautious guess.
MAX_FORUM_PART = 10_000

# Files and requests.
#: A scenario, or the tables that are brought at once.
MAX_BYTES = 1_000_000
#: Files of tables that are brought at once.
MAX_FILES = 20
#: Filled rows of those tables, and columns up to the last filled one.
MAX_TABLE_ROWS = 5000
MAX_TABLE_COLUMNS = 100
#: Bytes and tags of the XML in an xlsx file. An empty cell that has a colour or a border takes a tag.
MAX_UNPACKED = 10_000_000
MAX_XML_TAGS = 300_000
#: A form or an API body, in bytes.
MAX_BODY = 2_621_440
#: Fields in one form.
MAX_FIELDS = 5000
#: Nesting of a scenario or an API body.
MAX_DEPTH = 20
#: Values in an API body, with its lists and objects. The faces of the largest pool fit.
MAX_VALUES = 60_000
#: Errors that the API lists for one request.
MAX_ERRORS = 100
#: Items on a page of the API.
MAX_PAGE = 200
#: What an integer column holds.
LARGEST = 2**31 - 1


# Any game's file. No play reaches these.
MAX_FILE_DEPTH = 30
MAX_FILE_TEXT = 20_000
#: Objects and lists in a file. One that is large enough to need more may have more.
MAX_FILE_OBJECTS = 1_000_000

# A game's file on the page and in the API. `import_game` and `verify` take any game that play can reach.
MAX_MEGABYTES = 20
MAX_FILE_TURNS = 2000
MAX_FILE_SEATS = 500
#: Entries of the game's log.
MAX_FILE_ACTS = 20_000
#: Dice and other draws of a whole game. A real game takes some hundreds a turn.
MAX_FILE_DRAWS = 2_000_000

# An account.
#: For the API.
MAX_TOKENS = 20
#: Solo games, finished or not.
MAX_PRACTICE = 20
#: Each is a whole copy of a game.
MAX_SANDBOXES = 5

# Guests: accounts that were made to apply, on a site where sign-up is by invitation.
MAX_GUESTS = 200
#: Since his last application.
GUEST_DAYS = 30

# Rates. Each web process counts by itself, and visitors who are not signed in count by address.
#: Of one account, pages and API together.
REQUESTS_A_MINUTE = 600
#: Making, importing, exporting or checking a game, and signing up.
HEAVY_A_MINUTE = 30
#: Guests' accounts made from one address.
GUESTS_AN_HOUR = 10

# Rates that the database counts.
#: Letters an hour for one account, so that nobody can flood a stranger's mailbox or chat.
MAX_ASKED = 10
#: Messages of the Telegram bot that wait for one chat. Beyond that, what the chat sends is ignored.
MAX_UNSENT = 30
#: Imports by one account, since each may take `MAX_MEGABYTES` for good.
IMPORTS_A_DAY = 50
