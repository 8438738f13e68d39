"""Why a file cannot be used, in the reader's language."""

from django.utils import translation
from django.utils.text import capfirst

from gm.files.reading import BadFile


def word_bad_file(fault: BadFile, **parts: object) -> str:
    """`parts` take the place of the fault's own."""
    return f"{capfirst(translation.gettext(fault.cause) % (fault.parts | parts))}."
