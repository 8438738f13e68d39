"""Messages at the limit of length that are slow to read, against a large faction with a thick dossier."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from factions.rules import naming
from factions.rules.classes import DEFAULT_TABLE
from factions.text.names import Names
from factions.text.writing import write_orders
from gm.contract.limits import MAX_MESSAGE
from tests.support.factions.messages import corpus, names_at

PEOPLE, LEADS = 300, 2000


def crowded() -> Names:
    rng, pool = Random(1), naming.codes("ru")
    codes = [pool.spell(number) for number in rng.sample(range(pool.size), PEOPLE + LEADS)]
    position = corpus("tuned")["positions"]["ru_zavod"]
    people = position["characters"] | dict(zip(codes[:PEOPLE], cycle(DEFAULT_TABLE)))
    knows = position["knows"] | {"victims": codes[PEOPLE::2], "suspects": codes[PEOPLE + 1 :: 2]}
    names: Names = names_at(position | {"characters": people, "knows": knows}, {"Док": "д", "Чиж": "ч"})
    return names


def messages() -> Iterator[tuple[str, str]]:
    rng, names = Random(1), crowded()
    codes = [member.code for member in names.view.roster]
    words = ("".join(rng.choices("бвгклмнпрстаеиоу", k=7)) for _word in range(MAX_MESSAGE // 8))
    texts = {
        "the written form": write_orders(
            [{"do": "guard", "by": [each], "target": "Док"} for each in codes], "ru", names
        ),
        "real messages": "\n".join(case["text"] for case in corpus("tuned")["cases"]),
        "unknown words": " ".join(words),
        "parts of codes": " ".join(rng.choice(code.split()) for code in codes * 6),
        "one group": ", ".join(codes) + " грабят. ",
    }
    repeated = (
        "д ",
        "д,",
        "д\n",
        "д верб ",
        "д огр,ч охр д.",
        "все ",
        "2 боец ",
        "если ",
        "не д ",
        "нет,",
        "«",
        "(",
        "[s]",
        "1 ",
        "\n",
        "?",
        "д?",
        "А б ",
        "все огр\n",
    )
    for name, text in (texts | {repr(each): each for each in repeated}).items():
        yield name, (text * MAX_MESSAGE)[:MAX_MESSAGE] if len(text) < 50 else (text * 3)[:MAX_MESSAGE]
