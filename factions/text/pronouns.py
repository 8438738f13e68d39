"""A subject or an aim that a clause leaves to the clause before it."""

from collections.abc import Sequence

from factions.text.parsed import Parse
from factions.text.senses import AIMS, NO_ACTION, sense_of
from factions.text.tokens import STOPS


def carry_subject(before: Parse, parsed: Parse) -> None:
    """The subject of "…to Doc, who hides it", and of "does not rob but recruits"."""
    runs, last = before.clause.runs, before.clause.tokens[-1]
    if not parsed.sense or parsed.do in NO_ACTION or any(run.led_by != "with" for run in parsed.doing):
        return
    pronoun = "he" in parsed.clause.marks
    if before.do == "pass" and (pronoun or last.is_("link", "and")):
        gives = "pass" in before.cues and not pronoun
        subject = before.doers if gives else [before.aim] if before.aim and before.aim.kind == "who" else []
    elif pronoun:
        subject = before.excepted or (
            before.people if len(runs) == 1 and (before.negated or not before.sense) else []
        )
    else:
        said = before.negated and last.kind not in STOPS and runs and not runs[0].after_verb
        subject = runs[0].people if said else []
    parsed.doers = [*subject, *parsed.doers]
    if parsed.doers and parsed.doubt and parsed.doubt.why == "no_people":
        parsed.doubt = None


def carry_aim(earlier: Sequence[Parse], parsed: Parse) -> None:
    """Whom "him" stands for, if the last clause that names anybody leaves no choice."""
    before = next((each for each in reversed(earlier) if each.clause.things or each.people), None)
    if not (before and parsed.refers and parsed.doubt and parsed.doubt.why == "no_target"):
        return
    roles = AIMS[parsed.do]
    meant = [
        token for token in before.clause.things if any(each.roles.intersection(roles) for each in token.named)
    ]
    if parsed.do == "guard":
        meant = [token for token in meant if before.do != "inquest"] + before.people
    if len(meant) == 1:
        parsed.aim, parsed.doubt = meant[0], None
        if parsed.do == "attack" and all("captive" in each.roles for each in meant[0].named):
            parsed.sense = sense_of(parsed.cues | {"@captive"}) or parsed.sense
