"""The words of each role: its name, its card, and how its actions are asked for, called and logged."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from gm.contract.rules import Json
from mafia.rules.roles import BAZPORS, SPORT, Role, Variant


@dataclass(frozen=True)
class PartWords:
    """The words of one part of an action that has several."""

    #: On a player's form.
    question: StrOrPromise
    hint: StrOrPromise
    #: Over the part's keypad at a live table.
    keypad: StrOrPromise
    #: What the action's `summary` calls the part.
    placeholder: str


@dataclass(frozen=True)
class ActionWords:
    #: In logs, and as the question on a player's form.
    name: StrOrPromise
    hint: StrOrPromise = ""
    #: What the moderator of a live table says to wake the role, and the label over his keypad.
    call: StrOrPromise = ""
    keypad: StrOrPromise = ""
    #: The name of the action's limited ability.
    ability: StrOrPromise = ""
    #: For the GM's log, by the codes that the action's `resolve` returns.
    results: Mapping[str, StrOrPromise] = field(default_factory=dict)
    #: For True and False: what a check has found, or the two choices of a flag.
    answers: Mapping[bool, StrOrPromise] = field(default_factory=dict)
    #: An action of several parts has words for each, and a sentence that joins them.
    parts: Mapping[str, PartWords] = field(default_factory=dict)
    summary: StrOrPromise = ""


@dataclass(frozen=True)
class RoleWords:
    name: StrOrPromise
    #: By its name in Lucide.
    icon: str
    #: The sentences of its card. One that depends on the game's settings is a function of them.
    card: Sequence[StrOrPromise | Callable[[Json], StrOrPromise]]
    #: By the action's key.
    actions: Mapping[str, ActionWords] = field(default_factory=dict)


def _who_follows(settings: Json) -> StrOrPromise:
    if settings["link"] == "all":
        return _("If you leave before the next nightfall, he leaves with you, unless he is the godfather.")
    return _("If you leave before the next nightfall, he leaves with you if he is nato or the shayad.")


def _seeks_the_sheriff(settings: Json) -> StrOrPromise:
    if settings["club_names"]:
        return _("You set that order. Each night you also learn whether one seat is the class monitor.")
    return _("You set that order. Each night you also learn whether one seat is the sheriff.")


_CHECKS = _("The %(role)s wakes up and checks a seat.")
_CONFERS = _("Each night you confer with the mafia.")
_SHOOTS_ALONE = _(
    "Each night you shoot by yourself, and never see the others' shots. It kills only if every living "
    "black picks the same seat, so agree on the order in the introduction night."
)
_DONE = {"done": ""}
_ATTACK = {"killed": _("It kills."), "saved": _("The doctor saves him."), "immune": _("It cannot hurt him.")}
_SHOT = {"shot": ActionWords(_("Shot"), results=_ATTACK)}
_CITIZEN = RoleWords(
    pgettext_lazy("role", "citizen"),
    "house",
    [_("You do nothing at night. Listen, speak and vote to find the mafia.")],
)

_SPORT: dict[Role, RoleWords] = {
    "citizen": _CITIZEN,
    "sheriff": RoleWords(
        pgettext_lazy("role", "sheriff"),
        "star",
        [_("Each night you check one seat, and learn whether it is black.")],
        {
            "sheriff": ActionWords(
                _("The sheriff's check"), call=_CHECKS, answers={True: _("black"), False: _("red")}
            )
        },
    ),
    "mafia": RoleWords(pgettext_lazy("role", "mafia"), "hat-glasses", [_SHOOTS_ALONE], _SHOT),
    "don": RoleWords(
        pgettext_lazy("role", "don"),
        "crown",
        [_SHOOTS_ALONE, _seeks_the_sheriff],
        {
            "don": ActionWords(
                _("The don's check"),
                call=_CHECKS,
                answers={True: _("the sheriff"), False: _("not the sheriff")},
            )
        },
    ),
}

_BAZPORS: dict[Role, RoleWords] = {
    "citizen": _CITIZEN,
    "mafia": RoleWords(
        pgettext_lazy("role", "mafia"),
        "hat-glasses",
        [_CONFERS, _("Once the godfather is out, the mafioso in the lowest seat decides.")],
        _SHOT,
    ),
    "godfather": RoleWords(
        pgettext_lazy("role", "godfather"),
        "crown",
        [
            _CONFERS,
            _("You choose their one action: a shot, nato's guess or, once a game, a trade."),
            _("The detective takes you for town, and the sniper cannot hurt you."),
        ],
        {
            "trade": ActionWords(
                _("Trade"),
                ability=_("Trade"),
                results={"turned": _("The target turns."), "failed": _("The target does not turn.")},
                parts={
                    "give": PartWords(
                        _("Whom do you give up?"), _("He leaves, whatever happens."), _("Given up"), "give"
                    ),
                    "target": PartWords(
                        _("Whom do you try to turn?"),
                        _("Only a citizen or the rooyintan turns."),
                        _("To be turned"),
                        "target",
                    ),
                },
                summary=_("%(give)s is given up for %(target)s"),
            )
        },
    ),
    "nato": RoleWords(
        pgettext_lazy("role", "nato"),
        "target",
        [
            _CONFERS,
            _(
                "Once a game, while you live, they may guess a townsman's role in place of a shot. "
                "If the guess is right, nothing saves him."
            ),
        ],
        {
            "guess": ActionWords(
                _("Nato's guess"),
                ability=_("Nato's guess"),
                results={"right": _("The guess is right."), "wrong": _("The guess is wrong.")},
                parts={
                    "seat": PartWords(_("Whose role do you guess?"), "", _("Seat"), "who"),
                    "role": PartWords(
                        _("His role"),
                        _("If you are right, he leaves. Right or wrong, the guess is spent."),
                        _("His role"),
                        "role",
                    ),
                },
                summary=_("%(who)s is the %(role)s"),
            )
        },
    ),
    "shayad": RoleWords(
        pgettext_lazy("role", "shayad"),
        "drama",
        [
            _CONFERS,
            _("You also pick one seat. If it is the detective, he takes anybody for town that night."),
        ],
        {
            "shayad": ActionWords(
                _("The shayad's pick"),
                call=_("The %(role)s wakes up and picks a seat."),
                results={"blinded": _("It is the detective."), "no_effect": _("It is not the detective.")},
            )
        },
    ),
    "detective": RoleWords(
        pgettext_lazy("role", "detective"),
        "search",
        [
            _("Each night you learn whether one seat is mafia."),
            _("The godfather reads as town, and so does anybody on a night when the shayad picks you."),
        ],
        {
            "detective": ActionWords(
                _("The detective's check"),
                call=_CHECKS,
                results={"mafia": _("He reads as mafia."), "town": _("He reads as town.")},
                answers={True: _("reads as mafia"), False: _("reads as town")},
            )
        },
    ),
    "doctor": RoleWords(
        pgettext_lazy("role", "doctor"),
        "stethoscope",
        [_("Each night you save one seat from being shot. You can pick yourself twice a game.")],
        {
            "doctor": ActionWords(
                _("The doctor's save"),
                call=_("The %(role)s wakes up and saves a seat."),
                ability=_("The doctor's saves of himself"),
                results=_DONE,
            )
        },
    ),
    "bazpors": RoleWords(
        pgettext_lazy("role", "bazpors"),
        "gavel",
        [
            _(
                "Once a game, at night, you name two suspects. In the morning they defend themselves, and "
                "you decide in secret whether the table votes one of them out."
            )
        ],
        {
            "suspects": ActionWords(
                _("The bazpors's suspects"),
                hint=_("Tick two, or nobody to keep the interrogation for another night."),
                call=_("The %(role)s wakes up. Do you summon two suspects?"),
                keypad=_("Two seats, or none"),
                ability=_("Interrogation"),
                results=_DONE,
            ),
            "proceed": ActionWords(
                _("Going on to the special vote"),
                hint=_("If you say nothing, it goes on. Cancelling does not give the ability back."),
                call=_("The %(role)s wakes up. Do we go on to the special vote?"),
                answers={True: _("Hold the special vote"), False: _("Cancel it")},
            ),
        },
    ),
    "mohaghegh": RoleWords(
        pgettext_lazy("role", "mohaghegh"),
        "link",
        [_("Each night you link yourself to another seat."), _who_follows],
        {
            "link": ActionWords(
                _("The mohaghegh's link"),
                call=_("The %(role)s wakes up and links himself to a seat."),
                results=_DONE,
            )
        },
    ),
    "rooyintan": RoleWords(
        pgettext_lazy("role", "rooyintan"),
        "shield",
        [_("The mafia's shot cannot kill you. Nato's guess can, and a trade can turn you.")],
    ),
    "sniper": RoleWords(
        pgettext_lazy("role", "sniper"),
        "crosshair",
        [
            _(
                "You have one bullet, for any night. It kills a mafioso, unless he is the godfather or is "
                "saved. If you aim at a townsman, you die in his place."
            )
        ],
        {
            "sniper": ActionWords(
                _("The sniper's shot"),
                hint=_("You have one bullet. If you aim at a townsman, you die."),
                call=_("The %(role)s wakes up. Do you shoot tonight?"),
                ability=_("The sniper's bullet"),
                results={**_ATTACK, "misfire": _("He is town, so the sniper dies.")},
            )
        },
    ),
}

ROLE_WORDS: dict[Variant, dict[Role, RoleWords]] = {SPORT: _SPORT, BAZPORS: _BAZPORS}
