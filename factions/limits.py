"""How much a game of Death Note takes. What `gm.contract.limits` says of changing a figure holds here too."""

#: Factions in a game, with NPC sects and those that are out.
MAX_FACTIONS = 100
#: Living characters of one faction: more than any founding can buy.
MAX_CHARACTERS = 500
#: Sponsors of one faction.
MAX_SPONSORS = 500
#: Notebooks in a game or a scenario. Each may found an NPC sect, and the pool of sect names is not endless.
MAX_NOTEBOOKS = 100
#: Characters of one class bought at a founding, or added by one ruling.
MAX_OF_A_CLASS = 250
#: Orders of one seat in a turn.
MAX_ORDERS = 1000
#: Notes of one seat, its own pieces of hearsay, and those that other factions have sent it.
MAX_KEPT = 2000
#: Files of each drawer of the dossier that a turn sheet lists.
MAX_SHEET_LEADS = 15
#: Entries of a GM's own list of codes, or of real names.
MAX_OWN_LIST = 5000
# One ruling.
MAX_COINS = 1_000_000
MAX_CULPRITS = 250
MAX_RENAMED = 1000
#: Of a starting position: one for each row of its tables, and one more for each death or capture.
MAX_STEPS = 2000
#: The turn limit, and the informers' turns.
MAX_TURN = 1000
MAX_PRICE = 10_000
MAX_DICE = 100
MAX_LABEL = 30
# A GM's own rules.
MAX_CLASSES = 20
MAX_CLASS_NAME = 40
MAX_AMENDMENTS = 50
#: Characters of his own text in the rulebook.
MAX_RULEBOOK_TEXT = 10_000
MAX_START_COINS = 100_000
#: Sponsors that a faction starts with, and a squad's free recruits.
MAX_AT_THE_START = 100
#: The least and the most of each number of rule 13.1.
NUMBERS = {
    "start_coins": (0, MAX_START_COINS),
    "start_sponsors": (0, MAX_AT_THE_START),
    "clan_coins": (0, MAX_START_COINS),
    "squad_recruits": (0, MAX_AT_THE_START),
    "sponsor_income": (0, MAX_PRICE),
    "loot": (0, MAX_PRICE),
    "notebook_dice": (0, MAX_DICE),
    "captive_attack": (0, MAX_DICE),
    "captive_neutralise": (0, MAX_DICE),
    "captive_sponsors": (0, MAX_DICE),
}
# "Try these rules".
MAX_TRIAL_GAMES = 100
MAX_TRIAL_SECONDS = 60
MAX_TRIAL_TURNS = 100
MAX_TRIAL_OF_A_KIND = 4
#: Running on the whole site at once. An account has one, so it cannot take them all.
MAX_TRIALS = 2
# A scenario.
#: A turn's time grows with the square of the number of factions.
MAX_SCENARIO_FACTIONS = 1000
#: Coins of one faction.
MAX_PURSE = 10**9
#: The dead and the lost included. These are low enough that fresh names and notebook ids cannot run out.
MAX_FILE_CHARACTERS = 20_000
MAX_FILE_SPONSORS = 20_000
MAX_FILE_NOTEBOOKS = 500
MAX_FILE_CRIMES = 10_000
MAX_FILE_LEADS = 30_000
#: Comparisons of one thing in a game with another, as estimated before its turns and pages are tried out.
MAX_FILE_COMPARISONS = 100_000_000
