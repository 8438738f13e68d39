"""Inputs that fill a limit with one thing, each with a part of the answer that it must get."""

import json
from itertools import count

from gm.contract import limits
from mafia.limits import MAX_ROUNDS
from tests.support.limits.damaging import changed
from tests.support.paths import FIXTURES

GAME, MAFIA = (json.loads((FIXTURES / f"game-{n}.json").read_bytes()) for n in (2, 3))
DRAFT = ("turns", 3, "drafts", 0)
WORLD = (*DRAFT, "snapshot")
SENT = ("turns", 3, "submissions", 0, "content")
MARK, NOW = "@@", "2030-01-01T00:00:00Z"
IMPORTED, TOO_LARGE, TOO_MANY = "is imported", "with import_game", "more than the limit of 60000"


def text(data):
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def repeated(entry, size, between=",", start=1):
    """As often as fits, with `§` counting."""
    if "§" not in entry:
        return between.join([entry] * (size // len((entry + between).encode())))
    found, numbers = [], count(start)
    while (size := size - len((one := entry.replace("§", str(next(numbers)))).encode()) - len(between)) > 0:
        found.append(one)
    return between.join(found)


def at(data, *path):
    for step in path:
        data = data[step]
    return data


def flood(path, entry, within="[%s]", game=GAME, start=1):
    """That place holds the entry over and over."""

    def make(size):
        frame = text(changed(game, ("set", path, MARK)))
        entries = repeated(entry if isinstance(entry, str) else text(entry), size - 200_000, start=start)
        return frame.replace(f'"{MARK}"', within.replace("%s", entries.replace('"#', "").replace('#"', "")))

    return make


def more(path, entry, game=GAME, start=1):
    """The same, after what the list or object has."""
    had = text(at(game, *path))
    return flood(path, entry, f"{had[:-1]}{',' * (len(had) > 2)}%s{had[-1]}", game, start)


def under_a_long_name(size):
    """Each error would repeat the name."""
    faction = at(GAME, *WORLD, "factions", 0) | {"name": "x" * limits.MAX_FILE_TEXT, "posts": [0] * 50_000}
    return text(changed(GAME, ("set", (*WORLD, "factions", 0), faction)))


def all_against_all(size):
    """Each of many orders looks through all of many crimes."""
    crime = {"turn": 3, "offence": "robbery", "victim": "v", "culprits": [], "loser": None, "notebook": False}
    renaming = {"what": "character", "code": "c", "new_code": "", "new_name": "n"}
    ruling = {"content": {"do": "rename", "changes": [renaming] * 1000}, "reason": "", "author": ""}
    rulings = [ruling | {"created_at": NOW}] * (size // 200_000)
    changes = ("set", (*WORLD, "crimes"), [crime] * 9000), ("set", ("turns", 4, "rulings"), rulings)
    return text(changed(GAME, *changes))


def one_name_for_everybody(size):
    """A dossier files each writing of a name under everybody who is said to have it."""
    lead = at(GAME, "turns", 1, "drafts", 0, "snapshot", "leads", 0) | {"what": "name", "value": "N"}
    leads = [lead | {"about": str(n)} for n in range(min(size // 400, 20_000))]
    order = {"do": "write", "by": [], "despite_losses": False, "name": "N", "notebook": ""}
    written = {"code": "written", "data": {"died": False}, "order": 99}
    done = {
        "code": "order",
        "data": {"order": order, "rule": "8.2", "status": "done", "why": None},
        "order": 99,
    }
    events = ("turns", 3, "reports", 0, "events")
    told = [*at(GAME, *events), *[written] * (size // 200), done]
    return text(changed(GAME, ("set", (*WORLD, "leads"), leads), ("set", events, told)))


def older(game):
    """With a last turn that cannot follow, which `verify` then goes on from."""
    return changed(game, ("set", (*DRAFT, "log"), []))


SAID = {"thread": "all", "number": "#§#", "seat": None, "by_gm": True, "author": "", "turn": 0, "text": ""}
SAID |= {"created_at": NOW}
SHELVED = GAME["turns"][4] | {"number": "#§#", "status": "shelved", "submissions": []}
SEAT = GAME["seats"][0] | {"number": "#§#", "shelved": True, "private": None}
REVISION = at(GAME, "turns", 3, "submissions", 0) | {"revision": "#§#"}
REVISION |= {"content": {"orders": [], "defence": "kill", "receiver": ""}}
RULING = {"content": {"do": "end", "winners": []}, "reason": "", "author": "", "created_at": NOW}
PERSON = at(GAME, *WORLD, "characters", 0) | {"code": "c§", "name": "n§"}
ROLL = {"code": "roll", "data": {"key": ["k" * 19_000], "faces": MARK, "fixed": True}}

FILES = {
    # Many errors.
    "empty messages": (flood(("messages",), "{}"), ("at messages[0].thread", "lists and objects")),
    "numbers for turns": (flood(("turns",), "0"), "at turns[0]"),
    "unknown keys": (more(("turns", 0), '"§":0'), "at turns[0].1: the format has no such field"),
    "wrong salts": (flood(("turns", 0, "salts"), '"x§":0', "{%s}"), "at turns[0].salts.x1"),
    "wrong events": (flood((*DRAFT, "reports", "1"), "0"), "reports.1[0]"),
    "wrong weekdays": (flood(("schedule",), "9", '{"weekdays":[%s]}'), TOO_MANY),
    "unknown settings": (more(("settings", "classes"), '"§":0'), TOO_MANY),
    "unknown settings of a draft": (more((*DRAFT, "inputs", "settings", "classes"), '"§":0'), TOO_MANY),
    "a group of numbers": (flood((*SENT, "orders", 0, "by"), "0"), TOO_MANY),
    "unknown keys in orders": (more(SENT, '"§":0'), TOO_MANY),
    "wrong leads": (flood((*WORLD, "leads"), '{"a":"12345678"}', game=older(GAME)), "leads[0].faction"),
    "wrong culprits": (flood((*WORLD, "crimes"), "0", '[{"culprits":[%s]}]', older(GAME)), TOO_MANY),
    "errors under a long name": (under_a_long_name, "name: it holds more than the limit of 500"),
    "wrong notes": (flood(("seats", 0, "private", "notes"), "0"), "private.notes"),
    "a wrong ruling in the log": (flood(("log", 0, "data"), "0", '{"content":{"factions":[%s]}}'), TOO_MANY),
    "wrong players": (more((*WORLD, "players"), '"x§":0', MAFIA), "does not agree"),
    # Nesting, and texts.
    "nested lists": (flood(("messages",), "[" * 25 + "]" * 25), ("at messages[0]", "lists and objects")),
    "endless nesting": (lambda size: '{"a":' * (size // 5), ("30 deep", "lists and objects")),
    "brackets in texts": (flood(("messages",), SAID | {"text": "[" * 5000}), IMPORTED),
    "one text": (lambda size: text(GAME | {"title": "x" * (size - 200_000)}), "at title"),
    "Windows-1251": (lambda size: b'{"a":"' + b"\xff" * (size - 8) + b'"}', "not in UTF-8"),
    "a long key of many dice": (
        flood((*DRAFT, "log"), "1", f"[{text(ROLL)}]".replace(f'"{MARK}"', "[%s]")),
        "drafts[0].log",
    ),
    # Many that are sound.
    "messages": (flood(("messages",), SAID), IMPORTED),
    "acts": (more(("log",), GAME["log"][0] | {"code": "paused"}), (IMPORTED, TOO_LARGE)),
    "turns": (more(("turns",), SHELVED, start=5), TOO_LARGE),
    "seats": (more(("seats",), SEAT, start=9), TOO_LARGE),
    "revisions": (flood(("turns", 4, "submissions"), REVISION), IMPORTED),
    "rulings": (flood(("turns", 4, "rulings"), RULING), TOO_LARGE),
    "characters": (more((*WORLD, "characters"), PERSON), (IMPORTED, TOO_LARGE)),
    "events": (more((*DRAFT, "log"), at(GAME, *DRAFT, "log", 0)), IMPORTED),
    "all against all": (all_against_all, TOO_LARGE),
    "one name for everybody": (one_name_for_everybody, TOO_LARGE),
}


def body(frame, entry, within="[%s]"):
    """With so many entries, or as many as fit."""

    def make(entries):
        filled = repeated(entry, limits.MAX_BODY - 1000).split(",")[:entries]
        return text(frame).replace(f'"{MARK}"', within % ",".join(filled))

    return make


def orders(content):
    return {"turn": 1, "revision": 0, "content": content}


def ruled(**content):
    return {"draft": 1, "content": content, "reason": "Why"}


#: The sender, the route under the game, and the body. `OURS` stands for a code of the player's.
BODIES = {
    "a group of numbers": (
        "player",
        "PUT orders/",
        body(orders({"orders": [{"do": "rob", "by": MARK}]}), "0"),
    ),
    "empty orders": ("player", "PUT orders/", body(orders({"orders": MARK}), "{}")),
    "unknown keys in orders": ("player", "PUT orders/", body(orders(MARK), '"§":0', "{%s}")),
    "odds of numbers": ("player", "POST odds/", body({"order": {"do": "rob", "by": MARK}}, "0")),
    "odds of one man": ("player", "POST odds/", body({"order": {"do": "gather", "by": MARK}}, '"OURS"')),
    "labels": ("player", "PATCH labels/", body({"labels": MARK}, '"§":[]', "{%s}")),
    "wrong winners": ("gm", "PUT turns/1/ending/", body({"winners": MARK, "reason": "Why"}, "0")),
    "wrong weekdays": ("gm", "PATCH ", body({"schedule": {"weekdays": MARK}}, "9")),
    "unknown settings": ("gm", "PATCH ", body({"settings": MARK}, '"§":0', "{%s}")),
    "unknown keys": ("gm", "PATCH ", body(MARK, '"§":0', "{%s}")),
    "wrong notes": ("gm", "PATCH turns/1/prose/", body({"notes": MARK}, '"§":[]', "{%s}")),
    "a wrong key": ("gm", "POST turns/1/rulings/", body(ruled(do="faces", key=MARK, faces=[]), "[]")),
    "empty renamings": ("gm", "POST turns/1/rulings/", body(ruled(do="rename", changes=MARK), "{}")),
    "a long initiative": ("gm", "POST turns/1/rulings/", body(ruled(do="initiative", factions=MARK), '"a"')),
}


def lines(head, entry, tail="", between="\n"):
    return lambda: head + repeated(entry, limits.MAX_BYTES - len(head + tail), between) + tail


SECT = '[factions.S]\nkind="sect"\n'
RIVAL = '[factions.R]\nkind="mafia"\ncharacters={r="bandit"}\n'
ROLES = 'game="sport-mafia"\nroles=["don","mafia","mafia","sheriff"' + ',"citizen"' * 6 + "]\n"
DOTS = "k§" + ".a" * 199
ROUND = f"[[rounds]]\nfouls=[]\nnominations=[{'[1,1],' * 200}]\nvotes=[{'{1=[1]},' * 200}]\n"
SCENARIOS = {
    "dotted keys": lines("", f"{DOTS}=0"),
    "dotted headings": lines("", f"[{DOTS}]"),
    "as many dots as are read": lambda: repeated(f"{DOTS}=0", 200_000, "\n"),
    "keys under a deep heading": lines("[a" + ".a" * 199 + "]\n", "k§=0"),
    "unknown keys": lines("", "k§=0"),
    "endless nesting": lambda: "a=" + "[" * (limits.MAX_BYTES - 2),
    "one text": lines('seed="', "x", '"', ""),
    "characters": lines(RIVAL + SECT + "[factions.S.characters]\n", '§="bandit"'),
    "sponsors": lines(RIVAL + SECT + 'characters={s="bandit"}\nsponsors=[', '"§"', "]", ","),
    "culprits": lines(RIVAL + '[[crimes]]\nvictim="v"\nculprits=[', '"§"', "]", ","),
    "crimes": lines(RIVAL, '[[crimes]]\nvictim="§"\nculprits=["r"]'),
    "a group": lines(RIVAL + 'orders=[{do="rob",by=[', '"r"', "]}]", ","),
    "faces": lines(RIVAL + 'orders=[{do="rob",by=["r"],dice=[', "1", "]}]", ","),
    "rounds": lambda: ROLES + ROUND * MAX_ROUNDS,
}
HEADER = "class,price,force,robbery,investigation,sponsors\n"
TABLES = {
    "rows": lines("", "a,b"),
    "cells": lines("", "a", between=","),
    "every delimiter": lines("", "§,a;a\ta|a،a؛a"),
    "remarks": lines(HEADER, "#"),
    "one cell": lines(HEADER + '"', "x", between=""),
}
