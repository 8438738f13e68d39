"""What must hold in every turn of every game, tried on seeded games between random players."""

import json
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import asdict, replace
from random import Random
from typing import Any, get_args

import pytest

from factions.rules import snapshot, turn
from factions.rules.events import Event, News, Notice, Secret
from factions.rules.report import log, report
from factions.rules.view import view_of
from factions.rules.world import Topic, World
from gm.contract.matching import fold
from tests.support.factions.players import Played, random_game
from tests.support.factions.referee import on_the_turn, on_the_world, rule

Game = list[Played]

ORDER_KINDS = {
    *("find_sponsors", "rob", "neutralise", "recruit", "attack", "guard", "execute"),
    *("write", "pass", "hide", "retrieve", "destroy", "discard"),
    *("gather", "inquest", "find_name", "find_faction", "find_enemy_sponsors"),
    *("give", "release", "hand_over"),
}
#: What a deal's maker is told, and what its other party is.
DEALS = {
    "coins_given": "coins_received",
    "captive_released": "member_released",
    "captive_handed_over": "captive_received",
}


@pytest.fixture(scope="module")
def games() -> list[Game]:
    return [list(random_game(seed, own=seed % 3 == 1)) for seed in range(60)]


@pytest.fixture(scope="module")
def ruled_games() -> list[Game]:
    return [list(random_game(seed, ruled=True, own=seed % 3 == 1)) for seed in range(25)]


@pytest.fixture(scope="module")
def ruled_turns(ruled_games: list[Game]) -> list[Played]:
    return [played for game in ruled_games for played in game]


@pytest.fixture(scope="module")
def turns(games: list[Game]) -> list[Played]:
    """Every turn but the founding ones."""
    return [played for game in games for played in game[1:]]


def texts(data: Any) -> Iterator[str]:
    """Every string anywhere in plain data."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from texts(list(data.items()))
    elif isinstance(data, list | tuple):
        for each in data:
            yield from texts(each)


def real_codes_and_names(world: World) -> list[str]:
    civilians = [crime.victim for crime in world.crimes if crime.offence == "robbery"]
    names = [character.name for character in world.characters.values()]
    return [*world.characters, *world.sponsors, *civilians, *names]


def test_the_games_cover_every_event_lead_and_kind_of_order(
    games: list[Game], ruled_games: list[Game]
) -> None:
    events = [event for game in games + ruled_games for played in game for event in played.result.events]
    orders = [event.data for event in events if event.code == "order"]

    assert {event.code for event in events} == {*get_args(News), *get_args(Notice), *get_args(Secret)}
    assert {event.data["what"] for event in events if event.code == "lead"} == set(get_args(Topic))
    assert {each["order"]["do"] for each in orders if each["status"] == "done"} == ORDER_KINDS
    assert {each["order"]["do"] for each in orders if each["status"] == "rejected"} == ORDER_KINDS
    assert {each["status"] for each in orders} == {"done", "cancelled", "rejected"}
    lies = {event.data["what"] for event in events if event.code == "lie"}
    assert lies == {"notebook", "culprit", "name", "faction"}
    assert {event.data["cause"] for event in events if event.code == "game_over"} >= {"victory", "turn_limit"}


def test_there_is_always_one_notebook_for_each_founding_sect(games: list[Game]) -> None:
    for game in games:
        sects = sum(founding.kind == "sect" for founding in game[0].foundings.values())
        assert len(game[0].result.world.notebooks) == sects
        for played in game[1:]:
            assert played.result.world.notebooks.keys() == played.before.notebooks.keys()


def test_a_notebook_is_hidden_or_carried_by_a_free_member_of_a_playing_faction(
    turns: list[Played], ruled_turns: list[Played]
) -> None:
    for world in (played.result.world for played in turns + ruled_turns):
        for notebook in world.notebooks.values():
            assert not world.factions[notebook.faction].out
            assert bool(notebook.carrier) != bool(notebook.hiders)
            assert notebook.carrier in {None, *(member.code for member in world.free(notebook.faction))}
            assert not any(world.characters[hider].holder for hider in notebook.hiders)


def gifts(played: Played) -> Counter[str]:
    """What each faction gains by the turn's gifts, going by the orders alone. It adds up to nothing."""
    gained, given = Counter[str](), Counter[str]()
    for event in played.result.events:
        if event.code == "order" and (event.data["order"]["do"], event.data["status"]) == ("give", "done"):
            gained[fold(event.data["order"]["to_faction"])] += event.data["order"]["coins"]
            given[fold(event.to)] += event.data["order"]["coins"]
    assert all(given[fold(name)] <= each.coins for name, each in played.before.factions.items())
    gained.subtract(given)
    return gained


def test_coins_come_from_sponsors_and_robberies_go_on_recruits_and_are_only_moved_by_gifts(
    turns: list[Played],
) -> None:
    for played in turns:
        before, after, gained = played.before, played.result.world, gifts(played)
        rules = before.settings
        robbers = [c.culprits[0] for c in after.crimes[len(before.crimes) :] if c.offence == "robbery"]
        for name, faction in after.factions.items():
            spent = sum(after.price(new) for new in after.members(name) if new.code not in before.characters)
            loot = rules.loot * sum(after.characters[robber].faction == name for robber in robbers)
            if faction.out:
                assert (faction.coins, after.sponsors_of(name)) == (0, [])
            elif name in before.factions:
                coins = before.factions[name].coins + gained[fold(name)]
                income = rules.sponsor_income * len(after.sponsors_of(name))
                assert faction.coins == coins + loot - spent + income
                assert coins + loot >= spent
            else:
                assert faction.coins == rules.start_coins - spent


def test_a_recruit_is_of_a_class_that_is_open_to_his_faction_and_no_safe_attacker_falls(
    turns: list[Played],
) -> None:
    for played in turns:
        world, table = played.result.world, played.before.settings.classes
        for event in played.result.events:
            if event.code == "recruited":
                recruit = world.characters[event.data["code"]]
                assert world.factions[recruit.faction].kind in table[recruit.class_].kinds
            elif event.code == "attacked":
                assert not any(
                    "safe" in table[world.characters[code].class_].traits for code in event.data["lost"]
                )


def with_the_free(played: Played) -> Iterator[tuple[Event, set[str]]]:
    """Each event, and who was free when its order came up, going by what the factions were told."""
    free = {code for code, character in played.before.characters.items() if character.free}
    at_start, during = set(free), None
    for event in played.result.events:
        if event.during != during:
            at_start, during = set(free), event.during
        yield event, at_start
        if event.code in ("member_died", "member_captured"):
            free.discard(event.data["code"])
        elif event.code in ("member_rescued", "member_escaped", "member_released", "recruited"):
            free.add(event.data["code"])
    world = played.result.world
    founders = {code for code, each in world.characters.items() if each.faction not in played.before.factions}
    assert free | founders == {code for code, character in world.characters.items() if character.free}


def test_the_dead_and_the_captive_never_act_or_fight(turns: list[Played]) -> None:
    for played in turns:
        for event, free in with_the_free(played):
            if event.code == "crime":
                assert set(event.data["culprits"]) <= free
            elif event.code == "fight":
                assert set(event.data["defenders"]) <= free
            elif event.code == "order" and event.data["status"] == "done" and event.data["order"]["by"]:
                order = event.data["order"]
                present = [fold(code) in set(map(fold, free)) for code in order["by"]]
                assert any(present) if order["despite_losses"] else all(present)


def test_nobody_takes_part_in_two_orders_of_a_turn(turns: list[Played]) -> None:
    for played in turns:
        orders = (event.data for event in played.result.events if event.code == "order")
        busy = [fold(code) for each in orders if each["status"] != "rejected" for code in each["order"]["by"]]
        assert len(busy) == len(set(busy))


def test_the_dead_stay_dead_and_nobody_changes_sides(turns: list[Played]) -> None:
    for played in turns:
        for code, was in played.before.characters.items():
            now = played.result.world.characters[code]
            assert replace(now, holder=was.holder, fate=was.fate) == was
            assert was.alive or now == was


def test_every_captive_is_alive_and_held_by_another_faction_that_is_in_the_game(
    turns: list[Played], ruled_turns: list[Played]
) -> None:
    for world in (played.result.world for played in turns + ruled_turns):
        playing = {faction.name for faction in world.playing()}
        assert playing == {character.faction for character in world.characters.values() if character.free}
        for captive in (each for each in world.characters.values() if each.holder):
            assert captive.alive
            assert captive.faction in playing
            assert captive.holder in playing - {captive.faction}


def test_the_same_inputs_give_the_same_result_and_are_left_unchanged(games: list[Game]) -> None:
    for game in games[:15]:
        before, foundings, _, dice, result, _ = game[0]
        assert turn.start(before, dict(reversed(foundings.items())), dice) == result
        assert before == World(before.settings)
        world = deepcopy(result.world)
        for before, _, plans, dice, result, _ in game[1:]:
            world.settings = before.settings
            kept = deepcopy(world)
            again = turn.resolve(world, dict(reversed(plans.items())), dice)
            assert again == result
            assert world == kept
            world = again.world


def test_a_game_can_be_stored_as_json_and_played_on_from_there(games: list[Game]) -> None:
    for game in games[:20]:
        world = None
        for played in game:
            if world:
                world.settings = played.before.settings
                assert turn.resolve(world, played.plans, played.dice).events == played.result.events
            # Sorted, as a database may keep an object's keys in any order.
            stored = json.dumps(snapshot.dump(played.result.world), sort_keys=True)
            world = snapshot.load(json.loads(stored), world)
            assert world == played.result.world
            assert json.loads(json.dumps(log(played.result.events))) == log(played.result.events)


def test_codes_and_names_are_unique_and_no_invented_one_is_ever_real(games: list[Game]) -> None:
    for world in (game[-1].result.world for game in games):
        real = [fold(text) for text in real_codes_and_names(world)]
        invented = {fold(lead.value) for lead in world.leads if lead.lie and lead.what in ("culprit", "name")}
        assert len(real) == len(set(real))
        assert invented.isdisjoint(real)


def test_a_lead_is_false_exactly_when_it_is_a_lie_and_no_lie_is_confirmed(games: list[Game]) -> None:
    for world in (game[-1].result.world for game in games):
        true = {("sponsor", fold(each.faction), each.code) for each in world.sponsors.values()}
        for each in world.characters.values():
            facts = {"name": each.name, "faction": each.faction, "class": each.class_, "suspect": ""}
            true |= {(what, fold(each.code), value) for what, value in facts.items()}
        for crime in world.crimes:
            victim = fold(crime.victim)
            true |= {("culprit", victim, culprit) for culprit in crime.culprits}
            if crime.notebook:
                true.add(("notebook", victim, ""))
            if crime.offence == "neutralised":
                true |= {("neutralised", victim, crime.loser or ""), ("sponsor_lost", victim, "")}
            else:
                true.add((crime.offence, victim, ""))
        for lead in (lead for lead in world.leads if lead.what != "no_more_sponsors"):
            assert ((lead.what, fold(lead.about), lead.value) in true) != lead.lie
            assert not (lead.lie and lead.confirmed)


def test_a_faction_sees_no_code_or_name_that_it_was_not_told_and_did_not_type(games: list[Game]) -> None:
    for game in games[:30]:
        typed: dict[str, set[str]] = {}
        for played in game:
            world = played.result.world
            real = set(map(fold, real_codes_and_names(world)))
            for name in world.factions:
                if name in played.plans:
                    typed.setdefault(name, set()).update(texts(played.plans[name].model_dump()))
                known = {
                    *typed.get(name, ()),
                    *(text for member in world.members(name) for text in (member.code, member.name)),
                    *(sponsor.code for sponsor in world.sponsors.values() if sponsor.faction == name),
                    *(text for t in world.leads if t.faction == name for text in (t.about, t.value)),
                }
                seen = set(texts([report(played.result.events, name), asdict(view_of(world, name))]))
                assert set(map(fold, seen)) & real <= set(map(fold, known))


def test_a_report_names_a_rival_only_in_news_leads_orders_a_notebook_sent_and_deals(
    turns: list[Played],
) -> None:
    naming = {*get_args(News), "lead", "order", "notebook_received", *DEALS, *DEALS.values()}
    for result in (played.result for played in turns):
        for name in result.world.factions:
            events = report(result.events, name)
            rest = [told for told in events if told["code"] not in {*naming, "order_stopped"}]
            assert result.world.factions.keys().isdisjoint(texts(rest))
            # An order that stops names nobody whom it did not name as it was given.
            stopped, given = ([t for t in events if t["code"] == code] for code in ("order_stopped", "order"))
            rivals = set(texts(stopped)) & result.world.factions.keys()
            assert set(map(fold, rivals)) <= set(map(fold, texts(given)))
            assert {told["code"] for told in rest}.isdisjoint(get_args(Secret))


def test_a_deal_is_never_cancelled_and_only_its_two_parties_hear_of_it(turns: list[Played]) -> None:
    for events in (played.result.events for played in turns):
        for deal in (e for e in events if e.code == "order" and e.data["rule"].startswith("12")):
            caused = [event for event in events if event.during == deal.during and event is not deal]
            assert deal.data["status"] == ("done" if caused else "rejected")
            if caused:
                own, other, *leads = caused
                assert (own.to, other.code) == (deal.to, DEALS[own.code])
                assert (own.data["faction"], other.data["faction"]) == (other.to, own.to)
                learned = [("lead", other.to)] if other.code == "captive_received" else []
                assert [(each.code, each.to) for each in leads] == learned


def with_other_secrets(world: World, name: str) -> World:
    """A world that the faction cannot tell from this one: no code or name that it has heard of exists."""
    other = world.copy()
    other.crimes, class_ = [], next(iter(world.settings.classes))
    other.leads = [replace(lead, lie=not lead.lie) for lead in world.leads if lead.faction == name]
    other.notebooks = {key: each for key, each in world.notebooks.items() if each.faction == name}
    other.sponsors = {key: each for key, each in world.sponsors.items() if each.faction == name}
    for each in world.factions.values():
        if each.name != name:
            other.factions[each.name] = replace(each, coins=1, defence="alive", receiver=None, kept=())
    for each in world.characters.values():
        if name not in (each.faction, each.holder):
            del other.characters[each.code]
            code = f"Other {each.code}"
            other.characters[code] = replace(each, code=code, name=f"Other {each.name}", class_=class_)
    return other


def rejections(result: turn.Result, name: str) -> list[tuple[int, dict[str, Any]]]:
    orders = (told for told in report(result.events, name) if told["code"] == "order")
    return [(told["order"], told["data"]) for told in orders if told["data"]["status"] == "rejected"]


def test_neither_a_view_nor_a_rejection_depends_on_secrets(turns: list[Played]) -> None:
    for played in turns[::3]:
        for name, plan in played.plans.items():
            other = with_other_secrets(played.before, name)
            assert view_of(other, name) == view_of(played.before, name)
            result = turn.resolve(other, {name: plan}, played.dice)
            assert rejections(result, name) == rejections(played.result, name)


def rolls(result: turn.Result) -> dict[tuple[Any, ...], list[int]]:
    return {tuple(event.data["key"]): event.data["faces"] for event in result.events if event.code == "roll"}


def test_no_ruling_on_the_world_changes_a_die_or_what_an_order_did(turns: list[Played]) -> None:
    rng, carried_out = Random(0), set()
    for played in turns:
        ruling = on_the_world(rng, played)
        result, void = rule(played, [ruling])
        assert rolls(result) == rolls(played.result)
        assert [e for e in result.events if e.during] == [e for e in played.result.events if e.during]
        if void:
            assert result == played.result, ruling
        else:
            carried_out.add(ruling["do"])
    assert len(carried_out) == 11


def test_after_a_ruling_on_the_turn_every_other_die_that_is_still_rolled_falls_as_it_did(
    turns: list[Played],
) -> None:
    rng, compared = Random(0), Counter[str]()
    for played in turns:
        ruling = on_the_turn(rng, played)
        was, now = rolls(played.result), rolls(rule(played, [ruling])[0])
        if ruling["do"] == "faces":
            assert now.pop(tuple(ruling["key"])) == ruling["faces"]
        for key in was.keys() & now.keys():
            # A group that has lost a man rolls fewer dice, and those are the same ones.
            fewest = min(len(was[key]), len(now[key]))
            assert was[key][:fewest] == now[key][:fewest], (ruling, key)
            compared[ruling["do"]] += 1
    assert min(compared[do] for do in ("faces", "order", "initiative", "withhold")) > 100


def test_no_ruling_gives_two_people_one_code_or_name(ruled_turns: list[Played]) -> None:
    for world in (played.result.world for played in ruled_turns):
        coded = [*world.characters.values(), *world.sponsors.values()]
        codes = [fold(code) for each in coded for code in each.codes]
        names = [fold(each.name) for each in world.characters.values()]
        assert (len(codes), len(names)) == (len(set(codes)), len(set(names)))


def test_a_ruling_on_a_rival_changes_nothing_that_a_faction_is_told(turns: list[Played]) -> None:
    rng, compared = Random(1), 0
    for played in turns:
        ruling = on_the_world(rng, played)
        result, after = rule(played, [ruling])[0], played.result.world
        if [e for e in result.events if e.public] != [e for e in played.result.events if e.public]:
            continue
        # The informers name only the free, so a change of that may change whom they name.
        informed = any(each.source == "informer" and each.turn == played.before.turn for each in after.leads)
        # A captive who is moved to his holder's faction is free.
        moved = result.world.characters.get(ruling["code"]) if ruling["do"] == "move" else None
        freed = moved and moved.free and not after.characters[moved.code].free
        if informed and (freed or ruling["do"] in ("kill", "free", "capture")):
            continue
        # Where they speak of each rival apart, so may a change of sides.
        if informed and ruling["do"] == "move" and after.settings.informers_each_rival:
            continue
        named = [after.bearer(text) or after.notebooks.get(text) for text in texts(ruling)]
        concerned = {*texts(ruling), *(each.faction for each in named if each)}
        concerned |= {getattr(each, "holder", None) for each in named}
        # A captive who vanished with his faction had a holder until then.
        gone = (event for event in played.result.events if event.code == "captive_gone")
        concerned |= {event.to for event in gone if event.data["code"] in texts(ruling)}
        # An informer gives the code that his man has now.
        tips = (each for each in after.leads if each.source == "informer" and each.turn == played.before.turn)
        concerned |= {tip.faction for tip in tips if ruling["do"] == "rename" and tip.about in texts(ruling)}
        for name in after.factions.keys() - concerned:
            assert report(result.events, name) == report(played.result.events, name), ruling
            assert view_of(result.world, name) == view_of(after, name), ruling
            compared += 1
    assert compared > 500
