import pytest
from django.core.exceptions import ImproperlyConfigured

from gm.settings import changeable
from gm.settings import environment as read
from tests.support.hosting.outside import manage
from tests.support.servers import environment, free_port

pytestmark = pytest.mark.slow


BAD = {
    "PORT": ["http", "0", "65536", "-1", "$PORT"],
    "PROXY_COUNT": ["yes", "-1"],
    "SIGN_UP": ["yes", "Open"],
    "BASE_URL": [
        "games.test",
        "ftp://games.test",
        "https://",
        "https://games.test/death-note",
        "https://games.test?page",
        "https://games.test:port",
        "https://gm@games.test",
        "https://two words.test",
        "https://games..test",
        "http://[::1",
    ],
    "DATABASE_URL": [
        "mysql://gm:secret@db.test/gm",
        "postgres://db.test",
        "postgres://gm:secret/x@db.test/gm",
    ],
    "EMAIL_URL": ["mail.test", "imap://gm:secret@mail.test", "smtp://gm:secret@mail.test:port"],
    "TELEGRAM_BOT_TOKEN": ["secret", "123:secret/../other"],
    "TELEGRAM_PROXY": ["gm:secret@proxy.test", "tg://proxy?secret=1"],
    "REDIS_URL": [
        "queue.test:6379",
        "amqp://:secret@queue.test",
        "redis://queue.test:port",
        "redis://q.test/a",
    ],
}


@pytest.fixture(autouse=True)
def nothing_set(monkeypatch):
    for name in BAD:
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(("name", "value"), [(name, value) for name in BAD for value in BAD[name]])
def test_a_bad_value_is_refused_by_name_without_showing_a_password(name, value, monkeypatch, tmp_path):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must") as refusal:
        read.database(tmp_path), read.redis_url(), changeable.read(tmp_path / "settings.txt")
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("name", BAD)
def test_serve_stops_at_a_bad_value_with_one_line(name, tmp_path):
    done = manage(environment(tmp_path, **{name: BAD[name][0]}), "serve")
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert line.startswith(f"{name} must")


@pytest.mark.parametrize(
    ("typed", "origin", "host"),
    [
        ("", "http://127.0.0.1:8000", "127.0.0.1"),
        (" HTTPS://Games.Test:443/ ", "https://games.test", "games.test"),
        ("http://games.test:443", "http://games.test:443", "games.test"),
        ("https://пример.test", "https://xn--e1afmkfd.test", "xn--e1afmkfd.test"),
        ("http://[::1]:8080", "http://[::1]:8080", "[::1]"),
    ],
)
def test_base_url_is_spelled_as_a_browser_spells_it(typed, origin, host, monkeypatch):
    monkeypatch.setenv("BASE_URL", typed)
    found = changeable.from_texts(read.variables())
    assert (found["BASE_URL"], found["ALLOWED_HOSTS"][0]) == (origin, host)


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("DATA_DIR", str(tmp_path / "file"))
    with pytest.raises(ImproperlyConfigured, match="DATA_DIR: cannot make the folder"):
        read.data_dir()


def test_an_emptied_key_is_refused(tmp_path):
    (tmp_path / "secret_key").touch()
    with pytest.raises(ImproperlyConfigured, match="secret_key is empty"):
        read.secret_key(tmp_path)


def test_each_site_gets_a_key_of_its_own(tmp_path_factory):
    first, second = (read.secret_key(tmp_path_factory.mktemp("site")) for _ in range(2))
    assert first != second


def test_a_database_that_does_not_answer_is_named_without_a_traceback(tmp_path):
    done = manage(environment(tmp_path, DATABASE_URL=f"postgres://gm@127.0.0.1:{free_port()}/gm"), "serve")
    assert done.returncode == 1
    assert "Cannot use the database that DATABASE_URL names" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_mail_url_gives_its_schemes_port_and_a_password_with_any_character(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+ssl://gm%40mail.test:p%2F%40ss@mail.test")
    monkeypatch.setenv("EMAIL_FROM", "gm@mail.test")
    mail = changeable.mail(read.variables())
    assert (mail["EMAIL_PORT"], mail["EMAIL_USE_SSL"], mail["EMAIL_USE_TLS"]) == (465, True, False)
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("gm@mail.test", "p/@ss")
