"""A seeded random GM, who rules on the turns of random players."""

from random import Random

from factions.rules.game import play_out
from factions.rules.rulings.applying import RULING, TurnRulings
from factions.rules.world import SORTS


def rule(played, rulings):
    """The turn again with those rulings, and why each void one is void, by its place."""
    seats = {name: faction.seat for name, faction in played.before.factions.items()}
    sent = played.foundings or {seats[name]: plan for name, plan in played.plans.items()}
    contents = {seat: each.model_dump(mode="json") for seat, each in sent.items()}
    turn_rulings = TurnRulings([RULING.validate_python(ruling) for ruling in rulings])
    return play_out(played.before, contents, turn_rulings, played.dice), turn_rulings.void


def on_the_world(rng: Random, played):
    """Any ruling that needs no die and no order. Many cannot be carried out."""
    world, pick = played.result.world, rng.choice
    faction, person = pick(list(world.factions)), pick(list(world.characters.values()))
    things = [("character", person.code)] * 3
    things += [("character", each.code) for each in world.characters.values() if not each.free][-2:]
    things += [("sponsor", code) for code in rng.sample(list(world.sponsors), min(2, len(world.sponsors)))]
    things += [("notebook", label) for label in list(world.notebooks)[:1]]
    what, code = pick(things)
    thing, new = {"what": what, "code": code}, f"Given {rng.randrange(10**6)}"
    hidden = rng.random() < 0.3
    return pick(
        [
            {"do": "coins", "faction": faction, "coins": rng.randint(-30, 60), "total": hidden},
            {
                "do": "add_characters",
                "faction": faction,
                "class": pick(list(world.settings.classes)),
                "number": rng.randint(1, 2),
            },
            {"do": "add_sponsors", "faction": faction, "code": pick(("", new))},
            {"do": "add_notebook", "to": person.code, "hidden": hidden},
            {"do": "kill", **thing},
            {"do": "free", **thing},
            {"do": "move", **thing, "to": person.code if what == "notebook" else faction, "hidden": hidden},
            {"do": "capture", "code": person.code, "holder": faction},
            {"do": "rename", "changes": [thing | {"new_code": new, "new_name": pick(("", f"Real {new}"))}]},
            {"do": "crime", "offence": "murder", "victim": new, "culprits": [person.code]},
            {
                "do": "lead",
                "faction": faction,
                "what": "name",
                "about": person.code,
                "value": pick((new, person.name)),
            },
        ]
    )


def on_the_turn(rng: Random, played):
    """Any ruling on a roll, an order, a lead or the initiative of the turn as it fell."""
    events = played.result.events
    names = [each.name for each in played.before.playing()]
    found = [{"do": "initiative", "factions": rng.sample(names, len(names))}]
    for event in rng.sample(events, min(12, len(events))):
        if event.code == "roll":
            faces = [rng.randint(1, 10) for _ in event.data["faces"]]
            found.append({"do": "faces", "key": event.data["key"], "faces": faces})
        elif event.code == "order":
            was = event.data["order"]
            now = rng.choice([None, {"do": "guard", "by": was["by"], "target": "Somebody"}])
            found.append({"do": "order", "faction": event.to, "was": was, "now": now})
        elif event.code == "lead":
            told = {key: event.data[key] for key in ("what", "about", "value")}
            found.append({"do": "withhold", "faction": event.to, **told})
        elif event.code == "lie" and event.during:
            new = rng.choice(names) if event.data["what"] == "faction" else f"Told {rng.randrange(10**6)}"
            found.append({"do": "reword", "faction": event.during.faction, **event.data, "text": new})
    return rng.choice(found)


def referee(rng: Random, played):
    """The turn as it is published after a few rulings."""
    rulings = [on_the_world(rng, played) for _ in range(3)]
    if played.before.turn:
        rulings.append(on_the_turn(rng, played))
    elif len(played.foundings) % 2:
        # Short enough to run out in a long game.
        rulings += ({"do": "list", "sort": s, "added": [f"Own {s} {n}" for n in range(40)]} for s in SORTS)
    return played._replace(result=rule(played, rulings)[0], rulings=rulings)
