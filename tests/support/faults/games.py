"""A staged game, its people, and the check with which every fault ends."""

import json
from datetime import timedelta
from http.client import HTTPException
from http.cookies import SimpleCookie

from factions import KEY
from factions.web.player.orders import fingerprint
from gm.models.clock import OUTAGE
from tests.support.hosting.outside import Visitor

STUCK = "could not be resolved. No order is lost."


def visitor(site, session):
    return Visitor(site, cookies=SimpleCookie({"sessionid": session, "csrftoken": "t" * 32}))


def parsed(value):
    """SQLite gives JSON as text."""
    return json.loads(value) if isinstance(value, str) else value


class Player:
    """Each of his saves names a target of its own, by which it can be found again."""

    def __init__(self, staged, seat, made):
        self.staged, self.seat, self.made = staged, seat, made
        self.browser = visitor(staged.site, made["session"])
        self.acknowledged, self.refusals, self.order = [], 0, None

    def save(self, by_form=False):
        """True if it is acknowledged, False if refused. After None he cannot know, and sends it again."""
        revision = len(self.acknowledged)
        target = f"S{self.seat}R{revision + 1}N{self.refusals}"
        try:
            saved = (self._post if by_form and self.order else self._put)(revision, target)
        except (OSError, HTTPException):
            return None
        if saved:
            self.acknowledged.append(target)
        self.refusals += saved is False
        return saved

    def _put(self, revision, target):
        asking = {"do": "find_name", "by": [self.made["analyst"]], "target": target}
        content = {"orders": [asking, {"do": "rob", "by": [self.made["bandit"]]}]}
        address = f"/api/v1/games/{self.staged.slug}/orders/"
        reply = self.browser.put(address, {"turn": 1, "revision": revision, "content": content})
        if reply.status == 200:
            self.order = json.loads(reply.text)["content"]["orders"][0]
            return True
        if reply.status == 500:
            return None
        assert (reply.status, json.loads(reply.text)["errors"][0]["code"]) == (409, "closed")
        return False

    def _post(self, revision, target):
        address = f"/{KEY}/{self.staged.slug}/{self.seat}/orders/find_name/?edit={fingerprint(self.order)}"
        reply = self.browser.post(address, turn=1, revision=revision, by=self.made["analyst"], target=target)
        if reply.status == 302:
            assert reply.headers["Location"].endswith("/orders/#order-1")
            self.order |= {"target": target}
            return True
        if reply.status == 500:
            return None
        assert (reply.status, "Turn 1 is not open" in reply.text, target in reply.text) == (200, True, True)
        return False


class StagedGame:
    def __init__(self, site, made):
        self.site, self.slug, self.game, self.turn = site, made["slug"], made["game"], made["turn"]
        self.gm = visitor(site, made["gm"])
        self.players = [Player(self, seat, each) for seat, each in enumerate(made["players"], 1)]
        self.page = f"/games/{self.slug}/turns/1/"
        #: The status at which it was last waited for, and which it must keep.
        self.expected = "open"

    def get(self, column):
        return self.site.sql(f"SELECT {column} FROM gm_turn WHERE id = ?", self.turn)[0][0]

    def set(self, column, value):
        self.site.sql(f"UPDATE gm_turn SET {column} = ? WHERE id = ?", value, self.turn)

    def count(self, rows, *values):
        return self.site.sql(f"SELECT count(*) FROM {rows}", *values)[0][0]

    def press(self, button):
        assert self.gm.post(f"{self.page}{button}/").status == 302

    def pass_deadline(self, seconds=0):
        self.set("deadline", self.site.moment(timedelta(seconds=seconds)))

    def publish_by_itself(self):
        self.site.sql("UPDATE gm_game SET auto_publish = true WHERE id = ?", self.game)

    def end_lease(self):
        assert self.get("lease")
        self.set("lease_until", self.site.moment())

    def wait_long(self):
        self.set("closed_at", self.site.moment(-OUTAGE))

    def reaches(self, status):
        self.site.wait_until(lambda: self.get("status") == status)
        self.expected = status

    def trap(self, point, action):
        (self.site.traps / f"{self.slug}.{point}").write_text(action)

    def untrap(self, point):
        (self.site.traps / f"{self.slug}.{point}").unlink()

    def caught(self, least=0):
        """The pids that have walked into its traps, once there are so many."""
        file = self.site.traps / f"{self.slug}.caught"
        file.touch()
        self.site.wait_until(lambda: len(file.read_text().split()) >= least)
        return [int(pid) for pid in file.read_text().split()]

    def notices(self, cause):
        return self.count("gm_notice WHERE turn_id = ? AND cause = ?", self.turn, cause)

    def letters(self, about):
        mine = (letter for to, letter in self.site.mail.letters if to == [f"{self.slug}@mail.test"])
        return sum(about in letter.get_content() for letter in mine)

    def check_gm_is_told(self):
        """That the turn is stuck: on its page, on his desk, by one notice and by a letter."""
        self.site.wait_until(lambda: self.letters(STUCK))
        for page in (self.page, f"/games/{self.slug}/", "/notices/"):
            assert STUCK in self.gm.get(page).text
        assert (self.notices("failed"), self.letters(STUCK)) == (1, 1)
        self.expected = "closed"
        self.check()

    def check(self):
        """What was acknowledged is kept and has run, nothing else has, and the turn has one result."""
        assert self.get("status") == self.expected
        kept = self.site.sql(
            "SELECT number, content FROM gm_submission JOIN gm_seat ON gm_seat.id = seat_id "
            "WHERE turn_id = ? ORDER BY revision",
            self.turn,
        )
        for player in self.players:
            own = [parsed(content)["orders"][0]["target"] for seat, content in kept if seat == player.seat]
            assert own == player.acknowledged
        drafts = self.site.sql("SELECT reports, snapshot FROM gm_draft WHERE turn_id = ?", self.turn)
        assert len(drafts) == (self.expected in ("review", "published"))
        for reports, _snapshot in drafts:
            for player in self.players:
                events = parsed(reports)[str(player.seat)]
                run = [event["data"]["order"] for event in events if event["code"] == "order"]
                assert [order["target"] for order in run if "target" in order] == player.acknowledged[-1:]
        if self.expected == "review":
            assert self.notices("draft") == 1
        self._check_published(parsed(drafts[0][1]) if self.expected == "published" else None)

    def _check_published(self, snapshot):
        """All of it once, or none of it."""
        seats = len(self.players) if snapshot else 0
        assert self.count("gm_report WHERE turn_id = ?", self.turn) == self.notices("published") == seats
        assert self.count("gm_turn WHERE game_id = ? AND number > 1", self.game) == bool(snapshot)
        crimes = self.count("factions_crime WHERE game_id = ?", self.game)
        assert crimes == (len(snapshot["crimes"]) if snapshot else 0)
