"""The entries of a game's log, in the reader's language."""

from gm.models import Act
from gm.wording import table, turns


def word_act(act: Act) -> str:
    """Plain text. The page shows the author beside it."""
    return turns.word(act) or table.word(act) or act.code
