import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from gm.archive import schema
from gm.archive.verify.checking import verify
from gm.archive.verify.findings import Checked, Findings
from gm.contract.rules import Refused
from gm.wording import verifying as words
from gm.wording.archive import printable

DOES_NOT_FOLLOW, UNREADABLE, PARTLY_CHECKED = 1, 2, 3


class Command(BaseCommand):
    help = "Check the commitment, every roll and every result of an exported game. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="EXPORT.json")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        try:
            findings = verify(path.read_bytes())
        except OSError as error:
            raise _unreadable(f"Cannot read {path}: {error.strerror}.") from None
        except Refused as refused:
            raise _unreadable(f"{path}: {words.word_unreadable(refused.problems[0])}") from None
        for line in _account(findings):
            # Escaped, so that no text in the file can forge a line or command the terminal.
            self.stdout.write(printable(line) + "\n")
        if not findings.proved:
            sys.exit(DOES_NOT_FOLLOW if findings.fault else PARTLY_CHECKED)


def _unreadable(message: str) -> CommandError:
    return CommandError(printable(f"{message} Nothing was checked."), returncode=UNREADABLE)


def _account(findings: Findings) -> Iterator[str]:
    if game := findings.game:
        yield f"Game: {game.title} ({game.status})"
        yield f"Commitment: {game.commitment}"
        yield f"Secret: {game.secret}"
        for checked in findings.turns:
            yield from ("", *_turn(game, checked))
        yield ""
    yield from (f"Note: {each}" for each in words.word_cautions(findings))
    if not findings.fault:
        yield "Note: A file is not signed. Compare its commitment, salts and orders with your own copies."
    mark = "FAILED" if findings.fault else "OK" if findings.proved else "PARTLY CHECKED"
    yield f"{mark}: {words.word_verdict(findings)}"


def _turn(game: schema.Game, checked: Checked) -> Iterator[str]:
    turn = checked.turn
    if turn.draft is None:
        result = "no result yet"
    elif checked.replayed:
        result = "the result follows"
    else:
        result = f"the result DIFFERS from today's; it is of version {turn.draft.rules_version} of the rules"
    yield f"{words.word_turn(turn.number)} ({turn.status}): {result}"
    if checked.differs:
        yield f"  {words.word_difference(checked.differs)}"
    yield from (f"  Salt of {words.word_salt(game, salt)}: {salt.value}" for salt in checked.salts)
    for entry in words.entries(game, checked):
        yield f"  {entry.text}"
        if entry.change:
            yield from (f"    {line}" for line in words.word_edits(entry.change))
