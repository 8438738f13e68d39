"""How each event that a player may be told reads. Those of one kind of order are in its description."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from factions.web.orders.catalogue import DESCRIPTIONS
from factions.wording import terms
from factions.wording.leads import word_lead
from factions.wording.orders import in_full
from factions.wording.refusals import word_stop
from factions.wording.text import Line, Tone, code, codes
from gm.contract.rules import Json
from gm.wording.text import say

#: Events that are one sentence, with their data put in as codes.
_SIMPLE: dict[str, tuple[Tone, object]] = {
    "dropped_out": ("", gettext_lazy("%(faction)s has nobody left and is out of the game.")),
    "sect_appeared": ("", gettext_lazy("A new Kira sect has appeared: %(faction)s.")),
    "member_captured": ("bad", gettext_lazy("%(code)s was taken prisoner.")),
    "member_rescued": ("good", gettext_lazy("%(code)s is rescued and free again.")),
    "member_escaped": ("good", gettext_lazy("%(code)s escaped and is free again.")),
    "prisoner_taken": (
        "good",
        gettext_lazy("You took %(code)s prisoner. Guard your captives from next turn."),
    ),
    "captive_rescued": ("bad", gettext_lazy("Your captive %(code)s was rescued.")),
    "captive_taken": ("bad", gettext_lazy("Your captive %(code)s was carried off by attackers.")),
    "captive_escaped": ("bad", gettext_lazy("Your captive %(code)s was left unguarded and escaped.")),
    "captive_gone": (
        "",
        gettext_lazy("Your captive %(code)s has left the game with the rest of that faction."),
    ),
    "notebook_received": (
        "good",
        gettext_lazy("%(faction)s passed you notebook %(notebook)s. %(carrier)s got it."),
    ),
    "notebook_taken": ("good", gettext_lazy("%(carrier)s seized notebook %(notebook)s.")),
    "notebook_inherited": ("", gettext_lazy("Notebook %(notebook)s went to %(carrier)s.")),
    "notebook_lost": ("bad", gettext_lazy("You lost notebook %(notebook)s.")),
    "member_left": ("bad", gettext_lazy("%(code)s has left you.")),
    "member_freed": ("good", gettext_lazy("%(code)s is free again.")),
    "member_revived": ("good", gettext_lazy("%(code)s is alive after all, and back with you.")),
    "captive_freed": ("bad", gettext_lazy("You no longer hold %(code)s.")),
    "sponsor_joined": ("good", gettext_lazy("%(code)s sponsors you from next turn.")),
    "sponsor_left": ("bad", gettext_lazy("%(code)s no longer sponsors you.")),
    "renamed": ("", gettext_lazy("%(was)s is now called %(now)s.")),
    "nothing_learned": ("", gettext_lazy("Nothing came of it.")),
}


def word_event(event: str, data: Json) -> Line:
    if event in _SIMPLE:
        tone, sentence = _SIMPLE[event]
        return Line(say(str(sentence), **{name: code(text) for name, text in data.items()}), tone)
    return _WORDED[event](data)


def _founded(data: Json) -> Line:
    text = _("%(faction)s enters the game: %(kind)s.")
    return Line(say(text, faction=code(data["faction"]), kind=terms.KINDS[data["kind"]]))


def _game_over(data: Json) -> Line:
    if winners := data["winners"]:
        text = _("The game is over. Victory: %(winners)s.")
        return Line(say(text, winners=codes(winners)))
    texts = {
        "nobody_left": _("The game is over. No player's faction is left, so nobody wins."),
        "turn_limit": _("The game has reached its turn limit and ends in a draw."),
        "ruling": _("The GM has ended the game in a draw."),
    }
    return Line(say(texts[data["cause"]]))


def _start(data: Json) -> Line:
    text = _("Your people: %(roster)s. Your sponsors: %(sponsors)s. You have %(coins)s.")
    if data["carriers"]:
        text += " " + _("The notebook is with %(carriers)s.")
    lists = {name: codes(data[name]) for name in ("roster", "sponsors", "carriers")}
    return Line(say(text, **lists, coins=terms.coins(data["coins"])))


def _guards_kept(data: Json) -> Line:
    if data.get("standing"):
        return Line(say(_("You sent no orders, so those that repeat every turn were given again.")))
    kept = _("You sent no orders. Last turn's guards stayed at their posts.")
    return Line(say(kept if data["orders"] else _("You sent no orders, so everybody was idle.")))


def _order_stopped(data: Json) -> Line:
    text = _("The order “%(order)s” is no longer repeated. %(why)s")
    return Line(say(text, order=in_full(data["order"] | {"standing": False}), why=word_stop(data["why"])))


def _member_died(data: Json) -> Line:
    texts = {
        "fight": _("%(code)s was killed in a fight."),
        "captive": _("%(code)s died in captivity."),
        "sudden": _("%(code)s died suddenly."),
    }
    return Line(say(texts[data["fate"]], code=code(data["code"])), "bad")


def _captive_died(data: Json) -> Line:
    texts = {
        "fight": _("Your captive %(code)s was killed by attackers."),
        "captive": _("Your captive %(code)s was executed."),
        "sudden": _("Your captive %(code)s died suddenly."),
    }
    return Line(say(texts[data["fate"]], code=code(data["code"])))


def _income(data: Json) -> Line:
    sponsors = data["sponsors"]
    paid = ngettext("%(sponsors)s sponsor paid %(coins)s.", "%(sponsors)s sponsors paid %(coins)s.", sponsors)
    text = (paid if sponsors else _("No sponsor pays you.")) + " " + _("You have %(total)s.")
    return Line(
        say(text, sponsors=sponsors, coins=terms.coins(data["coins"]), total=terms.coins(data["total"]))
    )


def _coins_changed(data: Json) -> Line:
    gain = data["coins"] > 0
    text = _("The GM gave you %(coins)s.") if gain else _("The GM took %(coins)s from you.")
    sums = {"coins": terms.coins(abs(data["coins"])), "total": terms.coins(data["total"])}
    return Line(say(text + " " + _("You have %(total)s."), **sums), "good" if gain else "")


def _member_joined(data: Json) -> Line:
    who = {"code": code(data["code"]), "name": data["name"], "class_": terms.class_name(data["class"])}
    return Line(say(_("%(code)s (%(name)s, %(class_)s) joined you."), **who), "good")


def _notebook_given(data: Json) -> Line:
    hidden = _("Notebook %(notebook)s is hidden, and %(carrier)s knows where.")
    text = hidden if data["hidden"] else _("Notebook %(notebook)s went to %(carrier)s.")
    return Line(say(text, notebook=code(data["notebook"]), carrier=code(data["keeper"])), "good")


_WORDED: dict[str, Callable[[Json], Line]] = {
    "founded": _founded,
    "game_over": _game_over,
    "start": _start,
    "guards_kept": _guards_kept,
    "order_stopped": _order_stopped,
    "member_died": _member_died,
    "captive_died": _captive_died,
    "income": _income,
    "coins_changed": _coins_changed,
    "member_joined": _member_joined,
    "notebook_given": _notebook_given,
    "lead": lambda data: word_lead(**data),
    "own_dice": lambda data: Line(say(_("Dice:")), faces=data["faces"]),
    **{event: word for each in DESCRIPTIONS.values() for event, word in each.events.items()},
}
