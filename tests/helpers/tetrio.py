"""Small TETR.IO files, written as a few words."""

import json

from chagok.core.slices import finish
from chagok.tetrio.importing import import_file

KEYS = {
    "left": "moveLeft",
    "right": "moveRight",
    "down": "softDrop",
    "drop": "hardDrop",
    "cw": "rotateCW",
    "ccw": "rotateCCW",
    "half": "rotate180",
    "hold": "hold",
}
LEAGUE = {
    "spinbonuses": "all-mini+",
    "b2bcharging": True,
    "b2bcharge_base": 3,
    "openerphase": 14,
    "allclear_garbage": 5,
    "allclear_b2b": 1,
    "garbagespecialbonus": True,
}


def events(script):
    """`left` taps, `+left` and `-left` press and let go, `2.5` waits frames, `!3` is an attack."""
    tenths, attacks, found = 0, 0, [{"frame": 0, "type": "start", "data": {}}]

    def add(kind, data):
        found.append({"frame": tenths // 10, "type": kind, "data": data})

    add("ige", {"type": "target", "data": {"targets": [2]}})
    for word in script.split():
        if word[0].isdigit():
            tenths += round(10 * float(word))
        elif word[0] == "!":
            attacks += 1
            attack = {"type": "garbage", "amt": int(word[1:]), "gameid": 2, "iid": attacks}
            for kind in "interaction", "interaction_confirm":
                add("ige", {"type": kind, "data": attack | {"ackiid": 99, "size": 1}})
        else:
            key = {"key": KEYS.get(word.lstrip("+-"), word), "subframe": tenths % 10 / 10}
            for kind in {"+": ["keydown"], "-": ["keyup"]}.get(word[0], ["keydown", "keyup"]):
                add(kind, key)
    add("end", {})
    return found


def player(script, totals=(0, 0, 0), name="mina", ending="topout", **options):
    pieces, lines, attack = totals
    usual = {"version": 19, "seed": 1, "gameid": 1, "allow180": True, "hasgarbage": True}
    stats = {"piecesplaced": pieces, "lines": lines, "garbage": {"attack": attack}}
    replay = {
        "events": events(script),
        "options": usual | options,
        "results": {"stats": stats, "gameoverreason": ending},
    }
    return {"username": name, "active": True, "alive": ending == "winner", "replay": replay}


def ttr(one, **more):
    table = {"version": 1, "users": [{"username": one["username"]}], "replay": one["replay"]}
    return json.dumps(table | more).encode()


def ttrm(*rounds, **more):
    table = {"version": 1, "ts": "2026-01-31T18:05:00.000Z", "replay": {"rounds": rounds}}
    return json.dumps(table | more).encode()


def imported(data):
    return finish(import_file(data))


def placements(script, **options):
    return imported(ttr(player(script, **options)))[0].players[0].placements


# With seed 1 the pieces are O J I L S T Z. These four fill the bottom row.
ONE_LINE = (
    "10 left left left left drop 30 left drop 30 right right drop "
    "30 ccw right right right right right drop"
)


def small_match():
    """Mina wins twice. In the second round, Jo's totals are not what his keys make."""
    mina = player(f"{ONE_LINE} 30 !3 30 hold 10 drop 200 !2 200", (5, 1, 0), ending="winner")
    script = "20 hold 40 +left 40 drop -left 300 drop 200"
    jo, other_jo = (player(script, (count, 0, 0), "jo", gameid=2) for count in (2, 3))
    return ttrm([mina, jo], [other_jo, mina])
