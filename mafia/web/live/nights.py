"""The screens for when eyes are shut. The first holds no secret, since some eyes are still open."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from gm.wording.text import say
from mafia.rules.bazpors import night as bazpors_night
from mafia.rules.bazpors.roles import ACTIONS, MAFIA_ACTIONS, OWNERS
from mafia.rules.options import One, Option, Parts, Several
from mafia.rules.play import Play, Sent
from mafia.rules.roles import SPORT, Role
from mafia.rules.sport import night as sport_night
from mafia.rules.state import State
from mafia.rules.steps import step_of
from mafia.rules.view import offered, view_from
from mafia.web.live.prompts import PickOne, PickParts, PickSeveral, Prompt
from mafia.web.live.screens import Alternative, Screen, sole_alternative
from mafia.wording import terms
from mafia.wording.events import Narrator

#: The seconds that the mafia have to agree (S2).
MINUTE = 60


def introduction(state: State, with_cards: bool) -> list[Screen]:
    cards = [Screen(f"card{seat}", card=seat) for seat in sorted(state.players) if with_cards]
    text = _("The mafia wake up and meet. You have one minute.")
    screens = [Screen("mafia", _("The mafia"), text, [_awake(state, state.mafia)], seconds=MINUTE)]
    asleep = _("The mafia fall asleep.")
    if state.variant == SPORT:
        role = Narrator.of(state).role("sheriff")
        text = _("The %(role)s wakes up and shows himself to me.") % {"role": role}
        screens.append(Screen("sheriff", capfirst(role), f"{asleep} {text}", [_holder(state, "sheriff")]))
        asleep = _falls_asleep(state, "sheriff")
    return [*cards, _dusk(), *screens, _dawn(asleep)]


def night(state: State, sent: Sent) -> list[Screen]:
    screens, asleep = [_dusk()], ""
    for screen, then in _sport(state, sent) if state.variant == SPORT else _bazpors(state, sent):
        screens.append(replace(screen, say=f"{asleep} {screen.say}".strip()))
        asleep = then
    return [*screens, _outcome(state, sent, _dawn(asleep))]


def secret_choice(state: State, sent: Sent) -> list[Screen]:
    """The bazpors's secret choice (B9)."""
    screen, asleep = _role(state, sent, "bazpors", "proceed")
    dusk = replace(_dusk(), say=_("The town takes its midday nap. Everybody, close your eyes."))
    return [dusk, screen, _dawn(asleep)]


def _dusk() -> Screen:
    return Screen("dusk", _("Eyes shut"), _("Night falls. Everybody, close your eyes."))


def _dawn(asleep: str) -> Screen:
    return Screen("dawn", _("Eyes open"), asleep, next_label=_("Wake the town"))


def _outcome(state: State, sent: Sent, dawn: Screen) -> Screen:
    """Adds the night's result, since a turned player must be told before the others wake (B3)."""
    play, narrator = Play(state), Narrator.of(state)
    step_of(state).run(play, sent, False)
    text = _("Before the town wakes, quietly let %(who)s know that he is mafia now.")
    turned = [event["data"]["seat"] for event in play.events if event["code"] == "turned"]
    shown = [event for event in play.events if event["code"] in ("shots", "action", "given_back")]
    return replace(
        dawn, hints=[_stressed(text, narrator.who(each)) for each in turned], lines=narrator.lines(shown)
    )


def _sport(state: State, sent: Sent) -> Iterator[tuple[Screen, str]]:
    """Each screen, and what to say when it is over."""
    who, label = Narrator.of(state).who, _("Tap the seat that all of them hit. For a miss, just go on.")
    alternatives = {"all": Alternative(PickOne("shot", state.mafia, state.living, label), _("All at once"))}
    for seat in state.mafia:
        label = say(_("The shot of %(who)s"), who=who(seat))
        alternatives[str(seat)] = Alternative(PickOne("shot", [seat], state.living, label), who(seat))
    text = _("The mafia go hunting. I call the seats one by one.")
    yield Screen("mafia", _("The mafia"), text, alternatives=alternatives), _("The mafia fall asleep.")
    for check in sport_night.CHECKS:
        yield _role(state, sent, check, check)


def _bazpors(state: State, sent: Sent) -> Iterator[tuple[Screen, str]]:
    dealt = {player.dealt for player in state.players.values()}
    for key in ACTIONS:
        if key == MAFIA_ACTIONS[0]:
            yield _mafias_action(state), _("The mafia fall asleep.")
        elif key not in MAFIA_ACTIONS and OWNERS[key] in dealt:
            yield _role(state, sent, OWNERS[key], key)


def _mafias_action(state: State) -> Screen:
    decider = bazpors_night.decider(state)
    options = offered(state, decider)
    alternatives = {
        key: Alternative(_prompt(key, decider, options[key]), str(terms.ACTIONS[key].name))
        for key in MAFIA_ACTIONS
        if key in options
    }
    decides = say(_("%(who)s decides."), who=Narrator.of(state).who(decider))
    hints = [_awake(state, state.mafia) + say(" ") + decides, " · ".join(_uses(state, decider))]
    return Screen(
        "mafia",
        _("The mafia"),
        _("The mafia wake up and choose what to do."),
        hints,
        alternatives=alternatives,
    )


def _role(state: State, sent: Sent, role: Role, key: str) -> tuple[Screen, str]:
    """A role's screen and its closing words. A role is called even if its holder cannot act."""
    seat, narrator = _seat_of(state, role), Narrator.of(state)
    text = terms.ACTIONS[key].call % {"role": narrator.role(role)}
    screen = Screen(role, capfirst(narrator.role(role)), text, [_holder(state, role)])
    if option := offered(state, seat).get(key):
        ability = ACTIONS[key].ability if key in ACTIONS else None
        uses = [word_uses(ability.name, state.uses_left(ability.name))] if ability else []
        alternatives = sole_alternative(_prompt(key, seat, option))
        screen = replace(
            screen,
            hints=[*screen.hints, *uses],
            alternatives=alternatives,
            answer=_answer(state, sent, key, seat),
        )
    elif seat in state.living:
        spent = _("%(who)s has no uses left. Pretend: say the same words, and wait as long as ever.")
        screen = replace(screen, hints=[_stressed(spent, narrator.who(seat))])
    return screen, _falls_asleep(state, role)


def _prompt(key: str, seat: int, option: Option) -> Prompt:
    words = terms.ACTIONS[key]
    if isinstance(option, Several):
        return PickSeveral(key, seat, option, str(words.keypad))
    if isinstance(option, Parts):
        return PickParts(key, seat, option, {name: str(part.keypad) for name, part in words.parts.items()})
    assert isinstance(option, One)
    return PickOne(key, [seat], option.of, str(words.keypad))


def _answer(state: State, sent: Sent, key: str, seat: int) -> tuple[str, bool] | None:
    if not (state.night and (target := sent.get(seat, {}).get(key))):
        return None
    found = (
        sport_night.finds(state, key, target)
        if state.variant == SPORT
        else bazpors_night.finding(state, sent, seat, key)
    )
    return None if found is None else (Narrator.of(state).finding(key, found), found)


def _uses(state: State, seat: int) -> list[str]:
    return [word_uses(*each) for each in view_from(state, seat).uses_left.items()]


def word_uses(ability: str, left: int) -> str:
    return _("%(ability)s: %(number)s left") % {"ability": terms.ability_name(ability), "number": left}


def _seat_of(state: State, role: Role) -> int:
    seat = state.seat_of(role)
    assert seat, "A role that was not dealt is not called."
    return seat


def _holder(state: State, role: Role) -> str:
    if (seat := _seat_of(state, role)) in state.living:
        return _awake(state, [seat])
    out = _("%(who)s is out. Pretend: say the same words, and wait as long as ever.")
    return _stressed(out, Narrator.of(state).who(seat))


def _stressed(sentence: str, who: str) -> str:
    return format_html("<strong>{}</strong>", say(sentence, who=who))


def _awake(state: State, seats: list[int]) -> str:
    return say(_("Awake: %(seats)s."), seats=Narrator.of(state).all(seats))


def _falls_asleep(state: State, role: str) -> str:
    return _("The %(role)s falls asleep.") % {"role": Narrator.of(state).role(role)}
