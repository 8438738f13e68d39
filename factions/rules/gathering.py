"""Gathering information on this turn's crimes (9.1)."""

from collections.abc import Iterator, Mapping
from typing import Literal

from dice import Faces
from factions.rules.order import Act, Order
from factions.rules.world import Crime, Lead, Topic

#: The faces that each find one crime of a kind.
FINDS: Mapping[Literal["robbery", "murder", "neutralised"], range] = {
    "robbery": range(7, 10),
    "murder": range(4, 7),
    "neutralised": range(3, 4),
}


class Gather(Order):
    rule = "9.1"
    step = "gather"
    skill = "investigation"
    may_stand = True

    do: Literal["gather"] = "gather"

    def carry_out(self, act: Act) -> None:
        faces = act.roll("investigation")
        crimes = _crimes_of_others(act)
        leads = [*_notebook_uses(act, faces, crimes), *_finds(act, faces, crimes)]
        for lead in leads:
            act.play.give(lead)
        if not leads:
            act.tell("nothing_learned")


def _crimes_of_others(act: Act) -> list[Crime]:
    own = {member.code for member in act.world.members(act.faction)}
    fresh = (crime for crime in act.world.crimes if crime.turn == act.world.turn)
    return [crime for crime in fresh if own.isdisjoint(crime.culprits)]


def _finds(act: Act, faces: Faces, crimes: list[Crime]) -> Iterator[Lead]:
    for offence, hits in FINDS.items():
        losers = {c.victim: c.loser for c in crimes if c.offence == offence and c.loser != act.faction}
        for victim in act.play.dice.shuffled((*act.key, offence), losers)[: sum(f in hits for f in faces)]:
            yield _lead(act, offence, victim, (losers[victim] or "") if offence == "neutralised" else "")


def _notebook_uses(act: Act, faces: Faces, crimes: list[Crime]) -> list[Lead]:
    """Leads on notebook uses, sorted by code so that a false one's place gives nothing away."""
    uses = [_lead(act, "notebook", crime.victim) for crime in crimes if crime.notebook and 10 in faces]
    if 1 in faces:
        uses.append(_lead(act, "notebook", _false_victim(act, crimes), lie=True))
    return sorted(uses, key=lambda lead: lead.about)


def _false_victim(act: Act, crimes: list[Crime]) -> str:
    # Every group of a faction hears the same rumour in a turn; otherwise only truths would repeat.
    rumours = (lead for lead in act.world.leads if lead.lie and lead.what == "notebook")
    for lead in rumours:
        if (lead.faction, lead.turn) == (act.faction, act.world.turn):
            return lead.about
    key = (act.faction, "gather", "rumour")
    plain = (c for c in crimes if c.offence in ("robbery", "murder") and not c.notebook)
    victims = [crime.victim for crime in plain if crime.loser != act.faction]
    return act.play.dice.pick(key, victims) if victims else act.play.invent.code(key)


def _lead(act: Act, what: Topic, about: str, value: str = "", lie: bool = False) -> Lead:
    confirmed = what != "notebook"
    return Lead(act.faction, act.world.turn, "gather", what, about, value, confirmed, lie)
