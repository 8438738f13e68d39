"""Changes to Death Note's world that one faction cannot know of, in its rows and in every snapshot.

They may go against his confirmed leads. That asks more than the rules do: a page must not even depend on
the truth of what he was told.
"""

from dataclasses import replace

from factions import store
from factions.rules import naming, snapshot
from factions.rules.guards import Guard
from factions.rules.world import MODES, Character, Crime, Lead, Listing, Notebook, Sponsor
from gm.models import Draft
from tests.support.secrecy.subject import Mutation


class Hidden:
    """A world, with the parts of it that the faction in that seat cannot see."""

    def __init__(self, world, seat):
        self.world = world
        self.own = next((name for name, each in world.factions.items() if each.seat == seat), "")
        self.rivals = [each.name for each in world.playing() if each.name != self.own]

    @property
    def strangers(self):
        """His captives among them: he knows only their codes and factions."""
        return [each for each in self.world.characters.values() if each.faction != self.own]

    @property
    def people(self):
        return [each for each in self.strangers if each.holder != self.own]

    @property
    def spare(self):
        """Those who can die or change sides without a notebook or a faction going with them."""
        needed = {code for each in self.world.notebooks.values() for code in (each.carrier, *each.hiders)}
        needed |= {self.world.free(name)[0].code for name in self.rivals}
        return [each for each in self.people if each.code not in needed and each.faction in self.rivals]

    @property
    def sponsors(self):
        return [each for each in self.world.sponsors.values() if each.faction != self.own]

    @property
    def doubts(self):
        return [each for each in self.world.leads if each.faction == self.own and not each.confirmed]

    def change(self, person, **fields):
        self.world.characters[person.code] = replace(self.world.characters[person.code], **fields)

    def code(self, rng):
        return _draw(naming.codes(self.world.settings.language), self.world.codes(), rng)

    def name(self, rng):
        taken = [each.name for each in self.world.characters.values()]
        return _draw(naming.real_names(self.world.settings.language), taken, rng)

    def class_(self, rng):
        return rng.choice(list(self.world.settings.classes))

    def hire(self, rng, code=None):
        person = Character(code or self.code(rng), self.name(rng), rng.choice(self.rivals), self.class_(rng))
        self.world.characters[person.code] = person
        return person


def _draw(pool, taken, rng):
    while (drawn := pool.spell(rng.randrange(pool.size))) in taken:
        pass
    return drawn


def rosters(hidden, rng):
    for person in hidden.spare:
        if person.holder is None:
            hidden.change(person, faction=rng.choice(hidden.rivals), fate=rng.choice((None, None, "fight")))
    for person in hidden.strangers:
        hidden.change(person, class_=hidden.class_(rng))
    for _recruit in range(rng.randint(1, 4)):
        hidden.hire(rng)


def codes(hidden, rng):
    world = hidden.world
    new = {each.code: hidden.code(rng) for each in hidden.people if rng.random() < 0.7}
    new[hidden.people[0].code] = hidden.code(rng)

    def recoded(*old):
        return tuple(new.get(code, code) for code in old)

    people = (replace(each, code=recoded(each.code)[0]) for each in world.characters.values())
    world.characters = {each.code: each for each in people}
    for label, each in world.notebooks.items():
        world.notebooks[label] = replace(each, carrier=recoded(each.carrier)[0], hiders=recoded(*each.hiders))
    world.crimes = [replace(each, culprits=recoded(*each.culprits)) for each in world.crimes]


def names(hidden, rng):
    for person in hidden.strangers:
        hidden.change(person, name=hidden.name(rng))


def coins(hidden, rng):
    for name in hidden.rivals:
        faction = hidden.world.factions[name]
        hidden.world.factions[name] = replace(faction, coins=(faction.coins + rng.randint(1, 499)) % 500)


def standing_orders(hidden, rng):
    world = hidden.world
    for name in hidden.rivals:
        faction, man = world.factions[name], rng.choice(world.free(name)).code
        defence = rng.choice([mode for mode in MODES if mode != faction.defence])
        post = Guard(by=(man,), target=rng.choice(list(world.characters))).model_dump(mode="json")
        world.factions[name] = replace(faction, defence=defence, receiver=man, kept=(post,))


def sponsors(hidden, rng):
    world = hidden.world
    for each in hidden.sponsors:
        moved = replace(each, faction=rng.choice(hidden.rivals), lost=rng.random() < 0.3)
        del world.sponsors[each.code]
        if rng.random() < 0.4:
            world.sponsors[each.code] = moved
    for _sponsor in range(rng.randint(1, 9)):
        code = hidden.code(rng)
        world.sponsors[code] = Sponsor(code, rng.choice(hidden.rivals))


def captives(hidden, rng):
    """Who holds his own people, and whom the rivals hold of each other."""
    world, new = hidden.world, hidden.hire(rng)
    for person in [*world.members(hidden.own), *hidden.spare]:
        holders = [name for name in hidden.rivals if name not in (person.faction, person.holder)]
        if person.holder or person == new:
            hidden.change(person, holder=rng.choice(holders or [person.holder]))


def notebooks(hidden, rng):
    world = hidden.world
    theirs = [label for label, each in world.notebooks.items() if each.faction != hidden.own]
    for label in [*theirs, str(rng.randrange(10**4, 10**5))]:
        man = rng.choice(world.free(rng.choice(hidden.rivals)))
        carried = rng.random() < 0.6
        place = (man.code, ()) if carried else (None, (man.code,))
        world.notebooks[label] = Notebook(label, man.faction, *place)


def crimes(hidden, rng):
    world, people = hidden.world, [each.code for each in hidden.people]

    def crime(turn, victim):
        culprits = tuple(rng.sample(people, rng.randint(1, 2)))
        return Crime(turn, rng.choice(("robbery", "murder")), victim, culprits, None, rng.random() < 0.5)

    kept = [crime(each.turn, each.victim) for each in world.crimes if rng.random() < 0.5]
    world.crimes = [*kept, *(crime(world.turn - 1, hidden.code(rng)) for _crime in range(2))]


def rivals_leads(hidden, rng):
    """Among them, all about his own people."""
    world = hidden.world
    world.leads = [each for each in world.leads if each.faction == hidden.own or rng.random() < 0.5]
    for person in world.members(hidden.own) or hidden.people:
        lead = Lead(rng.choice(hidden.rivals), world.turn - 1, "find_name", "name", person.code, person.name)
        world.leads.insert(rng.randint(0, len(world.leads)), lead)


def lies(hidden, rng):
    """His unconfirmed truths become lies, and the world is bent to make his lies true."""
    world = hidden.world
    for place, lead in enumerate(world.leads):
        if lead.faction == hidden.own and not lead.confirmed:
            world.leads[place] = replace(
                lead, lie=not lead.lie, instead_of="" if lead.lie else hidden.code(rng)
            )
            (_make_true if lead.lie else _make_false)(hidden, lead, rng)


def _make_true(hidden, lead, rng):
    world = hidden.world
    code = lead.value if lead.what == "culprit" else lead.about
    if lead.what in ("name", "culprit") and not world.bearer(code):
        hidden.hire(rng, code)
    person = world.bearer(code)
    if lead.what == "culprit":
        world.crimes.append(Crime(world.turn - 1, "murder", lead.about, (person.code,)))
    taken = any(each.name == lead.value for each in world.characters.values())
    if lead.what == "name" and person in hidden.strangers and not taken:
        hidden.change(person, name=lead.value)


def _make_false(hidden, lead, rng):
    world = hidden.world
    if lead.what == "name" and (person := world.bearer(lead.about)) in hidden.strangers:
        hidden.change(person, name=hidden.name(rng))
    against = world.crimes_against(lead.about)
    world.crimes = [each for each in world.crimes if each not in against]


def own_lists(hidden, rng):
    world = hidden.world
    for sort, draw in (("code", hidden.code), ("name", hidden.name)):
        world.listings.append(Listing(world.turn - 1, sort, tuple(draw(rng) for _entry in range(5))))


def row_order(hidden, rng):
    """Who joined or acted first. Each faction's own people and leads keep their order."""
    world = hidden.world
    ranks = {name: -place for place, name in enumerate(world.factions)}
    for part in ("characters", "sponsors"):
        items = list(getattr(world, part).items())
        mixed = sorted(
            items, key=lambda item: (ranks[item[1].faction], item[1].faction != hidden.own and rng.random())
        )
        setattr(world, part, dict(mixed))
    world.notebooks = dict(reversed(world.notebooks.items()))
    world.leads.sort(key=lambda lead: ranks[lead.faction])


def mutation(name, change, truth, applies=None):
    def hidden(table):
        return Hidden(store.load(table.game), table.number)

    def everywhere(table, rng):
        now = hidden(table)
        change(now, rng)
        _store(table.game, now.world)
        # Each turn's last draft is its record, or what is to be published.
        drafts = list(Draft.objects.order_by("turn__number", "number"))
        for draft in {draft.turn_id: draft for draft in drafts}.values():
            then = Hidden(snapshot.load(draft.snapshot), table.number)
            change(then, rng)
            draft.snapshot = snapshot.dump(then.world)
            draft.save(update_fields=["snapshot"])

    return Mutation(
        name,
        everywhere,
        lambda table: truth(hidden(table)),
        lambda table: table.game.turns_published and (not applies or applies(hidden(table))),
    )


def _store(game, world):
    """The rows are made anew, with the crimes and leads of every turn, which no one snapshot holds."""
    store.restore(game, [])
    store._write(game, world)


def _of_rivals(*fields):
    return lambda hidden: [
        [getattr(hidden.world.factions[name], f) for f in fields] for name in hidden.rivals
    ]


MUTATIONS = [
    mutation("rosters", rosters, lambda hidden: [(each.faction, each.class_) for each in hidden.people]),
    mutation("codes", codes, lambda hidden: {each.code for each in hidden.people}),
    mutation("real names", names, lambda hidden: {each.name for each in hidden.strangers}),
    mutation("coins", coins, _of_rivals("coins")),
    mutation("standing orders", standing_orders, _of_rivals("defence", "receiver", "kept")),
    mutation("sponsors", sponsors, lambda hidden: set(hidden.sponsors)),
    mutation(
        "captives",
        captives,
        lambda hidden: {each for each in hidden.world.characters.values() if each.holder},
    ),
    mutation("notebooks", notebooks, lambda hidden: hidden.world.notebooks),
    mutation("crimes", crimes, lambda hidden: hidden.world.crimes),
    mutation(
        "rivals' leads",
        rivals_leads,
        lambda hidden: [e for e in hidden.world.leads if e.faction != hidden.own],
    ),
    mutation("lies", lies, lambda hidden: [each.lie for each in hidden.doubts], lambda hidden: hidden.doubts),
    mutation("the GM's lists", own_lists, lambda hidden: hidden.world.listings),
    mutation("the order of rows", row_order, lambda hidden: list(hidden.world.characters)),
]
