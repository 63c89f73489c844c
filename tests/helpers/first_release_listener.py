"""Run with the first release on the path. It gives that release's client what `unruly.py` printed.

For each session it prints the faults of both releases' spectators, and the session's counts.
"""

import json
import sys

from chagok.net.client import Client
from chagok.net.limits import MAX_TRACK
from chagok.net.link import Address
from chagok.net.messages import Hello

LARGEST = 2 * MAX_TRACK  # its WebSocket closes on any larger message


class Link:
    fault = None

    def __init__(self):
        self.arrived = []

    def take(self):
        taken, self.arrived = self.arrived, []
        return taken

    def send(self, message):
        pass

    def close(self):
        pass


def listen(heard, counts):
    link = Link()
    client = Client(lambda url: link, Address("http://game.test/"), Hello(), 0.0)
    for data in map(bytes.fromhex, heard):
        assert len(data) <= LARGEST
        link.arrived.append(data)
        client.advance(0.0)
        while client.deadline() == 0.0:
            client.work()  # which plays the match again, and compares its winners with the server's
    counts["replayed"] = counts.get("replayed", 0) + bool(
        client.live and client.live.scribe.match.end
    )
    # To be told that it is too old for a room is no fault.
    return client.fault if "newer Chagok" not in str(client.fault) else None


for line in sys.stdin:
    session = json.loads(line)
    faults = [listen(heard, session["counts"]) for heard in session.pop("heard")]
    session["faults"] += [f"first release: {fault}" for fault in faults if fault]
    print(json.dumps(session), flush=True)
