"""Guards (6)."""

from collections.abc import Sequence
from typing import Literal

from factions.rules.checking import Check
from factions.rules.order import Act, Order
from factions.rules.play import Play
from factions.rules.refusals import Refusal, Why
from factions.rules.shapes import Typed
from factions.rules.view import Member, View
from factions.rules.world import Character, Post
from gm.contract.matching import fold


class Guard(Order):
    rule = "6"
    step = "guard"
    may_stand = True

    do: Literal["guard"] = "guard"
    target: Typed = ""
    captives: bool = False

    @property
    def subject(self) -> str:
        return self.target

    def check(self, check: Check, group: Sequence[Member]) -> None:
        if bool(fold(self.target)) == self.captives:
            raise Refusal(Why.WARD_OR_CAPTIVES, "target")

    def carry_out(self, act: Act) -> None:
        post = Post(tuple(member.code for member in act.group), None if self.captives else self.target)
        act.play.change_faction(act.faction, posts=(*act.world.factions[act.faction].posts, post))


def kept_guards(view: View) -> list[Guard]:
    """Last turn's guard orders, for whoever of them is still free (2.6)."""
    free = {member.code for member in view.free}
    posts = ((tuple(code for code in post.guards if code in free), post.ward) for post in view.posts)
    return [Guard(by=guards, target=ward or "", captives=ward is None) for guards, ward in posts if guards]


def guards_of(play: Play, ward: Character) -> list[Character]:
    """Those who would fight for the ward now. A captive has only his holder's guards (6, 7.1)."""
    factions = [play.world.factions[ward.holder]] if ward.holder else play.world.playing()
    posts = (post for faction in factions for post in faction.posts if _covers(post, ward))
    codes = [code for post in posts for code in post.guards]
    if ward.holder:
        codes += play.takers.get(ward.code, ())
    return play.still_free(code for code in dict.fromkeys(codes) if code != ward.code)


def _covers(post: Post, ward: Character) -> bool:
    return ward.holder is not None if post.ward is None else fold(post.ward) in map(fold, ward.codes)
