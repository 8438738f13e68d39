"""The screens of a day: a speech, or a vote candidate by candidate."""

from django.utils.translation import gettext as _

from gm.wording.text import say
from mafia.rules.bazpors.day import threshold
from mafia.rules.options import One, Several
from mafia.rules.play import Sent
from mafia.rules.roles import SPORT
from mafia.rules.state import State
from mafia.rules.step import SpokenStep
from mafia.rules.steps import actors
from mafia.rules.view import offered, with_posts
from mafia.web.live.prompts import PickOne, PickSeveral, ShowOfHands
from mafia.web.live.screens import Alternative, Screen, sole_alternative
from mafia.wording import terms
from mafia.wording.events import Narrator


def speech(state: State, sent: Sent, step: SpokenStep) -> list[Screen]:
    narrator, (speaker, *later) = Narrator.of(state), state.speakers
    muted, hints = speaker in state.muted, []
    if state.step == "speeches" and (nominees := with_posts(state, sent.values()).candidates):
        hints.append(say(_("Nominated: %(seats)s."), seats=narrator.all(nominees)))
    text = _("%(who)s misses this speech for a third foul.") if muted else _("%(who)s has the floor.")
    screen = Screen(
        "speech",
        say=say(text, who=narrator.who(speaker)),
        hints=hints,
        seconds=0 if muted else step.seconds,
        alternatives=_besides_speaking(state, speaker),
        next_label=_("Next: seat %(number)s") % {"number": later[0]} if later else "",
    )
    return [screen]


def _besides_speaking(state: State, speaker: int) -> dict[str, Alternative]:
    match offered(state, speaker):
        case {"nominate": One(of=seats)}:
            return sole_alternative(
                PickOne("nominate", [speaker], seats, _("Tap the seat that he nominates, if any"))
            )
        case {"best_move": Several() as three}:
            return sole_alternative(
                PickSeveral("best_move", speaker, three, _("Best move: three seats, or none"))
            )
    return {}


def vote(state: State, sent: Sent) -> list[Screen]:
    narrator, screens, left = Narrator.of(state), list[Screen](), actors(state)
    for candidate in state.candidates:
        voters = [seat for seat in left if state.variant == SPORT or seat != candidate]
        last = candidate == state.candidates[-1]
        hands = ShowOfHands("vote", candidate, voters, takes_the_rest=last and state.variant == SPORT)
        text = say(_("Who votes against %(who)s?"), who=narrator.who(candidate))
        if not screens:
            text = say(_("The vote is on %(seats)s."), seats=narrator.all(state.candidates)) + say(" ") + text
        screens.append(_hands(state, hands, text, last))
        left = [seat for seat in left if seat not in (hands.entered(sent) or [])]
    return screens


def accusations(state: State) -> list[Screen]:
    who, text = Narrator.of(state).who, _("Who accuses %(who)s?")
    return [
        _hands(
            state,
            ShowOfHands("accuse", seat, state.others(seat)),
            say(text, who=who(seat)),
            seat == state.living[-1],
        )
        for seat in state.living
    ]


def ballot(state: State) -> list[Screen]:
    text = say(_("Who is for removing all of %(seats)s?"), seats=Narrator.of(state).all(state.candidates))
    return [_hands(state, ShowOfHands("remove_all", True, state.living), text, last=True)]


def _hands(state: State, hands: ShowOfHands, text: str, last: bool) -> Screen:
    return Screen(
        str(int(hands.value)),
        str(terms.STEPS["ballot"]) if hands.value is True else str(hands.value),
        text,
        hints=_what_it_takes(state, hands),
        alternatives=sole_alternative(hands),
        next_label=_("Count the votes") if last else "",
    )


def _what_it_takes(state: State, hands: ShowOfHands) -> list[str]:
    if hands.takes_the_rest:
        return [_("All the votes that are left count for him: %(number)s.") % {"number": len(hands.voters)}]
    if state.step == "ballot":
        needed = len(state.living) // 2 + 1
    elif state.variant != SPORT and state.step != "special_vote":
        needed = threshold(state)
    else:
        return []
    return [_("Votes needed: %(number)s.") % {"number": needed}]
