"""Death Note as the subject of the secrecy test: its random players, its secrets and its probes."""

from dataclasses import replace
from urllib.parse import urlencode

from factions import KEY, notes, store
from factions.advice.plans import held_by_rivals, idle
from factions.advice.tips import Tip
from factions.models import Hearsay, Note
from factions.rules import snapshot
from factions.rules.amendments import with_amendments
from factions.rules.classes import AUTHORS
from factions.rules.game import DeathNote as Rules
from factions.rules.game import view_from
from factions.rules.plan import ORDERS, check_orders, receiver_or_standing
from factions.rules.rulings.own_names import ChangeList
from factions.rules.world import KINDS, Settings, World
from factions.tipping import send_tip
from factions.web.gm.settings import default_settings
from factions.web.player.orders import fingerprint
from tests.support.client import committing
from tests.support.factions.own_rules import random_amendment, random_rules
from tests.support.factions.players import random_founding, random_plan, trade
from tests.support.secrecy.death_note_truths import MUTATIONS, Hidden
from tests.support.secrecy.mutations import rows
from tests.support.secrecy.probes import SALT, Probe, mistyped
from tests.support.secrecy.staging import noise
from tests.support.secrecy.subject import Mutation

#: The orders in which something is typed, with its sort.
TYPED = {
    "attack": "code",
    "guard": "code",
    "execute": "code",
    "find_name": "code",
    "find_faction": "code",
    "write": "name",
    "neutralise": "sponsor",
    "inquest": "victim",
}


def _drafted(table):
    return Hidden(snapshot.load(table.turn.draft().snapshot), table.number)


def _rivals_notes(table):
    others = {"seat__in": table.rivals()}
    return rows(Note.objects.filter(**others), "text"), rows(Hearsay.objects.filter(**others), "about")


def _rivals_scribble(table, rng):
    for seat in table.rivals():
        table.subject.scribble(table, seat.number, rng)


def _rivals_in_play(table):
    return [seat for seat in table.rivals() if not seat.out]


def _rivals_trade(table, rng):
    sender, recipient = rng.sample(_rivals_in_play(table), 2)
    with committing():
        send_tip(sender, sender.user or table.gm, recipient.title, Tip("name", noise(rng), noise(rng)), "key")


def _rivals_leads(table):
    return rows(Hearsay.objects.filter(seat__in=table.rivals(), received=True), "about")


def _add_to_lists(table, rng):
    """As a row, since the service would make a new draft or refuse a closed turn."""
    added = ChangeList(sort="code", added=[noise(rng)], late=True)
    table.turn.rulings.create(content=added.model_dump(mode="json"))


def _lists(table):
    return rows(table.turn.rulings.all(), "content")


class DeathNote:
    key = KEY
    sizes = (4, 4, 5)
    closes_early = False

    def mutations(self, table):
        trading = [Mutation("leads that rivals send each other", _rivals_trade, _rivals_leads)]
        scribbling = Mutation("rivals' notes", _rivals_scribble, _rivals_notes)
        listing = Mutation("lists that wait for their turn", _add_to_lists, _lists)
        return [*MUTATIONS, scribbling, listing, *(trading if len(_rivals_in_play(table)) > 1 else [])]

    def settings(self, rng):
        """Random rules beside the author's classes, and amendments in force and to come."""
        usual = Settings(informers_from=1, informers_every=rng.randint(1, 2))
        settings = replace(random_rules(rng, usual, AUTHORS), start_coins=200, start_sponsors=4)
        stored, amendments = default_settings() | Rules().settings(World(settings)), []
        for turn in (2, rng.randint(3, 6), 12):
            amendments.append(random_amendment(rng, settings, turn, AUTHORS))
            settings = amendments[-1].applied(settings)
        return with_amendments(stored, amendments)

    def founding(self, game, seat, rng, public=None):
        # With one squad at most, any two factions can play on.
        public = public or {"name": f"Faction {seat}", "kind": rng.choice(KINDS if seat == 2 else KINDS[:2])}
        settings = store.opening(game).settings
        return random_founding(rng, public["name"], public["kind"], settings).model_dump(mode="json")

    def orders(self, game, seat, rng):
        world = store.load(game)
        view = view_from(world, seat)
        plan = random_plan(rng, view, trade(rng, world), careless=0)
        checked = check_orders(view, plan.orders, receiver_or_standing(view, plan))
        legal = tuple(each.order for each in checked if not each.refusal)
        return plan.model_copy(update={"orders": legal}).model_dump(mode="json")

    def rulings(self, table, rng):
        """True and false leads that look alike, the means to ask and write, and a captive each way."""
        hidden = _drafted(table)
        own, world = hidden.own, hidden.world
        lead = {"do": "lead", "faction": own}
        for person in rng.sample(hidden.people, 2):
            yield lead | {
                "what": "name",
                "about": person.code,
                "value": rng.choice((person.name, noise(rng))),
            }
        yield lead | {"what": "culprit", "about": "A Baker", "value": rng.choice(hidden.people).code}
        yield {"do": "add_characters", "faction": own, "class": "analyst"}
        yield {"do": "add_notebook", "to": rng.choice(world.members(own)).code}
        for home, holder in ((own, rng.choice(hidden.rivals)), (rng.choice(hidden.rivals), own)):
            if len(free := world.free(home)) > 2:
                yield {"do": "capture", "code": rng.choice(free).code, "holder": holder}

    def upsets(self, table, rng):
        """He gains coins and loses somebody, and a new sect appears."""
        hidden = _drafted(table)
        yield {"do": "coins", "faction": hidden.own, "coins": rng.randint(1, 99)}
        yield {"do": "kill", "what": "character", "code": rng.choice(hidden.world.members(hidden.own)).code}
        for label in list(hidden.world.notebooks)[:1]:
            yield {"do": "free", "what": "notebook", "code": label}

    def knock_out(self, table):
        hidden = _drafted(table)
        return [
            {"do": "kill", "what": "character", "code": each.code} for each in hidden.world.free(hidden.own)
        ]

    def scribble(self, table, seat, rng):
        """On real people, so that it is true in one world and false in the other."""
        world, seat = store.load(table.game), table.seat(seat)
        first, second = rng.sample(list(world.characters.values()), 2)
        sponsor = rng.choice(list(world.sponsors.values()))
        claims = [("name", first.code, first.name), ("faction", second.code, second.faction)]
        notes.hear(seat, [*claims, ("sponsor", sponsor.faction, sponsor.code)], noise(rng))
        notes.write(seat, Note.Kind.NOTE, {"": noise(rng), first.code: noise(rng)})
        notes.write(seat, Note.Kind.LABEL, {code: noise(rng)[:9] for code in list(world.characters)[::3]})

    def words(self, table):
        if not table.game.turns_published:
            return {"name": [f"Faction {seat.number}" for seat in table.rivals()]}
        hidden = Hidden(store.load(table.game), table.number)
        return {
            "code": [each.code for each in hidden.people],
            "name": [each.name for each in hidden.people],
            "sponsor": [each.code for each in hidden.sponsors],
            "victim": [crime.victim for crime in hidden.world.crimes] or ["A Baker"],
        }

    def essentials(self, table, rng):
        """Its links and forms lead to all that matters."""
        return []

    def probes(self, table, worlds, rng):
        game, turn = table.game, table.turn
        desk, api = f"/{KEY}/{game.slug}/{table.number}/", f"/api/v1/games/{game.slug}/orders/"
        saved = turn.submission_of(table.seat(table.number))
        stamp = {"turn": turn.number, "revision": saved.revision if saved else 0, "salt": SALT}
        if not turn.number:
            for name in (*worlds[0]["name"][:1], "Something New"):
                founding = {"name": name, "kind": "mafia"}
                yield Probe(f"{desk}found/", "POST", stamp | founding | {"bandit": 1})
                yield Probe(api, "PUT", stamp | {"content": founding | {"roster": {"bandit": 1}}})
            return
        view = view_from(store.load(game), table.number)
        for do, sort in TYPED.items():
            tried = _tries(sort, worlds, rng)
            by, field = _able(view, do), "name" if do == "write" else "target"
            # In place of the order that he is busy with, or that alone would be the error.
            busy = [each for each in (saved.content["orders"] if saved else []) if set(by) & set(each["by"])]
            url = f"{desk}orders/{do}/" + (f"?edit={fingerprint(busy[0])}" if busy else "")
            orders = [{"by": by, field: word} for word in tried]
            ways = rng.sample(("dock", "", "page"), 3)
            sent = list(zip(orders, ways, strict=True))
            if not ways[-1]:
                # The mistyped word is false in both worlds, so saving it alone would tell nothing.
                sent.append((orders[0], ""))
            for order, preview in sent:
                yield Probe(url, "POST", stamp | order | {"mode": "kill", "preview": preview})
            yield Probe(api, "PUT", stamp | {"content": {"orders": [{"do": do} | orders[1]]}})
        yield Probe(f"{desk}orders/")
        for member in idle(view, saved.content["orders"] if saved else [])[:1]:
            yield Probe(f"{desk}orders/?{urlencode({'by': member.code})}")
        for word in (*held_by_rivals(view)[:1], *_tries("code", worlds, rng)[:2]):
            # What a rescue risks, and a fight with somebody who exists in one world alone.
            fight = {"target": word, "by": _able(view, "attack"), "mode": "capture", "preview": "page"}
            yield Probe(f"{desk}orders/attack/", "POST", stamp | fight)
        for word in _tries("code", worlds, rng)[:2]:
            # Nearly a rival's code, which must be offered only to one who has heard it.
            yield Probe(f"{desk}orders/find_name/", "POST", stamp | {"target": word[:-1]})
        for word in _tries("code", worlds, rng):
            # A rival's man, given an order and made the receiver.
            content = {"orders": [{"do": "gather", "by": [word]}]}
            yield Probe(api, "PUT", stamp | {"content": rng.choice((content, {"receiver": word}))})
            yield Probe(f"{desk}standing/", "POST", stamp | {"defence": "kill", "receiver": word})
        for sort, verb in (
            ("code", "kills"),
            ("name", "writes"),
            ("sponsor", "neutralises"),
            ("victim", "inquest"),
        ):
            # Whole, in part and mistyped: a reader that knew the truth would complete them.
            by, words = "".join(_able(view, "attack")), _tries(sort, worlds, rng)
            text = (
                f"“{by}” {verb} {rng.choice([*words, words[0].split()[-2:][0]])}\nThe rest guard {words[1]}"
            )
            yield Probe(f"{desk}message/", "POST", stamp | {"text": text})
            yield Probe(f"{api}read/", "POST", {"text": text})
        for word in _tries("code", worlds, rng):
            # A lead on somebody who exists in one world alone, and a deal about him.
            deal = {"to_faction": rng.choice(view.rivals)}
            tip = deal | {"about": word, "value": rng.choice(worlds[0]["name"]), "form_key": "key"}
            yield Probe(f"{desk}dossier/send/?what=name", "POST", tip)
            yield Probe(f"{desk}orders/hand_over/", "POST", stamp | deal | {"target": word})
        yield Probe(f"{desk}dossier/send/")
        # Every file, and the one report that offers a next step.
        yield Probe(f"{desk}dossier/?text=")
        yield Probe(f"/games/{game.slug}/seats/{table.number}/reports/{game.turns_published - 1}/")
        for sort in worlds[0]:
            _first, second, typo = _tries(sort, worlds, rng)
            yield Probe(f"{desk}dossier/?{urlencode({'text': second})}")
            page, key = rng.choice((("", "text"), ("board/", "text"), ("note/", "about")))
            yield Probe(f"{desk}dossier/{page}?{urlencode({key: typo})}")
        yield Probe(f"{desk}dossier/?{urlencode({'faction': rng.choice(view.rivals)})}")


def _tries(sort, worlds, rng):
    """One that only the first world has, one that only the second has, and one of those mistyped."""
    first, second = (world[sort] for world in worlds)
    only = [
        rng.choice([w for w in one if w not in other] or one)
        for one, other in ((first, second), (second, first))
    ]
    return [*only, mistyped(rng.choice(only), rng)]


def _able(view, do):
    """The best man for the order, whom the rules may yet refuse."""
    carriers, skill = {notebook.carrier for notebook in view.notebooks}, ORDERS[do].skill

    def worth(member):
        return getattr(view.settings.classes[member.class_], skill) if skill else member.code in carriers

    return [max(view.free, key=worth).code] if view.free else []
