"""Members who say whatever they can, in front of spectators of this release and of the first.

`first_release_listener.py` gives the real released client all that its spectators were sent. To
try the seeds from 0 to 200, with any Python as the server and the release unpacked in OLD:

    PYTHONPATH=src:tests python -m helpers.unruly 0 200 |
        PYTHONPATH=OLD .venv/bin/python -P tests/helpers/first_release_listener.py
"""

import json
import sys
from collections import Counter

from chagok.core.inputs import Button, ButtonInput, Stroke
from chagok.core.problem import Problem
from chagok.net.encoding import MOVES_CODE, TO_SERVER, decode, encode
from chagok.net.messages import NAMED_RULES, Hello
from chagok.replay.inputs import ATTACK, EDIT, FINE_HANDLING, FREEZE, HANDLING, TENTH

from helpers.simulated import Person, World

# Characters that are new to Python 3.12 or 3.13, that change length or vanish when they are
# normalized or stripped, that are invisible, and that are unsafe.
LETTERS = (
    'aZ 9("\\한🩷🫨\U0002ebf0\u2ffc\U0001e030ßŉΐﬃ\ufdfa㌀İ\u0301\u0345\u200d\u3164\xa0\u3000\ue000'
)
UNSAFE = "\x1b\x7f\x85\u202e\ud83d\uffff"


def any_text(rng, longest=16):
    letters = LETTERS + UNSAFE * (rng.random() < 0.03)
    length = rng.choice([1, 2, rng.randint(0, longest), longest])
    return rng.choice(letters) * length if rng.random() < 0.3 else _mixed(rng, letters, length)


def _mixed(rng, letters, length):
    return "".join(rng.choices(letters, k=length))


def any_request(rng):
    member, rules = rng.randint(0, 9), rng.choice(NAMED_RULES)
    return rng.choice(
        [
            {"type": "rename", "name": any_text(rng)},
            {"type": "rename", "name": "x", "full_name": any_text(rng)},
            {"type": "rename", "name": "🩷" * 15 + "x"},
            {"type": "say", "text": any_text(rng, 120)},
            {"type": "choose", "rules": rules, "team": rng.randint(0, 4), "ready": True},
            {"type": "arrange", "first_to": rng.randint(1, 2), "listed": True, "rules": rules},
            {"type": "arrange", "listed": True, "mode": rng.choice(["race", "versus"])},
            {"type": "handicap", "member": member, "strength": rng.choice([10, 400])},
            {"type": "mute", "member": member},
        ]
    )


def any_mistake(rng):
    """The server quotes these when it tells the others why their sender forfeits."""
    text = any_text(rng, 400)
    return rng.choice([{"type": "choose", "rules": text}, {"type": "rename", "name": text * 2}])


def _number(rng, number):
    """Sometimes with needless bytes, which the reader allows."""
    sevens = [number >> shift & 127 for shift in range(0, max(1, number.bit_length()), 7)]
    sevens += [0] * rng.choice([0, 0, 0, 1, 10 - len(sevens)])
    return bytes(128 | each for each in sevens[:-1]) + bytes(sevens[-1:])


def any_input(rng):
    """Its code and its values. Nearly all are allowed, so that a well lasts a while."""
    edges = (1, 30), (0, 10), (0, 60), (0, 20), (0, 30), (0, 1, 2, 2**60)
    if rng.random() < 0.99:
        handling = bytes([HANDLING]) + b"".join(_number(rng, rng.choice(each)) for each in edges)
        return rng.choice([handling, bytes([rng.randrange(Button.RETIRE * len(Stroke))])])
    code = rng.choice([HANDLING, FINE_HANDLING, ATTACK, EDIT, FREEZE, TENTH + 3, *range(36, 49)])
    count = {HANDLING: 6, FINE_HANDLING: 6, ATTACK: 3, FREEZE: 1, TENTH + 3: 1}.get(code, 0)
    values = [rng.choice([0, 1, 1, 9, 11, 15, 31, 61, 3601]) for _ in range(count)]
    return bytes([code]) + b"".join(_number(rng, value) for value in values)


def _without_check(data):
    return encode(decode(data, TO_SERVER)._replace(check=0)) if data[0] == MOVES_CODE else data


class Listener(Person):
    """A spectator who keeps all that they are sent."""

    def __init__(self, world, hello):
        self.heard = []
        super().__init__(world, hello)
        link = self.path.link
        put = link.put
        link.put = lambda data: self.heard.append(data.hex()) or put(data)


def _misbehave(world, person):
    rng, live, link = world.rng, person.live, person.path.link
    if person.client.fault or not person.client.room:
        return
    if not (live and live.playing):
        if world.now % 10 < 2:  # and then they let a match start
            link.send(json.dumps(any_request(rng)).encode())
        else:
            person.choose(ready=True, team=0)
    elif rng.random() < 0.004:
        link.send(json.dumps(any_mistake(rng)).encode())
    elif rng.random() < 0.01:
        person.path.drop(rng.uniform(0, 3))
    else:
        person.press(ButtonInput(rng.choice([Button.CLOCKWISE, Button.LEFT, Button.RIGHT_WALL])))
        track = live._rounds[-1].tracks[live.seat]
        track.data += _number(rng, live.seat) + any_input(rng)


def _code(rng):
    while True:
        try:
            hello = decode(encode(Hello("join", any_text(rng, 8))), TO_SERVER)
        except Problem:
            continue
        if hello.room:
            return hello.room


def session(seed, seconds=20):
    """Return what the old spectators heard, the new ones' faults, and what the server relayed."""
    world, counts = World(seed), Counter()
    rng, code = world.rng, _code(world.rng)

    def hello(**keys):
        return Hello("join", code, make=True, listed=True, **keys)

    # In most sessions a player is of the first release, so that its spectators may stay.
    newest = [1 if seed % 4 else 2, *[2] * rng.choice([1, 1, 2, 3, 6, 8])]
    unruly = [Person(world, hello(name=any_text(rng), newest=each)) for each in newest]
    for person in unruly:
        person.path.tamper = _without_check
    if seed % 3 == 0:  # somebody who attacks
        Person(world, hello(name="Bot 8", program=True), level=8)
    world.run(0.5)
    old = [Listener(world, hello(watching=True, newest=1)), Listener(world, Hello(newest=1))]
    new = [Person(world, hello(watching=True)), Person(world, Hello())]
    for step in range(10 * seconds):
        if step == 7 * seconds:  # these are sent the whole match at once
            old.append(Listener(world, hello(watching=True, newest=1)))
            new.append(Person(world, hello(watching=True)))
        for person in unruly:
            _misbehave(world, person)
        world.run(0.1)
    for kind in b'"forfeit"', b'"verdict"', b'"start"', b"\\u":
        counts[kind.decode()] += sum(kind in bytes.fromhex(data) for data in old[0].heard)
    counts["moves"] += sum(data.startswith("01") for data in old[0].heard)
    faults = [str(each.reason) for each in new if each.client.fault]
    return {"heard": [each.heard for each in old], "faults": faults, "counts": counts}


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        print(json.dumps({"seed": seed} | session(seed)), flush=True)
