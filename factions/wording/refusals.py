"""Why the rules turn something down, and what to change."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from factions.rules.refusals import Refusal, Why
from factions.wording import terms
from gm.contract.rules import Json, Problem
from gm.wording.signs import listed

REFUSALS = {
    Why.NAME_TAKEN: _("Another faction is already called %(faction)s. Pick a different name."),
    Why.NAME_RESERVED: _("This is what the site calls the GM or the public thread. Pick a different name."),
    Why.EMPTY_ROSTER: _("Buy at least one character."),
    Why.ROSTER_TOO_DEAR: _("This roster costs %(price)s, and you have %(coins)s. Buy fewer."),
    Why.CARRIER_NOT_BOUGHT: _("Pick who carries the notebook, from the classes that you buy."),
    Why.TOO_FEW_FACTIONS: _("A game needs at least two factions."),
    Why.ONLY_POLICE: _("The police need somebody to hunt: at least one faction must be a sect or a clan."),
    Why.NOBODY: _("Pick who does it."),
    Why.NOT_OURS: _("%(code)s is not in your roster. Pick one of your own."),
    Why.NOT_FREE: _("%(code)s is dead or captive. Pick somebody who is free."),
    Why.BUSY: _("%(code)s is busy with order %(number)s. Pick somebody else, or change that order."),
    Why.NAMED_TWICE: _("%(code)s is named twice. Name each character once."),
    Why.ONE_ONLY: _("One character does this alone. Pick just one."),
    Why.NO_DICE: _("This group has no dice for “%(skill)s”. Add somebody who has."),
    Why.BLANK: _("Fill this in."),
    Why.NO_SUCH_FACTION: _("Pick one of the factions in this game."),
    Why.OWN_FACTION: _("That is your own faction. Pick another."),
    Why.FACTION_OUT: _("%(faction)s is out of the game. Pick another faction."),
    Why.OWN_SPONSOR: _("That is your own sponsor. Name another."),
    Why.OWN_CHARACTER: _("That is one of your own people. Name another target."),
    Why.OWN_CAPTIVE: _("That is your own captive. Order an execution instead."),
    Why.NOT_OUR_CAPTIVE: _("You do not hold %(code)s. Pick one of your captives."),
    Why.WARD_OR_CAPTIVES: _("Either name a code to guard or guard your captives, but not both."),
    Why.POLICE_ROB: _("The police cannot rob."),
    Why.POLICE_WRITE: _("The police cannot use a notebook."),
    Why.CANNOT_RECRUIT: _(
        "A recruiter of class “%(recruiter)s” cannot recruit this class. Change one of them."
    ),
    Why.NO_SUCH_CLASS: _("This game has no class “%(wanted)s”."),
    Why.CLASS_CLOSED: _("Your kind of faction cannot buy or recruit the class “%(wanted)s”."),
    Why.SUPPORT_ALONE: _("These classes cannot attack alone. Add somebody of another class."),
    Why.KILLERS_ALONE: _(
        "These classes alone can only kill. Change the mode, or add somebody of another class."
    ),
    Why.CANNOT_STAND: _("This kind of order cannot be repeated every turn. Give it for this turn alone."),
    Why.NO_SUCH_NOTEBOOK: _(
        "You do not have this notebook at this point of your orders. Pick one that you have."
    ),
    Why.NO_NOTEBOOK: _(
        "Nobody here carries a notebook. Pick its carrier or your receiver, or pass it first."
    ),
    Why.NOT_CARRIER: _("%(code)s carries this notebook and must take part."),
    Why.HIDDEN: _("Notebook %(notebook)s is hidden. It must be retrieved first."),
    Why.NOT_HIDDEN: _("Notebook %(notebook)s is not hidden, so there is nothing to retrieve."),
    Why.PASS_TOO_LATE: _(
        "An earlier order is about notebook %(notebook)s. It is passed first, and once a turn."
    ),
    Why.PASS_TO_ONE: _("Pick either one of your characters or another faction, but not both."),
    Why.PASS_TO_CARRIER: _("%(code)s already carries it. Pick somebody else."),
    Why.PASS_IS_NO_ACTION: _("Passing a notebook is nobody's action. Name no group for it."),
    Why.NO_DEALS: _("This game is played without deals. The GM can turn them on in its settings."),
    Why.DEAL_IS_NO_ACTION: _("A deal is nobody's action. Name no group for it."),
    Why.EMPTY_GIFT: _("Give at least one coin."),
    Why.GIFT_TOO_LARGE: _(
        "A turn's gifts cannot come to more than you had when it opened. Left to give: %(coins)s."
    ),
    Why.CAPTIVE_GIVEN_UP: _("An earlier order releases %(code)s or hands him over. Keep one of the two."),
    Why.TOO_MANY_CHARACTERS: _("A faction can have at most %(most)s living characters."),
    Why.TOO_MANY_SPONSORS: _("A faction can have at most %(most)s sponsors."),
    Why.TOO_MANY_NOTEBOOKS: _("A game can have at most %(most)s notebooks."),
    Why.TOO_MANY_FACTIONS: _("This would found another sect, and a game can have at most %(most)s factions."),
    Why.LIMIT_PASSED: _("The game is already in turn %(turn)s. Pick that turn or a later one."),
    Why.NOT_THERE: _("There is no %(code)s at that point of the turn."),
    Why.NO_CHANGE: _("That would change nothing."),
    Why.IS_DEAD: _("%(code)s is dead."),
    Why.NO_CARRIER: _("%(code)s is dead or captive, and cannot keep a notebook."),
    Why.IN_USE: _("%(code)s is already in use."),
    Why.IN_EVIDENCE: _("A crime or a lead already names %(code)s, so that code cannot go to somebody else."),
    Why.INVISIBLE: _("A code or a name needs a letter, a digit or a sign that can be seen."),
    Why.LOOK_ALIKE: _("%(given)s could be mistaken for %(code)s. Spell it differently."),
    Why.ONE_CODE: _("Only one can have this code or name. Add one at a time, or leave them blank."),
    Why.OWN_HOLDER: _("A faction cannot hold its own member captive."),
    Why.DEBT: _("%(faction)s has only %(coins)s."),
    Why.LAST_MEMBER: _("%(faction)s must start with somebody free. Add another character first."),
    Why.CONFIRMED_LIE: _("That is not true, and a confirmed lead never lies. Give it unconfirmed."),
    Why.NO_SUCH_LEAD: _("The faction does not get this lead."),
    Why.NO_SUCH_LIE: _("The faction is not told this lie."),
    Why.LIE_TOLD_BEFORE: _(
        "The faction heard this lie on turn %(turn)s, and the same question must get the same lie."
    ),
    Why.NO_FALSE_FACTION: _("Name a faction of this game that is neither the true one nor the asker's."),
    Why.NO_SUCH_ORDER: _("The faction has no such order."),
    Why.NO_SUCH_ROLL: _("This roll is not made."),
    Why.WRONG_POOL: _("Dice in this roll: %(rolled)s. Faces given: %(given)s."),
    Why.WRONG_INITIATIVE: _("Name each faction that is in the game once."),
    Why.SET_UP_ONLY: _("A starting position can be given only in the set-up."),
    Why.NOT_RUNNING: _("A faction cannot join in the set-up, or in the turn that ends the game."),
    Why.NOBODY_FREE: _("%(faction)s must start with somebody free."),
    Why.NO_HIDER: _("%(code)s is captive or of another faction, and cannot be among its hiders."),
}

#: When an order comes up it is too late for advice.
CANCELLATIONS = {
    Why.LOSSES: "%(losses)s",
    Why.BY_THE_GM: _("The GM cancelled it."),
    Why.TOO_FEW_COINS: _("The recruit costs %(price)s, and you had %(coins)s."),
    Why.NO_DICE: _("Those who were left had no dice for it."),
    Why.SUPPORT_ALONE: _("Those who were left cannot attack alone."),
    Why.KILLERS_ALONE: _("Those who were left cannot take prisoners."),
    Why.OWN_SPONSOR: _("By then the sponsor was your own."),
    Why.OWN_CHARACTER: _("By then the target was free again."),
    Why.OWN_CAPTIVE: _("By then the target was your own captive."),
    Why.NOT_OUR_CAPTIVE: _("By then you no longer held %(code)s."),
    Why.NOT_HIDDEN: _("By then the notebook was not hidden."),
    Why.NOTEBOOK_GONE: _("The notebook was not to hand."),
}

#: Why a standing order has stopped. Any other reason reads as a refusal.
STOPS = {
    Why.ANSWERED: _("You have a confirmed answer."),
    Why.ALL_SPONSORS_KNOWN: _("That faction has no more sponsors to find."),
    Why.SPONSOR_GONE: _("The sponsor is gone."),
    Why.NOBODY: _("Nobody of its group is free."),
    Why.NO_DICE: _("Those who are left have no dice for it."),
    Why.NO_NOTEBOOK: _("Nobody in its group carries a notebook."),
    Why.FACTION_OUT: _("%(faction)s is out of the game."),
    Why.OWN_SPONSOR: _("The sponsor is now your own."),
    Why.BY_THE_GM: CANCELLATIONS[Why.BY_THE_GM],
}

#: Pydantic's message for a text or a list that is too long.
_PAST_A_LIMIT = re.compile(r"\w+ should have at most (?P<most>\d+) (?P<unit>character|item)")


def word_problem(problem: Problem) -> str:
    if problem.code == "malformed":
        if limit := _PAST_A_LIMIT.match(problem.data["detail"]):
            text = (
                gettext("This is too long: the limit is %(most)s characters.")
                if limit["unit"] == "character"
                else gettext("There are too many of these: the limit is %(most)s.")
            )
            return text % {"most": limit["most"]}
        return gettext("This value cannot be read: %(detail)s") % problem.data
    text = REFUSALS[Why(problem.code)] % _worded(problem.data)
    if lines := problem.data.get("only"):
        text += " " + gettext("This concerns only the renaming of %(codes)s.") % {"codes": listed(lines)}
    return text


def word_refusal(refusal: Refusal) -> str:
    return REFUSALS[refusal.why] % _worded(refusal.data)


def word_outcome(status: str, why: Json) -> str:
    sentences = CANCELLATIONS if status == "cancelled" else REFUSALS
    return str(sentences[Why(why["code"])]) % _worded(why["data"])


def word_stop(why: Json) -> str:
    return str((REFUSALS | STOPS)[Why(why["code"])]) % _worded(why["data"])


def _worded(data: Json) -> Json:
    words = {name: terms.coins(data[name]) for name in ("price", "coins") if name in data}
    if "skill" in data:
        words["skill"] = str(terms.SKILLS[data["skill"]])
    words |= {name: terms.class_name(data[name]) for name in ("recruiter", "wanted") if name in data}
    if "dead" in data:
        words["losses"] = " ".join(_losses(data))
    return data | words


def _losses(data: Json) -> Iterator[str]:
    for code in data["dead"]:
        yield gettext("%(code)s was killed first.") % {"code": code}
    for code in data["captive"]:
        yield gettext("%(code)s was taken prisoner first.") % {"code": code}
