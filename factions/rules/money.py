"""Sponsors and robberies (3)."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

from factions.rules.carrying import spend_notebook
from factions.rules.checking import Check
from factions.rules.order import Act, Aimed, Order
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.view import Member, View
from factions.rules.world import Sponsor
from gm.contract.matching import find


class FindSponsors(Order):
    rule = "3.1"
    skill = "sponsors"
    may_stand = True

    do: Literal["find_sponsors"] = "find_sponsors"

    def carry_out(self, act: Act) -> None:
        faces = act.roll("sponsors")
        act.tell("own_dice", faces=list(faces))
        act.tell("sponsors_found", codes=act.play.add_sponsors(act.key, act.faction, faces.count(10)))


class Rob(Order):
    rule = "3.3"
    skill = "robbery"
    may_stand = True

    do: Literal["rob"] = "rob"
    notebook: bool = False

    def check(self, check: Check, group: Sequence[Member]) -> None:
        if check.view.kind == "police":
            raise Refusal(Why.POLICE_ROB, "do")
        if self.notebook:
            check.use_notebook(group, "notebook")

    def carry_out(self, act: Act) -> None:
        play, settings = act.play, act.world.settings
        with_notebook = self.notebook and spend_notebook(play, act.group)
        faces = act.roll("robbery", settings.notebook_dice if with_notebook else 0)
        robbed = 10 in faces
        coins = settings.loot if robbed else 0
        # Without loot, the coins alone would not tell a crime from a failure.
        bare = {"robbed": True} if robbed and not coins else {}
        act.tell("own_dice", faces=list(faces))
        act.tell("robbery", coins=coins, notebook_missing=self.notebook and not with_notebook, **bare)
        if robbed:
            play.pay(act.faction, coins)
            victim = play.overrides.codes.get(act.key) or play.invent.code(act.key)
            play.commit("robbery", victim, act.group, notebook=with_notebook)


class Neutralise(Aimed):
    rule = "3.4"
    skill = "force"
    may_stand = True

    do: Literal["neutralise"] = "neutralise"

    def check(self, check: Check, group: Sequence[Member]) -> None:
        super().check(check, group)
        if find(self.target, check.view.sponsors):
            raise Refusal(Why.OWN_SPONSOR, "target")

    def fulfilled(self, view: View, removed: Collection[str]) -> Why | None:
        out = {faction.name for faction in view.factions if faction.out}
        gone = [*removed, *(lead.value for lead in view.confirmed("sponsor") if lead.about in out)]
        gone += (lead.about for lead in (*view.confirmed("neutralised"), *view.confirmed("sponsor_lost")))
        return Why.SPONSOR_GONE if find(self.target, gone) else None

    def carry_out(self, act: Act) -> None:
        act.tell("neutralising", removed=self._remove(act))

    def _remove(self, act: Act) -> bool:
        play, sponsors = act.play, act.world.sponsors
        sponsor = act.world.bearer(self.target)
        if not isinstance(sponsor, Sponsor) or sponsor.lost:
            play.note("no_target", target=self.target)
            return False
        code, owner = sponsor.code, sponsor.faction
        if owner == act.faction:
            raise Refusal(Why.OWN_SPONSOR, "target")
        bonus = act.world.settings.captive_neutralise * play.held(act.faction, owner)
        if 10 not in act.roll("force", bonus):
            return False
        sponsors[code] = replace(sponsor, lost=True)
        play.commit("neutralised", code, act.group, loser=owner)
        play.removed[act.faction].append(self.target)
        play.confirm(owner, "notice", "sponsor_lost", code)
        return True


def sponsors_pay(play: Play) -> None:
    for faction in play.world.playing():
        sponsors = len(play.world.sponsors_of(faction.name))
        coins = sponsors * play.world.settings.sponsor_income
        play.pay(faction.name, coins)
        play.tell(faction.name, "income", sponsors=sponsors, coins=coins, total=faction.coins + coins)
