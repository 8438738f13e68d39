"""Why an order is suggested."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from factions.advice.suggesting import Suggestion
from factions.rules.view import View
from factions.wording import terms
from factions.wording.text import code
from gm.wording.text import say

REASONS = {
    "unguarded": _("With no guard, %(code)s escapes this turn."),
    "confirmed_name": _("It is the confirmed name of %(code)s. A death leaves a trail to the writer."),
    "hidden_notebook": _("You know the name of %(code)s, but a hidden notebook cannot be used."),
    "rescue": _("A captive may give your people away each turn. You are not told who guards him."),
    "unconfirmed_name": _("It may be the name of %(code)s. If it is a lie, you lose only the turn's use."),
    "no_name": _("The notebook needs a real name, and you know only the code."),
    "doubtful_name": _("You have heard of a name, but none is confirmed."),
    "safe_attack": _("He is known to exist, and this group risks little unless he is guarded."),
    "doubtful_code": _(
        "The code is unconfirmed. If it is a lie, there is no fight and you lose only the action."
    ),
    "maybe_ally": _("He may be of another police squad, and police win together."),
    "unsolved": _("No culprit of this crime is confirmed yet."),
    "more_crimes": _("A hunt starts from a crime, and this turns up new ones."),
    "recruit": _("You have %(coins)s, and pay %(price)s only if he joins."),
    "sponsors": _("A sponsor pays every turn, and looking for one leaves no trail."),
    "known_sponsor": _("This sponsor pays a rival. There is no fight, but a success leaves a trail."),
    "loot": _("It can bring %(loot)s at once. A success leaves a trail."),
    "carrier": _("He carries a notebook, which whoever fells him takes."),
    "enemy_sponsors": _("A sponsor whose code you know can be neutralised."),
}


def word_reason(suggestion: Suggestion, view: View) -> SafeString:
    recruit = view.settings.classes.get(suggestion.order.get("class", ""))
    return say(
        str(REASONS[suggestion.reason]),
        code=code(suggestion.about),
        coins=terms.coins(view.coins),
        price=terms.coins(recruit.price if recruit else 0),
        loot=terms.coins(view.settings.loot),
    )
