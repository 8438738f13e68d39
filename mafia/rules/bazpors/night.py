"""The night's actions, which are resolved together at dawn (B2 to B8)."""

from dataclasses import dataclass, field
from typing import Any

from gm.contract.rules import Json
from mafia.rules.bazpors import interrogation, link
from mafia.rules.options import One, Options, Parts, Several
from mafia.rules.play import Play, Sent
from mafia.rules.roles import GUESSABLE
from mafia.rules.state import Ability, Answer, Cause, Table
from mafia.rules.step import open_speeches

#: The keys of a night's actions, in the order in which they are recorded.
ORDER = ("link", "shot", "guess", "trade", "shayad", "detective", "sniper", "doctor", "suspects")


def decider(table: Table) -> int:
    """Who chooses the mafia's action."""
    godfather = table.seat_of("godfather")
    return godfather if godfather in table.mafia else table.mafia[0]


def options(table: Table, seat: int) -> Options:
    return (_mafias_options(table) if seat == decider(table) else {}) | _own_options(table, seat)


def _mafias_options(table: Table) -> Options:
    anybody = One(table.living)
    offered: Options = {"shot": anybody}
    if table.uses_left("guess") and table.lives("nato"):
        offered["guess"] = Parts({"seat": anybody, "role": One(GUESSABLE)})
    if table.uses_left("trade") and table.lives("godfather"):
        offered["trade"] = Parts({"give": One(table.mafia), "target": anybody})
    return offered


def _own_options(table: Table, seat: int) -> Options:
    match role := table.players[seat].role:
        case "mohaghegh":
            return {"link": One(table.others(seat))}
        case "shayad" | "detective":
            return {role: One(table.living)}
        case "sniper" if table.uses_left("sniper"):
            return {role: One(table.living)}
        case "doctor":
            return {role: One(table.living if table.uses_left("self_save") else table.others(seat))}
        case "bazpors" if table.uses_left("suspects"):
            return {"suspects": Several(table.others(seat), 2)}
    return {}


def reads_as_mafia(table: Table, target: int, shayads_pick: int | None) -> bool:
    player = table.players[target]
    return (
        player.team == "mafia" and player.role != "godfather" and shayads_pick != table.seat_of("detective")
    )


def resolve(play: Play, sent: Sent) -> None:
    table = play.table
    night = _Night(play, {key: value for content in sent.values() for key, value in content.items()})
    actors = {key: seat for seat, content in sent.items() for key in content}
    for key in (key for key in ORDER if key in actors):
        night.act(key, actors[key], night.chosen[key])
    leaving = night.leaving | link.followers(table, night.leaving)
    suspects = night.chosen.get("suspects", [])
    if not leaving.keys().isdisjoint(suspects):
        table.use("suspects", -1)
        play.tell([actors["suspects"]], "given_back", seat=actors["suspects"])
        suspects = []
    # Only now, since teams count as at nightfall.
    if night.turned:
        table.players[night.turned].role = "mafia"
        play.tell([night.turned], "turned", seat=night.turned)
    play.dawn(leaving)
    if table.winner:
        return
    if suspects:
        interrogation.begin(play, suspects)
    else:
        open_speeches(play)


@dataclass
class _Night:
    play: Play
    chosen: Json
    leaving: dict[int, Cause] = field(default_factory=dict)
    turned: int | None = None

    @property
    def table(self) -> Table:
        return self.play.table

    def act(self, key: str, seat: int, value: Any) -> None:
        if ability := self._spends(key, seat, value):
            self.table.use(ability)
        left = self.table.uses_left(ability) if ability else None
        self.play.log("action", seat=seat, key=key, value=value, result=self._do(key, seat, value), left=left)
        if key in ("shot", "guess", "trade"):
            self.play.tell(self.table.mafia, "decided", seat=seat, key=key, value=value)

    def _spends(self, key: str, seat: int, value: Any) -> Ability | None:
        match key:
            case "guess" | "trade" | "sniper" | "suspects":
                return key
        return "self_save" if (key, value) == ("doctor", seat) else None

    def _do(self, key: str, seat: int, value: Any) -> str:
        """What came of it."""
        match key:
            case "link":
                self.table.link = value
            case "shot":
                return "immune" if self.table.players[value].role == "rooyintan" else self._hit(value, "shot")
            case "guess":
                return self._guess(**value)
            case "trade":
                return self._trade(**value)
            case "shayad":
                return "blinded" if value == self.table.seat_of("detective") else "no_effect"
            case "detective":
                return self._check(seat, value)
            case "sniper":
                return self._snipe(seat, value)
        return "done"

    def _hit(self, target: int, cause: Cause) -> str:
        if self.chosen.get("doctor") == target:
            return "saved"
        self.leaving.setdefault(target, cause)
        return "killed"

    def _guess(self, seat: int, role: str) -> str:
        if self.table.players[seat].role != role:
            return "wrong"
        self.leaving[seat] = "guess"
        return "right"

    def _trade(self, give: int, target: int) -> str:
        self.leaving[give] = "trade"
        if self.table.players[target].role not in ("citizen", "rooyintan"):
            return "failed"
        self.turned = target
        return "turned"

    def _check(self, seat: int, target: int) -> str:
        found = reads_as_mafia(self.table, target, self.chosen.get("shayad"))
        self.table.players[seat].answers.append(Answer(night=self.table.day, target=target, found=found))
        self.play.tell([seat], "answer", seat=seat, check="detective", target=target, found=found)
        return "mafia" if found else "town"

    def _snipe(self, seat: int, target: int) -> str:
        player = self.table.players[target]
        if player.team == "town":
            self.leaving.setdefault(seat, "misfire")
            return "misfire"
        return "immune" if player.role == "godfather" else self._hit(target, "sniper")
