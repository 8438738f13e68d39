"""The stops of a day: a speech, or a vote candidate by candidate."""

from django.utils.translation import gettext as _

from gm.wording.text import say
from mafia.rules.bazpors.day import threshold
from mafia.rules.options import One, Several
from mafia.rules.play import Sent
from mafia.rules.roles import SPORT
from mafia.rules.state import Table
from mafia.rules.step import Spoken
from mafia.rules.steps import actors
from mafia.rules.view import offered, with_posts
from mafia.web.live.asks import Hands, Pick, Tick
from mafia.web.live.stops import Stop, Way, one_way
from mafia.wording import terms
from mafia.wording.events import Narrator


def speech(table: Table, sent: Sent, step: Spoken) -> list[Stop]:
    narrator, (speaker, *later) = Narrator.of(table), table.speakers
    muted, hints = speaker in table.muted, []
    if table.step == "speeches" and (nominees := with_posts(table, sent.values()).candidates):
        hints.append(say(_("Nominated: %(seats)s."), seats=narrator.all(nominees)))
    text = _("%(who)s misses this speech for a third foul.") if muted else _("%(who)s has the floor.")
    stop = Stop(
        "speech",
        say=say(text, who=narrator.who(speaker)),
        hints=hints,
        seconds=0 if muted else step.seconds,
        ways=_besides_speaking(table, speaker),
        onward=_("Next: seat %(number)s") % {"number": later[0]} if later else "",
    )
    return [stop]


def _besides_speaking(table: Table, speaker: int) -> dict[str, Way]:
    match offered(table, speaker):
        case {"nominate": One(of=seats)}:
            return one_way(Pick("nominate", [speaker], seats, _("Tap the seat that he nominates, if any")))
        case {"best_move": Several() as three}:
            return one_way(Tick("best_move", speaker, three, _("Best move: three seats, or none")))
    return {}


def vote(table: Table, sent: Sent) -> list[Stop]:
    narrator, stops, left = Narrator.of(table), list[Stop](), actors(table)
    for candidate in table.candidates:
        voters = [seat for seat in left if table.variant == SPORT or seat != candidate]
        last = candidate == table.candidates[-1]
        hands = Hands("vote", candidate, voters, takes_the_rest=last and table.variant == SPORT)
        text = say(_("Who votes against %(who)s?"), who=narrator.who(candidate))
        if not stops:
            text = say(_("The vote is on %(seats)s."), seats=narrator.all(table.candidates)) + say(" ") + text
        stops.append(_hands(table, hands, text, last))
        left = [seat for seat in left if seat not in (hands.entered(sent) or [])]
    return stops


def accusations(table: Table) -> list[Stop]:
    who, text = Narrator.of(table).who, _("Who accuses %(who)s?")
    return [
        _hands(
            table,
            Hands("accuse", seat, table.others(seat)),
            say(text, who=who(seat)),
            seat == table.living[-1],
        )
        for seat in table.living
    ]


def ballot(table: Table) -> list[Stop]:
    text = say(_("Who is for removing all of %(seats)s?"), seats=Narrator.of(table).all(table.candidates))
    return [_hands(table, Hands("remove_all", True, table.living), text, last=True)]


def _hands(table: Table, hands: Hands, text: str, last: bool) -> Stop:
    return Stop(
        str(int(hands.value)),
        str(terms.STEPS["ballot"]) if hands.value is True else str(hands.value),
        text,
        hints=_what_it_takes(table, hands),
        ways=one_way(hands),
        onward=_("Count the votes") if last else "",
    )


def _what_it_takes(table: Table, hands: Hands) -> list[str]:
    if hands.takes_the_rest:
        return [_("All the votes that are left count for him: %(number)s.") % {"number": len(hands.voters)}]
    if table.step == "ballot":
        needed = len(table.living) // 2 + 1
    elif table.variant != SPORT and table.step != "special_vote":
        needed = threshold(table)
    else:
        return []
    return [_("Votes needed: %(number)s.") % {"number": needed}]
