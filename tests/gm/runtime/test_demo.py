import pytest

from tests.support.hosting.outside import Visitor, links
from tests.support.servers import free_port, running

pytestmark = pytest.mark.slow


def follow(server, link):
    """The path of the game that the link signs in to."""
    visitor = Visitor(server)
    game = visitor.get(link).headers["Location"]
    assert visitor.get("/").status == 200
    assert set(visitor.cookies) == {"demo_session", "demo_csrf"}
    return game


def test_the_demo_keeps_to_itself_and_starts_again_with_the_same_games_and_new_links(tmp_path):
    real_site = {
        "DATABASE_URL": f"postgres://gm@127.0.0.1:{free_port()}/gm",
        "REDIS_URL": f"redis://127.0.0.1:{free_port()}/0",
        "BASE_URL": "https://games.test",
    }
    with running("demo", tmp_path, **real_site) as first:
        old = links(first.output(), "demo")
        assert len(set(old)) == 1 + 3 * 4
        assert all(link.startswith(first.url) for link in old)
        games = {follow(first, link) for link in old[1:]}
        assert len(games) == 3
        assert follow(first, old[0]) == "/"
        assert first.stop() == 0
        assert "redis" not in first.output().lower()
    assert [path.name for path in tmp_path.iterdir()] == ["demo"]
    assert {"db.sqlite3", "secret_key"} <= {path.name for path in (tmp_path / "demo").iterdir()}

    with running("demo", tmp_path) as second:
        assert {follow(second, link) for link in links(second.output(), "demo")} == {"/", *games}
        assert {Visitor(second).get(link).status for link in old} == {404}
