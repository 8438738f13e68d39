"""Finding what a clause's order is aimed at."""

from factions.text.clauses import Run
from factions.text.names import Names
from factions.text.nearby import is_class
from factions.text.parsed import Parse
from factions.text.senses import AIMS, OF_A_NOTEBOOK


def take_things(parsed: Parse) -> None:
    for token in parsed.clause.things:
        roles = {role for each in token.named for role in each.roles}
        repeated = parsed.aim and set(parsed.aim.named) & set(token.named)
        if "notebook" in roles and not parsed.notebook and parsed.do in (*OF_A_NOTEBOOK, "rob", "write"):
            parsed.notebook = token
        elif not parsed.aim and roles.intersection(AIMS.get(parsed.do, ())):
            parsed.aim = token
        elif parsed.do == "hand_over" and "faction" in roles and not parsed.party:
            parsed.party = token
        elif (
            repeated
            or ("faction" in roles and parsed.do in ("attack", "neutralise", "execute"))
            or (parsed.do == "write" and roles & {"suspect", "captive"} and "@name" in parsed.cues)
        ):
            parsed.cost += 1
        elif token.weak:
            parsed.cost += 3
        else:
            parsed.flag("one_target" if parsed.aim else "wrong_target", token)
            parsed.cost += 2 * (not parsed.aim)


def take_aim(parsed: Parse, runs: list[Run], names: Names) -> list[Run]:
    """Find the aim among the people or the strangers, and give the lists that are left."""
    do, strangers = parsed.do, parsed.clause.strangers
    if do == "recruit":
        aimed = _recruited(runs)
    elif do in ("pass", "receiver"):
        aimed = _recipient(runs, names)
    elif len(runs) > 1 and "member" in AIMS[do] and not (strangers and do != "guard"):
        aimed = _ward(runs)
        parsed.cost += 0 if do == "guard" else 7
    else:
        object_alone = runs and runs[0].at_verb and (runs[0].oblique or "he" in parsed.clause.marks)
        aimed = runs[0] if do == "guard" and object_alone and not strangers else None
    if aimed:
        parsed.aim = aimed.people[0]
        if len(aimed.people) > 1:
            parsed.flag("one_target", aimed.people[1])
    elif strangers and do != "recruit":
        parsed.aim = strangers[-1]
        parsed.cost += 2
    return [run for run in runs if run is not aimed]


def _recruited(runs: list[Run]) -> Run | None:
    classes = [run for run in runs if is_class(run.people[0])]
    if len(runs) < 2:
        return next((run for run in classes if run.at_verb), None)
    return max(classes, key=lambda run: (run.at_verb, run.oblique, runs.index(run)), default=None)


def _recipient(runs: list[Run], names: Names) -> Run | None:
    carriers = {notebook.carrier for notebook in names.view.notebooks}

    def likelihood(run: Run) -> tuple[bool, ...]:
        carries = all(each.text in carriers for each in run.people[0].named) and not is_class(run.people[0])
        return not carries, run.led_by == "to", run.oblique, run.after_verb

    # One who is named alone, first and as a subject, gives it.
    candidates = [run for run in runs if run.led_by != "from" and any(likelihood(run))]
    return max(reversed(candidates), key=likelihood, default=None)


def _ward(runs: list[Run]) -> Run:
    def likelihood(run: Run) -> tuple[bool, ...]:
        led = run.led_by in ("agent", "with")
        return not led, run.led_by == "to", run.oblique, len(run.people) == 1, run.at_verb

    return max(reversed(runs), key=likelihood)
