import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from factions import store
from factions.rules.classes import AUTHORS
from factions.simulator.series import Score, summary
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


def test_the_summary_counts_wins_by_kind_and_takes_the_median_of_all_games():
    scores = [Score(10, "sect"), Score(40, None), Score(12, "sect"), Score(15, "police")]
    wins = {"sect": 2, "mafia": 0, "police": 1}
    assert summary(scores) == {"games": 4, "decided": 3, "median_turns": 13.5, "wins": wins}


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
        Score(world.turn - 1, world.factions[won[0]].kind if won else None)
        for world, won in zip(worlds, winners, strict=True)
    ]
    assert json.loads(done.stdout) == summary(scores)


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
