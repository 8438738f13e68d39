"""Counting votes."""

from mafia.rules.play import Play, Sent

#: Each candidate's voters, in the order of the candidates.
Tally = dict[int, list[int]]


def count(play: Play, sent: Sent, to_the_last: bool = False) -> Tally:
    """Counts and announces a vote. With `to_the_last`, votes not cast go to the last candidate (S4)."""
    candidates = play.state.candidates
    uncast = [seat for seat in sent if "vote" not in sent[seat]]
    default = candidates[-1] if to_the_last else None
    tally = {each: [seat for seat in sent if sent[seat].get("vote", default) == each] for each in candidates}
    tell(play, tally, uncast, to=default)
    return tally


def tell(play: Play, tally: Tally, uncast: list[int], **more: int | None) -> None:
    votes = [[seat, voters] for seat, voters in tally.items()]
    play.announce("tally", step=play.state.step, votes=votes, uncast=uncast, **more)


def leaders(tally: Tally) -> list[int]:
    most = max(map(len, tally.values()))
    return [seat for seat, voters in tally.items() if len(voters) == most]
