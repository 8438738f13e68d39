import json
from collections import Counter
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from factions import store
from factions.rules.classes import AUTHORS
from factions.rules.world import KINDS, Settings
from factions.simulator.match import Match
from factions.simulator.scores import Score, score, summary
from gm.archive import importing, reading
from gm.archive.verify.checking import verify
from tests.support.cast import account
from tests.support.factions.house_table import RUSSIAN
from tests.support.hosting.outside import manage
from tests.support.servers import environment


def simulate(*arguments):
    out = StringIO()
    call_command("simulate", *map(str, arguments), stdout=out)
    return out.getvalue()


def deaths_in(world):
    dead = [each for each in world.characters.values() if each.fate not in (None, "gone")]
    written = sum(crime.notebook for crime in world.crimes if crime.offence == "murder")
    return {"notebook": written, "fight": len(dead) - written, "execution": 0}


def test_the_summary_counts_wins_by_kind_and_takes_the_median_of_all_games():
    deaths = {"notebook": 1, "fight": 3, "execution": 0}
    scores = [Score(*each, deaths) for each in ((10, "sect"), (40, None), (12, "sect"), (15, "police"))]
    assert summary(scores) == {
        **{"games": 4, "decided": 3, "median_turns": 13.5, "wins": {"sect": 2, "mafia": 0, "police": 1}},
        "deaths": {"notebook": 4, "fight": 12, "execution": 0},
    }


def test_each_death_is_counted_by_the_order_that_caused_it():
    causes = {"write": "notebook", "attack": "fight", "execute": "execution"}
    expected, counted = Counter(), Counter()
    for seed in range(6):
        game = list(Match(str(seed), Settings(turn_limit=20), KINDS * 2).turns())
        counted.update(score(game).deaths)
        for events in (played.result.events for played in game):
            orders = {event.during: event.data["order"]["do"] for event in events if event.code == "order"}
            expected.update(causes[orders[event.during]] for event in events if event.code == "member_died")
        if len(expected) == len(causes):
            break
    assert (counted, len(expected)) == (expected, len(causes))


def test_factions_sets_who_plays(tmp_path):
    simulate("--games", 1, "--turns", 1, "--factions", "police, Sect,sect,mafia", "--export", tmp_path)
    founded = reading.read((tmp_path / "game-0001.json").read_bytes()).turns[0].draft.snapshot["factions"]
    assert [each["kind"] for each in founded] == ["police", "sect", "sect", "mafia"]


def test_it_needs_no_database_and_its_exports_verify_import_and_agree_with_its_json(tmp_path, db):
    folder = tmp_path / "new" / "games"
    done = manage(
        environment(tmp_path / "data"), "simulate", "--games=2", "--seed=a", f"--export={folder}", "--json"
    )
    assert (done.stderr, list(tmp_path.rglob("*.sqlite3"))) == ("", [])
    files = [path.read_bytes() for path in sorted(folder.iterdir())]
    assert [verify(raw).fault for raw in files] == [None, None]
    worlds = [
        store.load(importing.create(importing.check_file(raw), account(f"gm{n}")))
        for n, raw in enumerate(files)
    ]
    winners = [[seat.title for seat in reading.read(raw).seats if seat.won] for raw in files]
    scores = [
        Score(world.turn - 1, world.factions[won[0]].kind if won else None, deaths_in(world))
        for world, won in zip(worlds, winners, strict=True)
    ]
    total = json.loads(done.stdout)
    # A world does not tell an execution from a death in a fight over a captive.
    total["deaths"] |= {"fight": total["deaths"]["fight"] + total["deaths"]["execution"], "execution": 0}
    assert total == summary(scores)


def test_the_same_seed_gives_the_same_games_and_the_options_reach_them(tmp_path):
    (tmp_path / "table.csv").write_bytes(RUSSIAN.encode("cp1251"))

    def game(seed, name):
        options = ("--turns", 2, "--no-informers", "--classes", tmp_path / "table.csv")
        assert "Decided       0 (0%)" in simulate(
            "--games", 1, "--seed", seed, *options, "--export", tmp_path / name
        )
        return reading.read((tmp_path / name / "game-0001.json").read_bytes())

    first, again, other = game(7, "first"), game(7, "again"), game(8, "other")
    logs = [[turn.draft.log for turn in each.turns] for each in (first, again, other)]
    assert logs[0] == logs[1] != logs[2]
    assert (len(first.turns), first.settings["informers"]) == (3, False)
    assert first.settings["classes"]["engineer"]["price"] == 60


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--games", "0"), "'0' is not a whole number from 1"),
        (("--factions", "sect,cops"), "'cops' is not one of sect, mafia, police"),
        (("--factions", "sect"), "2 to .* factions, not 1"),
        (("--factions", "police,police"), "police need a sect or a mafia"),
        (("--turns", "many"), "'many' is not a whole number from 1"),
        (("--classes", "{}/absent.csv"), "absent.csv"),
        (("--classes", "{}/dear.csv"), "the cheapest class costs 900, but a sect starts with 200"),
        (("--export", "{}/dear.csv"), "Cannot write to .*dear.csv"),
    ],
)
def test_bad_input_is_refused_with_its_cause(tmp_path, arguments, cause):
    rows = (f"{name},900,1,1,1,1" for name in AUTHORS)
    (tmp_path / "dear.csv").write_text("\n".join(["class,price,force,robbery,investigation,sponsors", *rows]))
    with pytest.raises(CommandError, match=cause):
        simulate(*(each.format(tmp_path) for each in arguments))
