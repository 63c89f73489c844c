"""A desk whose server has made-up standings and histories."""

import json
from math import sin

from chagok.net.encoding import decode, encode_refusal
from chagok.net.link import QueuedLink
from chagok.net.reasons import Refusal
from chagok.net.record_messages import (
    GRAPH_POINTS,
    REQUESTS,
    History,
    Ladder,
    Line,
    Played,
    Standings,
    encode_record,
    replay_pieces,
)

from helpers import SAMPLES

NAMES = "Mina", "Alexandria Great", "차곡차곡 쌓는 사람", "Jo", "=1+1"
LINES = [
    Line(place, NAMES[place % 5], 2150 - 9 * place, 5 + place * 37 % 140, 4)
    for place in range(1, 121)
]
OWN = LINES[59]


def made_up(request):
    if request.what == "replay":
        return (SAMPLES / "replays/v1-online.chagok").read_bytes()
    if request.what == "standings":
        rows = tuple(LINES[50 * (request.page - 1) :][:50])
        return Standings() if request.bots else Standings(request.page, 3, 120, rows, OWN)
    graph = tuple(round(1500 + 1.4 * at + 40 * sin(at / 4)) for at in range(GRAPH_POINTS))
    ladders = Ladder("blocks", False, OWN, graph), Ladder("chains", False, LINES[3], graph[:9])
    matches = [
        Played(f"MATCH{at}", "2027-01-31T18:05:00Z", "ranked", "versus", "blocks", 1)._replace(
            rival=NAMES[at % 5] if at != 5 else "",
            result="lost" if at % 3 else "won",
            rounds=1 if at % 3 else 3,
            rival_rounds=3 if at % 3 else 2,
            change=-14 if at % 3 else 21,
            has_replay=at != 2,
        )
        for at in range(20)
    ]
    return History(request.name or "Mina", request.page, 5, 100, ladders, tuple(matches))


def with_records(desk, answer=made_up):
    """`answer` gives a message, a replay's bytes or a `Refusal`. `desk.asked` has the requests."""
    desk.asked = []

    class Link(QueuedLink):
        def send(self, data):
            if json.loads(data)["type"] == "records":
                desk.asked.append(decode(data, REQUESTS))
                for message in _messages(answer(desk.asked[-1])):
                    self.put(message)

        def close(self):
            pass

    desk.app.host = desk.app.host._replace(connect=lambda url: Link(bool))
    return desk


def _messages(answer):
    if isinstance(answer, Refusal):
        return [encode_refusal(answer)]
    return replay_pieces(answer) if isinstance(answer, bytes) else [encode_record(answer)]
