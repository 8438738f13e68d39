"""Orders as text that reads back as the same orders: one a line, with every code in quotes."""

from collections.abc import Iterator, Mapping, Sequence

from factions.advice.plans import held_by_rivals, is_rescue
from factions.text import vocabulary
from factions.text.index import Role
from factions.text.lexing import quote
from factions.text.names import Names
from gm.contract.rules import Json

#: What a known code must be, by the kind of order, for the reader to take it as it stands.
_USUAL: Mapping[str, set[Role]] = {
    "attack": {"suspect", "victim"},
    "rescue": {"member", "victim"},
    "guard": {"member", "suspect", "captive"},
    "execute": {"captive", "suspect"},
    "neutralise": {"sponsor"},
    "inquest": {"victim", "suspect", "sponsor"},
    "find_name": {"suspect", "captive", "victim"},
    "find_faction": {"suspect", "captive", "victim"},
    "write": {"name"},
    "find_enemy_sponsors": {"faction"},
    "pass": {"member", "faction"},
    "give": {"faction"},
    "release": {"captive", "suspect"},
    "hand_over": {"captive", "suspect", "faction"},
}


def write_orders(orders: Sequence[Json], language: str, names: Names) -> str:
    """A code that is not among `names` gets "=" before it, or the reader would take it for a known one."""
    words = vocabulary.written(language)
    return "\n".join(f"{number}. {_line(order, words, names)}" for number, order in enumerate(orders, 1))


def class_word(class_: str, words: Mapping[str, str]) -> str:
    """A class that the GM named is quoted, since its name may be any word."""
    return words[class_] if class_ in vocabulary.table("class") else quote(class_, words["quotes"])


def _line(order: Json, words: Mapping[str, str], names: Names) -> str:
    do, marks = order["do"], words["quotes"]
    group = ", ".join(quote(code, marks) for code in order.get("by", ()))
    mode, rescue = order.get("mode", "kill"), is_rescue(order, held_by_rivals(names.view))
    action = words["rescue" if rescue else mode if do == "attack" else do]
    if isinstance(notebook := order.get("notebook"), str):
        action += " " + quote(notebook, marks)
    if do == "give":
        action += f" {order['coins']} {words['coins']}"
    subject = " ".join(_subject(order, words, names, _USUAL.get("rescue" if rescue else do, set())))
    marked = (key for key in ("notebook", "despite_losses", "standing") if order.get(key) is True)
    notes = ", ".join(words[key] for key in (*([mode] if rescue and mode != "kill" else ()), *marked))
    return (
        (f"{group} — " if group else "") + action + (subject and f": {subject}") + (notes and f" ({notes})")
    )


def _subject(order: Json, words: Mapping[str, str], names: Names, roles: set[Role]) -> Iterator[str]:
    if "class" in order:
        yield class_word(order["class"], words)
    if order.get("captives"):
        yield words["captives"]
    for key in filter(order.get, ("target", "name", "faction", "to", "to_faction")):
        if key == "to_faction":
            yield words[key]
        named = names.exactly(text := order[key])
        usual = named and named.text == text and set() < named.roles <= roles
        yield ("" if usual else "=") + quote(text, words["quotes"])
