"""The findings of a record's check, for the terminal and the page alike. Plain text."""

import json
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from dice import compact
from gm.archive import schema
from gm.archive.errors import spell
from gm.archive.verify.comparing import ABSENT, Difference, edits
from gm.archive.verify.findings import Change, Checked, Findings, Salt
from gm.contract.rules import Json, Problem
from gm.registry import KINDS
from gm.wording.archive import word_fault
from gm.wording.signs import arrow, left_to_right, listed, semicolon

#: Characters of a value that is quoted from the file as the cause of a fault.
MAX_QUOTED = 400


@dataclass(frozen=True)
class Entry:
    """Something that was done to a turn."""

    text: str
    #: A page shows its orders in the game's own words, and the terminal has `word_edits`.
    change: Change | None = None


def word_turn(number: int) -> str:
    return _("Turn %(number)s") % {"number": number} if number else _("Set-up")


def word_verdict(findings: Findings) -> str:
    if findings.fault:
        return word_difference(findings.fault)
    if differing := findings.differing:
        text = _(
            "The commitment and the rolls are right, but today's rules give other results for these turns: "
            "%(older)s. The record gives them an older version of the rules, so either the rules have "
            "changed or the record has. The first difference: %(first)s"
        )
        return text % {"older": _spans(list(differing)), "first": word_difference(differing[min(differing)])}
    text = _(
        "The secret fits the commitment, and every roll and every result follows from the recorded "
        "inputs. Rolls derived: %(rolls)s. Turns replayed, with the set-up: %(turns)s."
    )
    return text % {
        "turns": sum(each.replayed for each in findings.turns),
        "rolls": sum(not each.roll.ruled for turn in findings.turns for each in turn.rolls),
    }


def word_cautions(findings: Findings) -> Iterator[str]:
    """What a reader of the verdict alone would miss."""
    if findings.fault or not (game := findings.game):
        return
    if game.status not in ("ended", "finalised"):
        yield _("The game is not over in this record, and may have gone on since.")
    # A phase that rolls no die has no chance in it at all.
    phased = game.kind in KINDS and KINDS[game.kind].phased
    if unsalted := [
        each.turn.number for each in findings.turns if each.unsalted and (each.rolls or not phased)
    ]:
        text = _("No player's salt went into these turns, so their dice rest on the site alone: %(turns)s.")
        yield text % {"turns": _spans(unsalted)}
    if findings.later_settings:
        text = _("The game's settings are not those of its last result: %(changes)s.")
        yield text % {"changes": _settings(game, findings.later_settings)}


def word_unreadable(problem: Problem) -> str:
    texts = {
        "players_view": _(
            "This is one player's export, which holds only what he knows. "
            "Once the game is finalised, download its record from the page “Fair dice”."
        ),
        "newer": _("This file was made by a newer release of Death Note GM. Update it to check the file."),
    }
    return texts.get(problem.code) or word_fault(problem)


def word_salt(game: schema.Game, salt: Salt) -> str:
    """Whose it is."""
    texts = {
        "gm": _("%(seat)s (made by the site, for orders that the GM entered)"),
        None: _("%(seat)s (of a player who left; his submission is gone)"),
    }
    return texts.get(salt.source, "%(seat)s") % {"seat": _seat(game, salt.seat)}


def entries(game: schema.Game, checked: Checked) -> Iterator[Entry]:
    turn = checked.turn
    if checked.settings:
        text = _("The settings were changed: %(changes)s.")
        yield Entry(text % {"changes": _settings(game, checked.settings)})
    yield from (Entry(text) for act in game.acts_in.get(turn.number, ()) if (text := _act(act)))
    yield from (Entry(_change(game, each), each) for each in checked.changes)
    void = turn.draft.void if turn.draft else {}
    yield from (Entry(_ruling(game, each, str(place) in void)) for place, each in enumerate(turn.rulings))
    for each in checked.rolls:
        if each.roll.ruled:
            text = _("The GM set the roll %(key)s to %(set)s. The dice gave %(derived)s.")
            if not each.roll.faces:
                text = _("A ruling took the place of the roll %(key)s. The dice gave %(derived)s.")
            faces = {"set": _faces(each.roll.faces), "derived": _faces(each.faces)}
            yield Entry(text % {"key": left_to_right(compact(each.roll.key)), **faces})


def word_edits(change: Change) -> Iterator[str]:
    return map(_edit, edits(change.was or {}, change.sent.content))


def _act(act: schema.Act) -> str:
    texts = {
        "reopened": _("%(author)s reopened the turn, when its dice were already fixed."),
        "taken_back": _("%(author)s took the turn back after it was published."),
        "imported": _("%(author)s imported the game from a file, which held its secret."),
        "exported": _("%(author)s exported the game, with its secret, before it was finalised."),
    }
    return texts.get(act.code, "") % {"author": act.author or _("The site")}


def _change(game: schema.Game, change: Change) -> str:
    sent = change.sent
    npc = game.seat_numbered[sent.seat].npc
    texts = {
        "gm": _("%(seat)s, revision %(revision)s: entered by the GM."),
        "bot": _("%(seat)s, revision %(revision)s: given by a bot."),
        "dropped": _("%(seat)s, revision %(revision)s: the GM dropped the orders of a player who left."),
        "player": _("%(seat)s, revision %(revision)s: sent by its player."),
    }
    fitted = _("%(seat)s, revision %(revision)s: fitted by the site to a corrected turn.")
    text = texts.get("gm" if npc and sent.source == "player" else sent.source, fitted)
    text %= {"seat": _seat(game, sent.seat), "revision": sent.revision}
    return " ".join([text, _("The turn had already closed once.")]) if change.late else text


def _ruling(game: schema.Game, ruling: schema.Ruling, void: bool) -> str:
    text = _("Ruling by %(author)s: %(ruling)s Reason: %(reason)s")
    if void:
        text = _("Ruling by %(author)s, without effect: %(ruling)s Reason: %(reason)s")
    worded = _content(game, ruling.content)
    return text % {"author": ruling.author or _("The site"), "ruling": worded, "reason": ruling.reason}


def _content(game: schema.Game, content: Json) -> str:
    try:
        text = KINDS[game.kind].wording.ruling(content)
    except (KeyError, ValueError):
        # Today's rules have not read it: it is of older ones, or its turn has no result yet.
        return compact(content)
    if content["do"] != "end" or not content["winners"]:
        return text
    winners = listed(_seat(game, seat) for seat in content["winners"])
    return " ".join([text, _("Victory: %(title)s") % {"title": winners}]) + "."


def word_difference(problem: Problem) -> str:
    if problem.code == "mismatch" and problem.path == ("secret",):
        return _("The secret does not fit the commitment.")
    causes = {
        "roll": _("the roll %(key)s is recorded as %(recorded)s, but the dice give %(derived)s"),
        "set_roll": _("the roll %(key)s is recorded as %(recorded)s, but its ruling sets %(derived)s"),
        "no_ruling": _(
            "the roll %(key)s is recorded as set to %(recorded)s, but no ruling sets it, "
            "and the dice give %(derived)s"
        ),
        "result": _("the record has %(recorded)s, but the replay gives %(derived)s"),
        "salt": _("the dice used the salt %(recorded)s, but the submission has %(derived)s"),
        "bots_salt": _("the salt %(recorded)s is a bot's or an NPC's, and those add none"),
        "revision": _("revision %(recorded)s ran, but the last one sent is %(derived)s"),
        "lost_revision": _("revision %(revision)s of seat %(seat)s is missing"),
        "ruling": _("the ruling that ran has %(recorded)s, but the signed one has %(derived)s"),
        "version": _("the version of the rules goes back from %(derived)s to %(recorded)s"),
        "illegal": _("the rules forbid the set-up of seat %(seat)s: %(why)s"),
        "unreadable_ruling": _("the rules cannot read a ruling"),
    }
    if problem.code not in causes:
        return word_fault(problem)
    path = problem.path
    cause = causes[problem.code] % {name: _quoted(value) for name, value in problem.data.items()}
    turn = word_turn(int(path[1])) if path[0] == "turns" else _("The seats")
    text = _("%(turn)s, at %(place)s: %(cause)s.")
    return text % {"turn": turn, "place": spell(path), "cause": cause}


def _quoted(value: object) -> str:
    text = _("nothing") if value is ABSENT else compact(value)
    if not unicodedata.is_normalized("NFC", text):
        # Escaped, since it may look just like the value that it differs from.
        text = json.dumps(value)
    return text if len(text) <= MAX_QUOTED else f"{text[:MAX_QUOTED]}…"


def _settings(game: schema.Game, changed: list[Difference]) -> str:
    """Under the labels of the game's own form, where it has one for the whole setting."""
    labels = {name: each.label for name, each in KINDS[game.kind].pages.settings_form.base_fields.items()}
    words = {"null": _("nothing"), "true": _("yes"), "false": _("no")}
    texts = []
    for edit in changed:
        old, new = (words.get(text, text) for text in (_quoted(edit.old), _quoted(edit.new)))
        texts.append(f"{labels.get(spell(edit.place)) or spell(edit.place)}: {arrow(old, new)}")
    return semicolon().join(texts)


def _edit(edit: Difference) -> str:
    place = spell(edit.place)
    if edit.old is ABSENT:
        return f"{place} + {compact(edit.new)}"
    if edit.new is ABSENT:
        return f"{place} - {compact(edit.old)}"
    return f"{place} {compact(edit.old)} -> {compact(edit.new)}"


def _seat(game: schema.Game, number: int) -> str:
    seat = game.seat_numbered.get(number)
    return (seat and seat.title) or _("Seat %(number)s") % {"number": number}


def _faces(faces: Sequence[int]) -> str:
    return left_to_right(", ".join(map(str, faces)))


def _spans(numbers: Sequence[int]) -> str:
    """Turns in runs, as in "Set-up – Turn 3, Turn 7"."""
    known = set(numbers)
    firsts = [each for each in numbers if each - 1 not in known]
    lasts = [each for each in numbers if each + 1 not in known]
    spans = (sorted({*ends}) for ends in zip(firsts, lasts, strict=True))
    return listed(" – ".join(map(word_turn, ends)) for ends in spans)
