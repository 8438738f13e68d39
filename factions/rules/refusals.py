"""Every reason for which the rules turn something down."""

from enum import StrEnum, auto
from typing import Any


class Why(StrEnum):
    # Founding (1)
    NAME_TAKEN = auto()
    NAME_RESERVED = auto()
    EMPTY_ROSTER = auto()
    ROSTER_TOO_DEAR = auto()
    CARRIER_NOT_BOUGHT = auto()
    TOO_FEW_FACTIONS = auto()
    ONLY_POLICE = auto()
    # The group (2.1, 2.5)
    NOBODY = auto()
    NOT_OURS = auto()
    NOT_FREE = auto()
    BUSY = auto()
    NAMED_TWICE = auto()
    ONE_ONLY = auto()
    NO_DICE = auto()
    LOSSES = auto()
    # Targets
    BLANK = auto()
    NO_SUCH_FACTION = auto()
    OWN_FACTION = auto()
    FACTION_OUT = auto()
    OWN_SPONSOR = auto()
    OWN_CHARACTER = auto()
    OWN_CAPTIVE = auto()
    NOT_OUR_CAPTIVE = auto()
    WARD_OR_CAPTIVES = auto()
    # Who may do what
    POLICE_ROB = auto()
    POLICE_WRITE = auto()
    CANNOT_RECRUIT = auto()
    TOO_FEW_COINS = auto()
    NO_SUCH_CLASS = auto()
    CLASS_CLOSED = auto()
    # Stored turns have these two under the names of the author's classes.
    SUPPORT_ALONE = "analysts_alone"
    KILLERS_ALONE = "engineers_alone"
    # Standing orders (2.7)
    CANNOT_STAND = auto()
    ANSWERED = auto()
    ALL_SPONSORS_KNOWN = auto()
    SPONSOR_GONE = auto()
    # Notebooks (8)
    NO_SUCH_NOTEBOOK = auto()
    NO_NOTEBOOK = auto()
    NOT_CARRIER = auto()
    HIDDEN = auto()
    NOT_HIDDEN = auto()
    PASS_TOO_LATE = auto()
    PASS_TO_ONE = auto()
    PASS_TO_CARRIER = auto()
    PASS_IS_NO_ACTION = auto()
    NOTEBOOK_GONE = auto()
    # Deals (12)
    NO_DEALS = auto()
    DEAL_IS_NO_ACTION = auto()
    EMPTY_GIFT = auto()
    GIFT_TOO_LARGE = auto()
    CAPTIVE_GIVEN_UP = auto()
    # The site's limits
    TOO_MANY_CHARACTERS = auto()
    TOO_MANY_SPONSORS = auto()
    TOO_MANY_NOTEBOOKS = auto()
    TOO_MANY_FACTIONS = auto()
    # Settings
    LIMIT_PASSED = auto()
    # Rulings
    BY_THE_GM = auto()
    NOT_THERE = auto()
    NO_CHANGE = auto()
    IS_DEAD = auto()
    NO_CARRIER = auto()
    IN_USE = auto()
    IN_EVIDENCE = auto()
    INVISIBLE = auto()
    LOOK_ALIKE = auto()
    ONE_CODE = auto()
    OWN_HOLDER = auto()
    DEBT = auto()
    LAST_MEMBER = auto()
    CONFIRMED_LIE = auto()
    NO_SUCH_LEAD = auto()
    NO_SUCH_LIE = auto()
    LIE_TOLD_BEFORE = auto()
    NO_FALSE_FACTION = auto()
    NO_SUCH_ORDER = auto()
    NO_SUCH_ROLL = auto()
    WRONG_POOL = auto()
    WRONG_INITIATIVE = auto()
    SET_UP_ONLY = auto()
    NOT_RUNNING = auto()
    NOBODY_FREE = auto()
    NO_HIDER = auto()


class Refusal(Exception):
    """Raised by a check, it rejects the order; raised when the order comes up, it cancels it."""

    def __init__(self, why: Why, field: str = "by", **data: Any) -> None:
        super().__init__(why, field, data)
        self.why = why
        self.field = field
        self.data = data
