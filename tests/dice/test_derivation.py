"""The dice of a recorded game, derived from docs/dice.md alone. Nothing of the project is imported."""

import hashlib
import json
import re
from collections import Counter

from tests.support.paths import FIXTURES, ROOT

GAME = json.loads((FIXTURES / "game-1.json").read_bytes())


def mac(key, text):
    """HMAC-SHA256, by RFC 2104, for a key of up to one block."""
    inner, outer = (bytes(byte ^ pad for byte in key.ljust(64, b"\0")) for pad in (0x36, 0x5C))
    return hashlib.sha256(outer + hashlib.sha256(inner + text.encode("utf-8")).digest()).digest()


def spelled(value):
    if isinstance(value, list):
        return "[" + ",".join(map(spelled, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def derived(secret, turn, salts, key, size):
    seed = mac(secret.encode("utf-8"), spelled([turn, sorted(salts)]))
    faces = []
    for index in range(size):
        attempt = 0
        while (number := int(mac(seed, f"{spelled(key)}:{index}:{attempt}").hex(), 16)) >= 2**256 - 6:
            attempt += 1
        faces.append(number % 10 + 1)
    return faces


def rolls():
    """Every roll that the GM did not set, in every draft: its turn, salts, key and faces."""
    for turn in GAME["turns"]:
        for event in (event for draft in turn["drafts"] for event in draft["log"]):
            start, data = (turn["number"], list(turn["salts"].values())), event["data"]
            if event["code"] == "roll" and not data["fixed"]:
                yield *start, data["key"], data["faces"]
            for each in data["factions"] if event["code"] == "initiative" else ():
                for ties, face in enumerate(each["faces"]):
                    yield *start, [each["faction"], "initiative", ties], [face]


def test_fault_13_every_roll_of_a_recorded_game_can_be_derived_again():
    found = list(rolls())
    assert hashlib.sha256(GAME["secret"].encode()).hexdigest() == GAME["commitment"]
    assert [faces for *_, faces in found] == [derived(GAME["secret"], *r[:3], len(r[3])) for r in found]
    assert len(found) > 50


def test_fault_13_a_players_die_is_uniform_over_his_own_salts_whatever_the_secret():
    key = ["Docks", "rob", "", 0]
    for secret in ("0" * 64, "chosen by the host"):
        counts = Counter(derived(secret, 1, [f"salt{n:04}"], key, 1)[0] for n in range(3000))
        assert sorted(counts) == list(range(1, 11))
        # Fair dice pass 27.9 once in a thousand tries.
        assert sum((count - 300) ** 2 / 300 for count in counts.values()) < 27.9


def test_the_listing_and_the_example_in_the_docs_are_right():
    page, names = (ROOT / "docs/dice.md").read_text("utf-8"), {}
    listing = re.search("```python\n(.*?)```", page, re.S)[1]
    exec(listing, names)
    assert len(listing.splitlines()) <= 20
    for turn, salts, key, faces in rolls():
        assert [names["face"](GAME["secret"], turn, salts, key, at) for at in range(len(faces))] == faces
    example = derived("secret", 3, ["salt", "pepper"], ["Клан", "attack", "kid", 0], 5)
    assert f"faces {', '.join(map(str, example))}." in page
