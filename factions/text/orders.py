"""A clause whose people are known, as the rules' orders."""

from factions.rules.plan import ORDERS
from factions.rules.world import Mode
from factions.text.doubts import Doubt, Unsure, about
from factions.text.drafts import Draft
from factions.text.lexing import quote
from factions.text.names import Names
from factions.text.parsed import Parse
from factions.text.parsing import BY_THE_CARRIER
from factions.text.people import one_of
from factions.text.senses import AIMS, NO_ACTION, OF_A_CAPTIVE, OF_A_NOTEBOOK, Sense
from factions.text.tokens import Token
from gm.contract.limits import MAX_TYPED
from gm.contract.rules import Json

#: The key of an order's aim, where it is not "target".
_KEYS = {"write": "name", "find_enemy_sponsors": "faction"}


class Builder:
    """Takes a message's drafts in order, since a pass changes who carries a notebook."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.carriers = {notebook.id: notebook.carrier for notebook in names.view.notebooks}
        self.recipients: set[str] = set()

    def build(self, draft: Draft) -> None:
        """Raises Unsure."""
        parsed, do = draft.parse, draft.parse.do
        if do == "defence":
            draft.settings = {"defence": _mode(parsed, unsaid=None)}
        elif do == "receiver":
            draft.settings = {"receiver": self._aim(parsed)}
        else:
            order = {"do": do} | self._fields(draft)
            draft.orders = [order | {"by": group} | _notes(draft, group) for group in _groups(draft)]

    def _fields(self, draft: Draft) -> Json:
        parsed, do = draft.parse, draft.parse.do
        if do in BY_THE_CARRIER and not draft.group:
            draft.group = [self.carriers[self._notebook(parsed, [])] or ""]
        if do == "pass":
            return self._pass(parsed)
        if do == "give":
            return {"coins": _coins(parsed), "to_faction": self._aim(parsed)}
        if do == "hand_over":
            return {"target": self._aim(parsed), "to_faction": self._party(parsed)}
        if do in OF_A_NOTEBOOK:
            return {"notebook": self._notebook(parsed, draft.group)}
        if do == "rob":
            said = bool({"notebook", "@notebook"} & parsed.cues) or {"use", "@it"} <= parsed.cues
            # In Russian "with it" and "with her" are the same words.
            said |= (
                "join" in draft.marks
                and len(parsed.doing) == 1
                and not self.recipients.isdisjoint(draft.group)
            )
            return {"notebook": said and "no_notebook" not in draft.marks}
        if do == "recruit":
            return {"class": self._recruited(draft)}
        if do == "guard" and not parsed.aim and "captives" in parsed.cues:
            return {"captives": True}
        mode = {"mode": _mode(parsed)} if do == "attack" else {}
        return {_KEYS.get(do, "target"): self._aim(parsed)} | mode if do in AIMS else {}

    def _aim(self, parsed: Parse) -> str:
        token, roles = parsed.aim, AIMS[parsed.do]
        if token is None:
            captives = self.names.having("captive") if parsed.do in OF_A_CAPTIVE else []
            if len(captives) != 1:
                raise Unsure(about("no_target", None))
            return captives[0].text
        if token.kind == "stranger":
            return _as_typed(token)
        if token.kind == "who":
            return one_of(token, self.names)
        fitting = [each for each in token.named if each.roles.intersection(roles)]
        usual = [each for each in fitting if roles[0] in each.roles and parsed.do != "guard"] or fitting
        if len(usual) > 1:
            raise Unsure(about("ambiguous", token, [quote(each.text) for each in usual]))
        return usual[0].text

    def _party(self, parsed: Parse) -> str:
        if not parsed.party:
            raise Unsure(
                Doubt("no_party", choices=[quote(each.text) for each in self.names.having("faction")])
            )
        return self._aim(Parse(parsed.clause, parsed.cues, Sense("give", ""), aim=parsed.party))

    def _notebook(self, parsed: Parse, holders: list[str]) -> str:
        if parsed.notebook:
            return parsed.notebook.named[0].text
        fitting = [
            id_ for id_, carrier in self.carriers.items() if (carrier is None) == (parsed.do == "retrieve")
        ]
        held = [id_ for id_ in fitting if self.carriers[id_] in holders] or fitting
        if len(held) != 1:
            raise Unsure(Doubt("which_notebook", choices=list(map(quote, held))))
        return held[0]

    def _pass(self, parsed: Parse) -> Json:
        givers = [one_of(token, self.names) for token in parsed.doers if token.meaning != "all"]
        notebook, recipient = self._notebook(parsed, givers), self._aim(parsed)
        if givers not in ([], [self.carriers[notebook]]):
            raise Unsure(about("tangled", None))
        # "Doc takes the notebook" may as well be about one that is hidden.
        if "pass" not in parsed.cues and not (givers or parsed.notebook) and None in self.carriers.values():
            raise Unsure(about("no_action", None))
        to_faction = "faction" in parsed.cues or bool(parsed.aim and parsed.aim.kind == "thing")
        self.recipients.add(recipient)
        self.carriers[notebook] = recipient
        return {"notebook": notebook, "to_faction" if to_faction else "to": recipient}

    def _recruited(self, draft: Draft) -> str:
        token = draft.parse.aim
        if token is None:
            classes = {self.names.members[code].class_ for code in draft.group}
            if len(classes) != 1:
                raise Unsure(about("no_target", None))
            return classes.pop()
        if token.count not in (None, 1, len(draft.group)):
            raise Unsure(about("miscounted", token))
        return token.meaning


def _as_typed(token: Token) -> str:
    """A code that the faction has never heard of is taken only where it cannot be a slip."""
    if token.weak or len(token.meaning) > MAX_TYPED:
        choices = [*dict.fromkeys(quote(each.text) for each in token.named), "=" + quote(token.meaning)]
        raise Unsure(about("stranger", token, choices))
    return token.meaning


def _coins(parsed: Parse) -> int:
    sums = [token.count for token in parsed.clause.tokens if token.is_("cue", "coins")]
    if len(sums) != 1 or sums[0] is None:
        raise Unsure(about("no_sum", None))
    return sums[0]


def _mode(parsed: Parse, unsaid: Mode | None = "kill") -> Mode:
    if parsed.cues & {"alive", "spare"}:
        return "alive"
    if parsed.cues & {"capture", "captives"} or (
        "grab" in parsed.cues and not parsed.cues & {"kill", "attack"}
    ):
        return "capture"
    if mode := "kill" if "kill" in parsed.cues else unsaid:
        return mode
    raise Unsure(about("no_target", None))


def _groups(draft: Draft) -> list[list[str]]:
    group, counts = draft.group, draft.parse.clause.counts
    if not group and draft.parse.do not in NO_ACTION:
        raise Unsure(about("no_people", None))
    if any(count not in (1, len(group)) for count in counts):
        raise Unsure(about("miscounted", None))
    size = 1 if "each" in draft.marks or draft.parse.do == "recruit" else 2 if "pairs" in draft.marks else 0
    if size == 2 and len(group) % 2:
        raise Unsure(about("miscounted", None))
    return (
        [group[place : place + size] for place in range(0, len(group), size)] if size and group else [group]
    )


def _notes(draft: Draft, group: list[str]) -> Json:
    many = len(group) > 1 and ORDERS[draft.parse.do].skill
    despite = "despite" in draft.marks or bool("despite_if_many" in draft.marks and many)
    return {"despite_losses": despite, "standing": "standing" in draft.marks}
