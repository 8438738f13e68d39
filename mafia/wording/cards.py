"""What a role card says."""

from django.utils.translation import gettext as _

from gm.contract.rules import Json
from mafia.rules.roles import SPORT, Role, Variant, team_of


def goal(role: Role) -> str:
    if team_of(role) == "town":
        return _("You win with the town, once no mafia is left.")
    return _("You win with the mafia, once they are at least as many as the town.")


def explain(role: Role, variant: Variant, settings: Json) -> str:
    return (_sport() if variant == SPORT else _bazpors(settings))[role]


def _citizen() -> str:
    return _("You do nothing at night. Listen, speak and vote to find the mafia.")


def _sport() -> dict[Role, str]:
    shot = _(
        "Each night you shoot by yourself, and never see the others' shots. It kills only if every living "
        "black picks the same seat, so agree on the order in the introduction night."
    )
    return {
        "citizen": _citizen(),
        "sheriff": _("Each night you check one seat, and learn whether it is black."),
        "mafia": shot,
        "don": shot
        + " "
        + _("You set that order. Each night you also learn whether one seat is the sheriff."),
    }


def _bazpors(settings: Json) -> dict[Role, str]:
    confer = _("Each night you confer with the mafia.")
    if settings["link"] == "all":
        follows = _("If you leave before the next nightfall, he leaves with you, unless he is the godfather.")
    else:
        follows = _("If you leave before the next nightfall, he leaves with you if he is nato or the shayad.")
    cards: dict[Role, list[str]] = {
        "citizen": [_citizen()],
        "mafia": [confer, _("Once the godfather is out, the mafioso in the lowest seat decides.")],
        "godfather": [
            confer,
            _("You choose their one action: a shot, nato's guess or, once a game, a trade."),
            _("The detective takes you for town, and the sniper cannot hurt you."),
        ],
        "nato": [
            confer,
            _(
                "Once a game, while you live, they may guess a townsman's role in place of a shot. "
                "If the guess is right, nothing saves him."
            ),
        ],
        "shayad": [
            confer,
            _("You also pick one seat. If it is the detective, he takes anybody for town that night."),
        ],
        "detective": [
            _("Each night you learn whether one seat is mafia."),
            _("The godfather reads as town, and so does anybody on a night when the shayad picks you."),
        ],
        "doctor": [_("Each night you save one seat from being shot. You can pick yourself twice a game.")],
        "bazpors": [
            _(
                "Once a game, at night, you name two suspects. In the morning they defend themselves, and "
                "you decide in secret whether the table votes one of them out."
            )
        ],
        "mohaghegh": [_("Each night you link yourself to another seat."), follows],
        "rooyintan": [_("The mafia's shot cannot kill you. Nato's guess can, and a trade can turn you.")],
        "sniper": [
            _(
                "You have one bullet, for any night. It kills a mafioso, unless he is the godfather or is "
                "saved. If you aim at a townsman, you die in his place."
            )
        ],
    }
    return {role: " ".join(sentences) for role, sentences in cards.items()}
