"""`make test` has to fit CI's ten minutes, so it samples where tests repeat. `make test-wide` does not."""

import os

WIDE = bool(os.environ.get("WIDE") or os.environ.get("SCREENSHOTS"))


def sample(usual, *more):
    """The usual cases, and in a wide run the others too."""
    return [*usual, *(more if WIDE else ())]
