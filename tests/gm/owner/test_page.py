import pytest

from gm.games import lifecycle
from gm.models import Channel, Game, User
from gm.notifications import delivery, subscriptions
from gm.settings import file, live, network
from gm.turns.locking import Conflict
from tests.support.client import CSRF, Browser
from tests.support.mail_servers import mail_server
from tests.support.servers import free_port
from tests.support.telegram.server import telegram_server

FIELDS = {"address": "address", "network": "on", "accounts": "gms", "mail": "host", "telegram": "token"}
SECRETS = """
EMAIL_URL = smtp://gm:hunter2@127.0.0.1:1
EMAIL_FROM = gm@mail.test
TELEGRAM_BOT_TOKEN = 7:hunter2
TELEGRAM_BOT_NAME = the_bot
TELEGRAM_PROXY = http://gm:hunter2@127.0.0.1:1
"""


def save(browser, part, **typed):
    return browser.get("/site/").form_with(FIELDS[part]).send(part, **typed)


def given(site, text):
    site.write_text(text)
    live.refresh()


def test_nobody_but_the_first_account_finds_it(owner, visit_as, site):
    other = visit_as("Rem")
    assert ["/site/" in each.get("/").html for each in (owner, other)] == [True, False]
    assert other.get("/site/").status == 404
    assert (
        other.post("/site/", {CSRF: other.token(), "part": "address", "address": "http://127.0.0.1:1"}).status
        == 404
    )
    assert not site.exists()


def test_no_stored_secret_is_shown(owner, site):
    given(site, SECRETS)
    pages = [owner.get("/site/"), save(owner, "mail", port=0), save(owner, "telegram", api_url="nonsense")]
    assert all("gm@mail.test" in page.html and "hunter2" not in page.html for page in pages)


@pytest.mark.parametrize(
    ("part", "typed", "refusal"),
    [
        ("mail", {"host": "localhost"}, "Type the password"),
        ("mail", {"port": 2}, "Type the password"),
        ("mail", {"host": "gm@localhost"}, "name alone"),
        ("telegram", {"api_url": "https://127.0.0.1:2"}, "Paste the token"),
        ("telegram", {"proxy": "http://***@127.0.0.1:2"}, "type its login"),
        ("address", {"address": "games.test"}, "Start with https://"),
        ("address", {"address": "http://localhost\nRESET_BY_MAIL = yes"}, "one line"),
        ("accounts", {"gms": "Nobody"}, "no account “Nobody”"),
    ],
)
def test_a_refused_change_says_why_and_sends_no_secret_to_a_new_host(owner, site, part, typed, refusal):
    given(site, SECRETS)
    assert refusal in save(owner, part, **typed).text
    assert site.read_text() == SECRETS


def test_a_variable_is_named_and_its_token_keeps_its_address(owner, site, settings, monkeypatch):
    with telegram_server() as telegram, telegram_server() as other:
        for name, value in telegram.variables.items():
            monkeypatch.setenv(name, value)
        page = owner.get("/site/")
        assert "started with: TELEGRAM_API_URL TELEGRAM_BOT_TOKEN TELEGRAM_PROXY" in page.text
        elsewhere = other.variables["TELEGRAM_API_URL"]
        owner.post(
            "/site/", {CSRF: owner.token(), "part": "telegram", "api_url": elsewhere, "proxy": elsewhere}
        )
    assert (other.calls, file.read(site), bool(telegram.calls)) == ([], {}, True)


def test_the_bot_is_named_by_telegram_and_another_address_unties_every_chat(owner, settings):
    with telegram_server() as first, telegram_server() as second:
        here, there = (each.variables["TELEGRAM_API_URL"] for each in (first, second))
        assert save(owner, "telegram", token="1:wrong", api_url=here).form_with("token")["token"] == "1:wrong"
        assert not settings.TELEGRAM_BOT_TOKEN
        assert "@the_bot" in save(owner, "telegram", token=first.token, api_url=here).text
        Channel.objects.create(user=User.objects.get(), kind="telegram", address="5")
        assert "The bot answers" in save(owner, "telegram").text
        assert Channel.objects.exists()
        save(owner, "telegram", token=second.token, api_url=there)
        assert not Channel.objects.exists()
    owner.get("/site/").form_with("token").send("telegram-off")
    assert not settings.TELEGRAM_BOT_TOKEN


def test_mail_that_the_page_set_up_carries_no_reset_until_the_file_allows_it(owner, visit_as, site):
    gm = visit_as("Rem")
    Channel.objects.create(
        user=User.objects.named("Rem"), kind="email", address="rem@mail.test", confirmed=True
    )
    subscriptions.ask_for_reset("Rem")
    with mail_server() as mail:
        server = {"host": "127.0.0.1", "scheme": "smtp", "port": mail.port, "sender": "gm@mail.test"}
        assert "The mail server works" in save(owner, "mail", **server, to="ryuk@mail.test").text
        assert "does not reset" in gm.get("/lost-password/").text
        delivery.deliver_due()
        assert [to for to, _letter in mail.letters] == [["ryuk@mail.test"]]
        given(site, site.read_text("utf-8-sig").replace("= no", "= yes"))
        gm.get("/lost-password/").form().send(name="Rem")
        delivery.deliver_due()
        assert "/new-password/" in mail.texts()[1]


def test_a_password_with_any_character_is_kept_as_typed(owner, settings):
    password = "п@р: #'ь/%41"
    save(owner, "mail", host="127.0.0.1", port=1, login="gm@mail.test", password=password, sender="a@b.test")
    assert "test failed" in save(owner, "mail", sender="c@b.test").text
    assert (password, "c@b.test") == (settings.EMAIL_HOST_PASSWORD, settings.DEFAULT_FROM_EMAIL)


def test_after_a_wrong_address_the_old_one_still_works(visit_as, site, settings):
    given(site, "BASE_URL = http://old.test")
    owner = visit_as("Ryuk", "old.test")
    for _again in range(2):
        wrong = f"https://127.0.0.1:{free_port()}"
        assert "Nothing answers there" in save(owner, "address", address=wrong).text
        assert (wrong, False) == (settings.BASE_URL, settings.RESET_BY_MAIL)
    signing_in = visit_as("Rem", "old.test")
    signing_in.client.logout()
    signing_in.get("/sign-in/")
    assert not signing_in.client.cookies["csrftoken"]["secure"]
    save(visit_as("Ryuk"), "address", address="")
    assert owner.get("/").status == 400


def test_a_broken_file_is_shown_and_not_overwritten(owner, site):
    given(site, "\nSIGN_UP = perhaps")
    assert (
        "line 2: SIGN_UP must be"
        in owner.post("/site/", {CSRF: owner.token(), "part": "network", "on": "on"}).text
    )
    assert site.read_text() == "\nSIGN_UP = perhaps"


def test_only_the_chosen_start_games(owner, visit_as):
    chosen, other = visit_as("Rem"), visit_as("Sidoh")
    save(owner, "accounts", sign_up="open", run_games="chosen", gms="rem\n")
    assert other.get("/sign-up/", follow=False).status == 302
    for path in ("/new/death-note/", "/import/", "/bazpors/table/"):
        assert [each.get(path).status for each in (owner, chosen, other)] == [200, 200, 403]
        assert [path in each.get("/").html for each in (chosen, other)] == [True, False]
    with pytest.raises(Conflict, match="who may start games"):
        lifecycle.create(Game(gm=User.objects.named("Sidoh"), kind_key="death-note", title="No"), 2)


def test_signing_up_opens_and_closes_at_once(owner):
    visitor = Browser()
    visitor.client.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    for choice, is_open in (("open", True), ("invitation", False)):
        assert save(owner, "accounts", sign_up=choice).form_with("gms")["sign_up"] == choice
        assert ("/sign-up/" in visitor.get("/sign-in/").html) == is_open
        assert (visitor.get("/sign-up/", follow=False).status == 200) == is_open


def test_an_old_tab_opens_no_sign_up_and_gives_back_no_right(owner, visit_as, settings):
    visit_as("Rem"), visit_as("Sidoh")
    old = save(owner, "accounts", sign_up="open", gms="Rem\nSidoh").form_with("gms")
    save(owner, "accounts", sign_up="invitation", gms="Rem")
    assert old.send("accounts", run_games="chosen").form_with("gms")["gms"] == "Rem"
    assert (settings.SIGN_UP, settings.RUN_GAMES) == ("invitation", "chosen")
    assert "Meanwhile this was saved here: “Rem”" in old.send("accounts", gms="Sidoh").text


def test_one_who_is_struck_off_starts_no_game_until_everybody_may(owner, visit_as):
    struck, paths = visit_as("Rem"), ("/new/death-note/", "/practice/death-note/")
    for who, gms, status in (("chosen", "Rem", 200), ("chosen", "", 403), ("everybody", "", 200)):
        shown = save(owner, "accounts", run_games=who, gms=gms).form_with("gms")
        assert (shown["run_games"], shown["gms"].strip()) == (who, gms)
        assert [struck.get(path).status for path in paths] == [status, 200]


def test_invitations_follow_the_laptops_address_and_have_qr_codes(owner, monkeypatch):
    game = lifecycle.create(Game(gm=User.objects.get(), kind_key="death-note", title="Club"), 2)
    assert 'class="qr"' not in owner.get(game.get_absolute_url()).html
    save(owner, "network", on=True)
    for address in ("127.0.0.2", "127.0.0.3"):
        monkeypatch.setattr(network, "adapters", lambda address=address: {"Wi-Fi": address})
        live.refresh(now=True)
        lobby = owner.get(game.get_absolute_url()).html
        assert lobby.count(f"http://{address}:8000/join/") == lobby.count('class="qr"') == 2
