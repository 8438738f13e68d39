"""Which order a set of cues stands for. `@` marks one that a mention gives, such as a sponsor's code."""

from functools import lru_cache
from typing import NamedTuple

from factions.text.index import Role

#: These say nothing by themselves, and go with any order.
_EMPTY = {"take", "grab", "put", "use", "enemy", "case", "coins", "let"}
NOUNS = {"case", "coins", "sponsor", "enemy", "notebook", "hidden", "captives", "name", "faction", "news"}
_BOOK = "notebook|@notebook|@it"
_FORCE = "kill attack capture alive spare rescue"
_LOOKING = "seek gather news"


class Sense(NamedTuple):
    do: str
    #: Cues that must all be there, each as alternatives; and the others that may be.
    needs: str
    allows: str = ""
    #: Whether no verb says it, so that an unknown word may be a verb that says something else.
    implied: bool = False


#: The first that fits is taken.
SENSES = (
    Sense("defence", "defence", f"{_FORCE} guard captives"),
    Sense("receiver", "receiver", "notebook pass"),
    Sense("hand_over", "pass captives|@captive", "captives faction"),
    Sense("release", "release", "captives pass"),
    Sense("release", "rescue @captive"),
    Sense("give", "pass|pay coins", "faction"),
    Sense("inquest", "inquest", f"{_LOOKING} kill attack rob neutralise capture sponsor notebook"),
    Sense("inquest", "seek kill|rob|neutralise|capture|attack @victim|@member", "sponsor kill rob notebook"),
    Sense("inquest", "case @victim|@member", f"{_LOOKING} kill rob"),
    Sense("write", "write", "kill attack seek retrieve notebook name"),
    Sense("write", "@name notebook|kill|attack", "kill attack notebook name"),
    Sense("execute", "execute", "kill attack captives"),
    Sense("execute", "kill|attack|destroy|discard @captive", "kill attack captives"),
    Sense("neutralise", "neutralise", "kill attack destroy guard sponsor faction"),
    Sense("neutralise", "kill|attack|destroy sponsor|@sponsor", "kill attack destroy sponsor faction"),
    Sense("neutralise", "woo @sponsor", "sponsor"),
    Sense("attack", "take|grab|capture captives @suspect", _FORCE),
    Sense("execute", "kill|attack|discard captives", "kill attack"),
    Sense("hide", "attack hide notebook|@notebook"),
    Sense("attack", "kill|attack|capture|alive|rescue", f"{_FORCE} seek destroy retrieve"),
    Sense("attack", "grab|destroy @suspect", "spare"),
    # To watch a suspect is not to guard him.
    Sense("", "watch @suspect|@victim|@faction"),
    Sense("guard", "guard|watch", "guard watch captives notebook idle"),
    Sense("rob", "rob", "attack notebook retrieve"),
    Sense(
        "find_enemy_sponsors",
        "sponsor @faction|enemy|@it seek|gather|news|retrieve|take",
        f"{_LOOKING} name faction retrieve",
    ),
    Sense("find_enemy_sponsors", "sponsor @faction|enemy", "faction", implied=True),
    Sense("find_sponsors", "sponsor seek|woo|recruit|gather|take|retrieve", "seek woo recruit gather"),
    Sense("find_sponsors", "sponsor", implied=True),
    Sense("recruit", "recruit", "seek woo"),
    Sense("destroy", f"destroy {_BOOK}", "notebook retrieve discard"),
    Sense("discard", f"discard {_BOOK}", "notebook"),
    Sense("hide", f"hide {_BOOK}", "notebook hidden"),
    Sense("pass", f"pass {_BOOK}", "notebook faction"),
    Sense("pass", f"retrieve @faction {_BOOK}", "notebook faction"),
    Sense("retrieve", f"retrieve hidden|{_BOOK}", "notebook hidden seek"),
    Sense("retrieve", "take|grab|seek notebook|@notebook hidden|@hidden", "notebook hidden seek"),
    Sense("find_name", "name seek|take|grab|retrieve", f"{_LOOKING} retrieve captives"),
    Sense("find_faction", "faction seek|take|grab", f"{_LOOKING} captives"),
    Sense("find_name", "name", f"{_LOOKING} captives", implied=True),
    Sense("find_faction", "faction", f"{_LOOKING} captives", implied=True),
    Sense("gather", "gather news", "seek"),
    Sense("gather", "news seek|watch"),
    Sense("gather", "gather|news", "seek", implied=True),
    Sense("inquest", "seek @victim|@member"),
    Sense("recruit", "seek|woo|take|grab @class"),
    Sense("give", "coins @faction", "faction", implied=True),
    Sense("release", "let captives|@captive", "captives", implied=True),
    Sense("guard", "captives", implied=True),
    Sense("pass", "notebook|@notebook", "notebook faction", implied=True),
    Sense("idle", "idle|spare", "notebook"),
)

#: What each order can be aimed at, the usual first.
AIMS: dict[str, tuple[Role, ...]] = {
    "attack": ("suspect", "victim", "member", "captive"),
    "guard": ("member", "captive", "suspect", "victim"),
    "execute": ("captive", "suspect"),
    "neutralise": ("sponsor",),
    "inquest": ("victim", "suspect", "sponsor", "member", "captive"),
    "find_name": ("suspect", "captive", "victim", "member"),
    "find_faction": ("suspect", "captive", "victim", "member"),
    "write": ("name",),
    "find_enemy_sponsors": ("faction",),
    "pass": ("member", "faction"),
    "give": ("faction",),
    "release": ("captive",),
    "hand_over": ("captive",),
    "receiver": ("member",),
    "recruit": ("class",),
}
#: What nobody carries out.
NO_ACTION = ("pass", "give", "release", "hand_over", "defence", "receiver")
#: The orders for which "the captive" is enough, if there is but one.
OF_A_CAPTIVE = ("execute", "release", "hand_over")
#: The orders that name a notebook.
OF_A_NOTEBOOK = ("pass", "hide", "retrieve", "destroy", "discard")


@lru_cache(maxsize=4096)
def sense_of(cues: frozenset[str]) -> Sense | None:
    said = {cue for cue in cues if not cue.startswith("@")} - _EMPTY
    for sense in SENSES:
        needs = [set(need.split("|")) & cues for need in sense.needs.split()]
        if all(needs) and said <= set(sense.allows.split()).union(*needs):
            return sense if sense.do else None
    return None


def has_verb(cues: frozenset[str] | set[str]) -> bool:
    return any(cue not in NOUNS and cue not in _EMPTY and not cue.startswith("@") for cue in cues)
