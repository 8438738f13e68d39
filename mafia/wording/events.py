"""Events as lines of a thread, a report or the GM's log. `parts/mafia/events.html` shows them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from gm.contract.rules import Json
from gm.web import pictures
from gm.wording.signs import comma, listed, semicolon
from gm.wording.text import say
from mafia.rules.rulings import GRAVE
from mafia.rules.state import State
from mafia.wording import terms
from mafia.wording.roles import ActionWords

#: The events that show faces: the key of their seats, and whether those leave the game.
_PICTURED = {
    "speech": ("seat", False),
    "defendants": ("seats", False),
    "interrogation": ("seats", False),
    "left": ("seats", True),
    "dawn": ("left", True),
    "exit": ("seat", True),
    "disqualified": ("seat", True),
}


@dataclass(frozen=True)
class Row:
    """A row of a tally."""

    label: SafeString
    voters: SafeString
    count: int
    portrait: str = ""


@dataclass(frozen=True)
class Line:
    text: SafeString
    #: "bad" for an exit or a foul, "good" for the end.
    tone: str = ""
    #: A speech, in Markdown. `text` then names its speaker.
    speech: str = ""
    rows: Sequence[Row] = ()
    faces: Sequence[int] = ()
    #: The code of the line's event.
    code: str = ""
    #: Who is told, unless everybody is; empty for the GM alone.
    audience: Sequence[int] | None = None
    #: The faces of those whom it is about, as HTML.
    portraits: Sequence[str] = ()


@dataclass(frozen=True)
class Narrator:
    """Words seats, choices and events. Each code of event has a method, which takes the event's data."""

    names: Mapping[int, str]
    club_names: bool = False

    @classmethod
    def of(cls, state: State) -> "Narrator":
        """A narrator takes only what is public from the state."""
        return cls({seat: player.name for seat, player in state.players.items()}, state.settings.club_names)

    def lines(self, events: Iterable[Json]) -> list[Line]:
        return [self.line(event) for event in events]

    def line(self, event: Json) -> Line:
        line: Line = getattr(self, f"_{event['code']}")(**event["data"])
        audience = None if event["to"] == "all" else event["to"]
        return replace(line, code=event["code"], audience=audience, portraits=self._portraits(event))

    def _portraits(self, event: Json) -> list[str]:
        if event["code"] not in _PICTURED:
            return []
        key, out = _PICTURED[event["code"]]
        seats = event["data"][key]
        return [self.face(seat, out) for seat in (seats if isinstance(seats, list) else [seats])]

    def face(self, seat: int, out: bool = False) -> SafeString:
        """From the seat's public name alone, so it tells nothing of his card."""
        return pictures.face(self.names.get(seat) or str(seat), "dead" if out else "")

    def who(self, seat: int) -> SafeString:
        if not (name := self.names.get(seat)):
            return say(_("Seat %(number)s"), number=seat)
        return format_html('<span class="who"><b class="no">{}</b> <bdi>{}</bdi></span>', seat, name)

    def all(self, seats: Iterable[int]) -> SafeString:
        return format_html_join(comma(), "{}", ((self.who(seat),) for seat in seats)) or say(_("nobody"))

    def cards(self, roles: Iterable[str]) -> str:
        return listed(self.role(role) + (f" ×{n}" if n > 1 else "") for role, n in Counter(roles).items())

    def role(self, role: str) -> str:
        return terms.role_name(role, self.club_names)

    def action(self, key: str) -> ActionWords:
        return terms.action(key, self.club_names)

    def choice(self, key: str, value: Any) -> SafeString:
        """One key of a submission, as in "Shot: 3 Fox"."""
        return say("%(action)s: %(value)s", action=self.action(key).name, value=self.value(key, value))

    def value(self, key: str, value: Any) -> SafeString:
        if isinstance(value, dict):
            words = terms.ACTIONS[key]
            parts = {part.placeholder: self.value(key, value[name]) for name, part in words.parts.items()}
            return say(str(words.summary), **parts)
        if isinstance(value, str):
            return conditional_escape(self.role(value))
        if isinstance(value, bool):
            return say(_("yes") if value else _("no"))
        return self.all(value) if isinstance(value, list) else self.who(value)

    def finding(self, check: str, found: bool) -> str:
        """The answer to a check."""
        return str(self.action(check).answers[found])

    def _about(self, sentence: str, seat: int, tone: str = "", **parts: object) -> Line:
        return Line(say(sentence, who=self.who(seat), **parts), tone)

    def _roles(self, pairs: Iterable[Sequence[Any]]) -> SafeString:
        return format_html_join(
            comma(), "{} ({})", ((self.who(seat), self.role(role)) for seat, role in pairs)
        )

    def _row(self, label: str, voters: Sequence[int]) -> Row:
        return Row(conditional_escape(label), self.all(voters), len(voters))

    # The deal

    def _roll(self, seat: int, faces: list[int]) -> Line:
        return Line(self.who(seat), faces=faces)

    def _dealt_by_hand(self) -> Line:
        return Line(say(_("The roles were dealt with real cards.")))

    def _dealt(self, seat: int, role: str) -> Line:
        return self._about(_("%(who)s is dealt a card: %(role)s."), seat, role=self.role(role))

    def _met(self, members: list[list[Any]]) -> Line:
        return Line(say(_("The mafia are: %(seats)s."), seats=self._roles(members)))

    # The day

    def _speech(self, seat: int, step: str, text: str) -> Line:
        return Line(self.who(seat), speech=text) if text.strip() else self._about(_("%(who)s passes."), seat)

    def _muted(self, seat: int) -> Line:
        return self._about(_("%(who)s misses this speech for a third foul."), seat)

    def _nominated(self, seat: int, nominee: int) -> Line:
        return self._about(_("%(who)s nominates %(nominee)s."), seat, nominee=self.who(nominee))

    def _best_move(self, seat: int, named: list[int]) -> Line:
        return self._about(_("The best move of %(who)s: %(seats)s."), seat, seats=self.all(named))

    def _tally(
        self, step: str, votes: list[list[Any]], uncast: list[int], to: int | None = None, needed: int = 0
    ) -> Line:
        title = say("%(step)s", step=terms.STEPS[step])
        if needed:
            title = say(_("Accusations. It takes %(needed)s to stand trial."), needed=needed)
        rows = [self._votes(seat, voters, uncast) for seat, voters in votes]
        # A lone defendant has nobody to vote against (B10).
        no_vote = [votes[0][0]] if step == "vote" and len(votes) == 1 else []
        if not to and (abstained := [seat for seat in uncast if seat not in no_vote]):
            rows.append(self._row(_("Abstained"), abstained))
        return Line(title, rows=rows)

    def _votes(self, seat: int, voters: list[int], uncast: list[int]) -> Row:
        """The last nominee's voters include those who cast no vote (S4). Each is named once."""
        cast, rest = ([each for each in voters if (each in uncast) == silent] for silent in (False, True))
        row = replace(self._row(self.who(seat), voters), portrait=self.face(seat))
        if not rest:
            return row
        counted = say(_("not cast, and so counted here: %(seats)s"), seats=self.all(rest))
        named = format_html("{}{}{}", self.all(cast), semicolon(), counted) if cast else counted
        return replace(row, voters=named)

    def _tie(self, seats: list[int], ballot: bool) -> Line:
        text = (
            _("Tied again: %(seats)s.")
            if ballot
            else _("A tie: %(seats)s. They speak, and are voted on again.")
        )
        return Line(say(text, seats=self.all(seats)))

    def _ballot(self, seats: list[int], yes: list[int], no: list[int]) -> Line:
        rows = [self._row(_("For"), yes), self._row(_("Against, or silent"), no)]
        return Line(say(_("The vote on removing %(seats)s"), seats=self.all(seats)), rows=rows)

    def _left(self, seats: list[int], how: str) -> Line:
        texts = {
            "lone": _("The only nominee leaves without a vote: %(seats)s."),
            "link": _("Also leaves: %(seats)s."),
        }
        return Line(say(texts.get(how, _("Voted out: %(seats)s.")), seats=self.all(seats)), "bad")

    def _nobody_left(self, why: str) -> Line:
        texts = {
            "cancelled": _("Today's vote is cancelled by a disqualification."),
            "first_day": _("There is no vote on the first day."),
            "no_nominee": _("Nobody is nominated, so there is no vote."),
            "lone_on_first_day": _("A lone nominee stays on the first day."),
            "ballot_only": _("On the first day nobody leaves by an outright vote."),
            "all_tied": _("Every living seat is tied, so all stay."),
            "ballot": _("No more than half said yes, so all stay."),
            "no_defendant": _("There is no defendant, so nobody leaves."),
            "too_few": _("Nobody got enough votes to leave."),
            "tie": _("The vote is tied, so nobody leaves."),
            "special_tie": _("The special vote is tied, so both suspects stay."),
        }
        return Line(say(texts[why]))

    def _defendants(self, seats: list[int]) -> Line:
        return Line(say(_("To defend themselves: %(seats)s."), seats=self.all(seats)))

    def _interrogation(self, seats: list[int]) -> Line:
        return Line(say(_("The bazpors summons two suspects: %(seats)s."), seats=self.all(seats)))

    def _choice(self, seat: int, proceed: bool | None, out: bool) -> Line:
        said = {
            True: _("The bazpors, %(who)s, says to go on."),
            False: _("The bazpors, %(who)s, cancels."),
            None: _("The bazpors, %(who)s, says nothing, so it goes on."),
        }
        return self._about(_("The bazpors, %(who)s, is out, so it goes on.") if out else said[proceed], seat)

    def _special_vote(self, seats: list[int]) -> Line:
        return Line(say(_("There will be a special vote between %(seats)s."), seats=self.all(seats)))

    def _no_special_vote(self, why: str) -> Line:
        called_off = _("A suspect is out, so the interrogation ends.")
        return Line(
            say(called_off if why == "suspect_out" else _("The interrogation ends with no special vote."))
        )

    # The night

    def _shots(self, aims: list[list[Any]], victim: int | None) -> Line:
        hit = self._about(_("The shots kill %(who)s."), victim).text if victim else say(_("The shots miss."))
        rows = [Row(self.who(seat), self.all([aim] if aim else []), 0) for seat, aim in aims]
        return Line(hit, rows=rows)

    def _answer(self, seat: int, check: str, target: int, found: bool) -> Line:
        text = say(
            "%(check)s — %(answer)s.", check=self.choice(check, target), answer=self.finding(check, found)
        )
        return Line(text)

    def _action(self, seat: int, key: str, value: Any, result: str, left: int | None) -> Line:
        uses = "" if left is None else _("Uses left: %(number)s.") % {"number": left}
        rest = " ".join(filter(None, [str(terms.ACTIONS[key].results[result]), uses]))
        return self._about("%(who)s · %(choice)s. %(rest)s", seat, choice=self.choice(key, value), rest=rest)

    def _decided(self, seat: int, key: str, value: Any) -> Line:
        return self._about(
            _("%(who)s chose for the mafia. %(choice)s."), seat, choice=self.choice(key, value)
        )

    def _given_back(self, seat: int) -> Line:
        return self._about(_("A suspect is out, so %(who)s has the interrogation back."), seat)

    def _turned(self, seat: int) -> Line:
        text = _("%(who)s has been turned by a trade: now plain mafia, who meets the others next night.")
        return self._about(text, seat, "bad")

    def _dawn(self, left: list[int]) -> Line:
        if not left:
            return Line(say(_("Morning comes. Nobody has left in the night.")))
        return Line(say(_("Morning comes. Left in the night: %(seats)s."), seats=self.all(left)), "bad")

    # At any time

    def _exit(self, seat: int, cause: str, role: str) -> Line:
        text = _("%(who)s (%(role)s) is out: %(cause)s.")
        return self._about(text, seat, "bad", role=self.role(role), cause=terms.CAUSES[cause])

    def _shown(self, seat: int, team: str, role: str | None) -> Line:
        if role:
            return self._about(_("The card of %(who)s is shown: %(role)s."), seat, role=self.role(role))
        return self._about(_("The team of %(who)s is shown: %(team)s."), seat, team=terms.TEAMS[team])

    def _foul(self, seat: int, offence: str, count: int) -> Line:
        grave = _("A grave offence by %(who)s: %(offence)s.")
        text = grave if offence in GRAVE else _("Foul %(count)s for %(who)s: %(offence)s.")
        return self._about(text, seat, "bad", count=count, offence=terms.OFFENCES[offence])

    def _pardoned(self, seat: int, count: int) -> Line:
        return self._about(_("One foul is taken off %(who)s."), seat)

    def _cut_short(self, seat: int) -> Line:
        return self._about(_("The foul ends the last word of %(who)s."), seat)

    def _disqualified(self, seat: int, cancels_vote: bool) -> Line:
        cancels = _("%(who)s is disqualified, which cancels the coming vote.")
        return self._about(cancels if cancels_vote else _("%(who)s is disqualified."), seat, "bad")

    def _void(self, seat: int, key: str, why: str) -> Line:
        return self._about(_("A vote of %(who)s is void."), seat)

    def _rejected(self, seat: int, key: str, why: str) -> Line:
        text = _("Skipped as illegal, from %(who)s: %(action)s.")
        # The key is the sender's own, so it need not be an action at all.
        return self._about(text, seat, action=self.action(key).name if key in terms.ACTIONS else key)

    def _over(self, winner: str, why: str, roles: list[list[Any]]) -> Line:
        said = {"winner": terms.WINNERS[winner], "why": terms.ENDINGS[why], "roles": self._roles(roles)}
        return Line(say(_("%(winner)s. %(why)s The roles: %(roles)s."), **said), "good")
