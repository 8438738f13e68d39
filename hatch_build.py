"""Compiles the translations at install time, so that nobody needs gettext, and cuts the fonts down."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import fontpkg
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib import instancer
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

#: Each file's family and weight.
FONTS = {"serif": ("PT Serif", 400), "serif-bold": ("PT Serif", 700), "hand": ("Caveat", 500)}
#: Latin, Cyrillic and punctuation. The whole fonts weigh more than a first page may.
LETTERS = "20-7e,a0-ff,400-45f,490-491,2010-2026,2116,2212"
#: The copyright and the licence. The licence forbids a cut font to keep its name.
NAMES_KEPT = [0, 13, 14]


class Assets(BuildHookInterface):  # type: ignore[type-arg]  # Its type arguments vary by version.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # On a memory stick, macOS puts a hidden file of the same ending beside each one.
        for source in Path(self.root).glob("locale/*/LC_MESSAGES/[!.]*.po"):
            with source.open("rb") as po, source.with_suffix(".mo").open("wb") as mo:
                write_mo(mo, read_po(po))
        cut_fonts(Path(self.root, "gm/static/gm/fonts"))
        # An editable install reads both from the checkout.
        if version != "editable":
            build_data["force_include"].update({"templates": "gm/templates", "locale": "gm/locale"})


def cut_fonts(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, (family, weight) in FONTS.items():
        font = TTFont(fontpkg.path(family, weight))
        cutter = subset.Subsetter(
            subset.Options(name_IDs=NAMES_KEPT, layout_features=["kern"], hinting=False)
        )
        cutter.populate(unicodes=subset.parse_unicodes(LETTERS))
        cutter.subset(font)
        if "fvar" in font:
            font = instancer.instantiateVariableFont(font, {"wght": weight})
        font.flavor = "woff"
        font.save(folder / f"{name}.woff")
        licence = files(f"fontpkg_{family.lower().replace(' ', '_')}").joinpath("LICENSE")
        (folder / f"{name}.txt").write_bytes(licence.read_bytes())
