"""Files of rule cases. A case opens with a `# ===` title, and is a scenario and then an `[expect]` table."""

import re

import pytest

from gm.files.reading import read_text


def cases(folder):
    for path in sorted(folder.glob("*.cases")):
        _, *parts = re.split(r"(?m)^# === (.*)$", read_text(path))
        for title, text in zip(parts[::2], parts[1::2], strict=True):
            yield pytest.param(text, id=f"{path.stem}: {title}")
