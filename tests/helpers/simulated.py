"""A server's rooms and real clients, joined by a simulated network on a simulated clock.

Person (a Client) --- Path --- SimulatedLink --- World (a RoomManager)
"""

import heapq
import itertools
import random
import zlib
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from chagok.core.inputs import Attack, Freeze
from chagok.core.problem import MachineProblem, Problem
from chagok.net.bot_client import BotClient
from chagok.net.client import Client
from chagok.net.connection import Connection, refuse
from chagok.net.encoding import TO_SERVER, decode, encode
from chagok.net.identity import GUEST_MARK, Identity
from chagok.net.limits import Limits
from chagok.net.link import Address, QueuedLink
from chagok.net.messages import Hello, Kept, RatingChange, RoomOptions
from chagok.net.pairing import Pairing
from chagok.net.reasons import Refusal, as_refusal
from chagok.net.room_manager import ADVANCE_SECONDS, RoomManager
from chagok.replay.format import read_replay
from chagok.replay.timeline import Timeline

SITE = Address("http://game.test/")


class _Scheduled(NamedTuple):
    time: float
    order: int  # of two things at one time, the one that was scheduled first runs first
    action: Callable


class World:
    """The clock and the server. It is also the `RoomServices` of its rooms."""

    def __init__(self, seed=0, **limits):
        self.now = 0.0
        self.rng = random.Random(seed)
        self.limits, self.stopping = Limits(**limits), False
        self.finished = []  # every match that a server would have stored
        self.queue_greeting, self.queue_requests = [], []
        self.queued = self.queue_hello = None  # the latest connection to a queue
        self.accounts = {}  # the name that each secret has claimed
        self.room_manager = RoomManager(self)
        self._queue, self._order = [], itertools.count()
        self._advance_rooms()

    @property
    def room(self):
        """The first room."""
        return next(iter(self.room_manager.rooms.values()))

    def at(self, time, action):
        """Call `action` when the clock reaches this time."""
        heapq.heappush(self._queue, _Scheduled(max(time, self.now), next(self._order), action))

    def run(self, seconds, until=lambda: False):
        """Let time pass, but stop as soon as `until` is true. Return whether it is."""
        end = self.now + seconds
        while self._queue[0].time <= end and not until():
            scheduled = heapq.heappop(self._queue)
            self.now = scheduled.time
            scheduled.action()
        if not until():
            self.now = end
        return until()

    def join(self, name, level=0, rules="modern", room="ROOM", watching=False, **more):
        """A new person, who enters a room. `more` is for their hello, or else for `Person`."""
        fields = {key: more.pop(key) for key in Hello._fields if key in more}
        hello = Hello("join", room, True, name=name, rules=rules, watching=watching, **fields)
        return Person(self, hello, level, **more)

    def arrange(self, first, second, terms, room="ROOM"):
        """Open a room for two accounts, whose secrets are their names."""
        self.accounts |= {first: first, second: second}
        players = tuple(self.identify(Hello(secret=name), "").player for name in (first, second))
        self.room_manager.open_room(room, Pairing(players, terms), self.now)

    def identify(self, hello, address):
        if name := self.accounts.get(hello.secret):
            return Identity(address, hello.secret, 1 + zlib.crc32(name.encode()), name)
        return Identity(address, hello.secret, name=self._guest_name(hello.name))

    def admit_to_queue(self, sender, hello):
        """The queues are the real server's. Here a test says what a client in one is told."""
        if isinstance(self.queue_greeting, Problem):
            raise self.queue_greeting
        self.queue_hello, self.queued = hello, Connection(sender, hello.newest, self.now)
        self.queued.on_request = self.queue_requests.append
        self.tell_queued(*self.queue_greeting)
        return self.queued

    def tell_queued(self, *messages):
        for message in messages:
            self.queued.send(encode(message))

    def _guest_name(self, name):
        claimed = map(self.name_key, self.accounts.values())
        return name + GUEST_MARK if self.name_key(name) in claimed else name

    def start(self, people):
        """Have these people get ready, and run until the countdown is over."""
        self.run(2, lambda: all(person.client.room for person in people))
        for person in people:
            person.choose(ready=True)
        assert self.run(
            9, lambda: all(p.live and p.live.playing and p.game.in_hand for p in people)
        )

    def _advance_rooms(self):
        if self.queued:
            self.queued.advance(self.now)
        self.room_manager.advance(self.now, lambda room, work: work())
        self.room_manager.update_list(self.room_manager.listings())
        self.at(self.now + ADVANCE_SECONDS, self._advance_rooms)

    # RoomServices

    def random(self, limit):
        return self.rng.randrange(limit)

    def new_token(self):
        return f"{self.rng.getrandbits(64):x}"

    def start_bot(self, code, token, level, address):
        if not self.limits.workers:
            raise Refusal("workers", 0)
        self.at(self.now, lambda: Person(self, Hello("resume", code, token=token), level))

    def name_key(self, name):
        return name.casefold()

    def check_guest_name(self, name, then):
        self.at(self.now + 0.01, lambda: then(self._guest_name(name)))

    def keep(self, match, then):
        self.finished.append(match)
        changes = [RatingChange(n, 1500, 1395 + 210 * s.won, 1) for n, s in enumerate(match.seats)]
        kept = Kept(id=f"MATCH{len(self.finished)}", ratings=tuple(changes) if match.ladder else ())
        self.at(self.now + 0.3, lambda: then(kept))

    def log(self, code, entry, detail=""):
        pass


class Path:
    """One machine's path to the server. A message takes `delay`, and up to `jitter` more."""

    def __init__(self, world, wake, delay=0.02, jitter=0.0, address="here"):
        self.address = address
        self.world, self.wake, self.delay, self.jitter = world, wake, delay, jitter
        self.down_until = 0.0
        self.link = None  # the latest
        self.tamper = lambda data: data  # may change a message to the server, or drop it with None

    def connect(self, url):
        self.link = SimulatedLink(self)
        return self.link

    def drop(self, seconds, noticed_by=("client", "server")):
        """Take the network down for a while. Whatever is on its way is lost."""
        self.down_until = self.world.now + seconds
        self.link.cut = True
        if "client" in noticed_by:
            self.link.close_client_end()
        if "server" in noticed_by:
            self.link.close_server_end()


class SimulatedLink(QueuedLink):
    """One connection. "up" is toward the server, and "down" toward the client."""

    def __init__(self, path):
        super().__init__(path.wake)
        self.cut = False
        self._path, self._world = path, path.world
        self._connection = None
        self._hello_arrived = False
        opened = max(self._world.now, path.down_until) + 4 * path.delay  # TCP's and HTTP's trips
        self._last_arrival = {"up": opened, "down": 0.0}

    def carry(self, way, arrive):
        """Call `arrive` after the path's delay. As in TCP, nothing overtakes what went before."""
        path, world = self._path, self._world
        sent = world.now if self._hello_arrived else max(world.now, self._last_arrival["up"])
        arrival = sent + path.delay + world.rng.uniform(0, path.jitter)
        self._last_arrival[way] = max(self._last_arrival[way], arrival)
        world.at(self._last_arrival[way], lambda: self.cut or arrive())

    def send(self, message):
        if message := self._path.tamper(message):
            self.carry("up", lambda: self._arrive_at_server(message))

    def close(self):
        self.carry("up", self.close_server_end)

    def close_client_end(self):
        self.fail(MachineProblem("the server closed the connection"))

    def close_server_end(self):
        if self._connection:
            self._connection.connection_lost(self._world.now)

    def _arrive_at_server(self, data):
        if self._connection:
            self._connection.receive(data, self._world.now)
        elif not self._hello_arrived:
            self._hello_arrived = True
            self._admit(data)

    def _admit(self, data):
        manager, sender = self._world.room_manager, _SimulatedSender(self)
        try:
            hello = decode(data, TO_SERVER)
            if hello.want in ("ranked", "event", "boards"):
                self._connection = self._world.admit_to_queue(sender, hello)
                return
            if hello.want in ("create", "quick"):
                code = "QUICK" if hello.want == "quick" else manager.new_code()
                hello = hello._replace(room=code, make=True)
            self._connection = manager.admit(
                sender, hello, self._world.identify(hello, self._path.address), self._world.now
            )
        except Problem as problem:
            refuse(sender, as_refusal(problem))


class _SimulatedSender:
    def __init__(self, link):
        self._link = link

    def send(self, message):
        self._link.carry("down", lambda: self._link.put(message))

    def close(self):
        self._link.carry("down", self._link.close_client_end)


class Person:
    """A client, played by a bot or (at level 0) by the test. `rate` is how fast its clock runs."""

    def __init__(self, world, hello, level=0, rate=1.0, **conditions):
        self.world, self.rate = world, rate
        self.stopped = False  # as if the program were suspended
        self.path = Path(world, self.wake, **conditions)
        self.client = Client(self.path.connect, SITE, hello, world.now * rate)
        self._bot, self._due = BotClient(self.client, level), None
        self.wake()

    @property
    def live(self):
        return self.client.live

    @property
    def reason(self):
        """Why the client has ended, as a reason's key if it has one."""
        return getattr(self.client.fault, "reason", self.client.fault)

    @property
    def game(self):
        return self.live.match.games[self.live.seat]

    def play(self, level):
        """Hand the keys to a bot of this level."""
        self._bot = BotClient(self.client, level)
        self.wake()

    def press(self, input):
        self.client.advance(self.world.now * self.rate)
        self.client.press(input)

    def choose(self, **choices):
        self.client.ask(self.client.me.choice._replace(**choices))

    def wake(self, time=0.0):
        """Run the client at this time, unless it is due sooner."""
        time = max(time, self.world.now)
        if self._due is None or time < self._due:
            self._due = time
            self.world.at(time, lambda: self._due == time and self._step())

    def _step(self):
        self._due = None
        if self.stopped:
            return
        due = self._bot.step(self.world.now * self.rate)
        if due is not None:
            self.wake(due / self.rate + 1e-6)


def names(person):
    return [info.name for info in person.client.members]


def refusals(person):
    return [refusal.reason for refusal in person.client.refusals]


def duel(levels=(0, 0), first_to=1, world=None, **conditions):
    """A match of Blocks that has just begun. `conditions` are for the first player."""
    world = world or World()
    a = world.join("A", **conditions)
    world.run(3, lambda: a.client.room)
    a.client.ask(RoomOptions(first_to))
    b = world.join("B")
    world.start([a, b])
    for person, level in zip((a, b), levels, strict=True):
        person.play(level)
    return world, a, b


def finish(world, people, seconds=3600):
    """Run until each has the result of a match, or has been dropped."""
    return world.run(
        seconds, lambda: all(p.client.fault or (p.live and p.live.finished) for p in people)
    )


def inputs_in(data):
    """Each input in a replay, with its seat."""
    return [(seat, input) for _, seat, input in Timeline(read_replay(data)).inputs()]


def rough_match(seed):
    """Bots on bad connections, and a spectator who comes late. Return the faults, and counts."""
    world, counts = World(seed), Counter()
    players = _start_rough_match(world)
    for player in players:
        _plan_outages(world, player.path, counts)
    world.run(world.rng.uniform(0, 15))
    people = [*players, world.join("S", watching=True, **_bad_conditions(world.rng))]
    referee = world.room.referee
    results = _first_results(world, people)

    faults = [f"dropped: {person.reason}" for person in people if person not in results]
    files = {live.replay.data() for live in results.values()}
    same_wins = all(
        live.replay.match.wins == live.match.wins == referee.match.wins for live in results.values()
    )
    if len(files) != 1 or not same_wins:
        return [*faults, "disagreement"], counts
    if any(live.forfeits for live in results.values()):
        faults.append("a forfeit")
    counts["players"] = len(players)
    return faults + _examine_replay(files.pop(), counts), counts


def _bad_conditions(rng):
    jitter = rng.uniform(0, 0.15)
    delay = rng.uniform(0, 0.3 - jitter)
    return {"delay": delay, "jitter": jitter, "rate": rng.uniform(0.9998, 1.0002)}


def _start_rough_match(world):
    """Return the players who got a seat."""
    rng = world.rng
    level = rng.randint(3, 4)
    rule_sets = ["modern", "league", "tsu", "tsu"]
    players = [
        world.join(f"P{n}", level, rng.choice(rule_sets), **_bad_conditions(rng))
        for n in range(rng.choice([2] * 8 + [3, 4]))
    ]
    world.run(5, lambda: world.room_manager.rooms)
    world.room.seating.options = RoomOptions(first_to=2)
    world.run(20, lambda: all(player.live for player in players))
    return [player for player in players if player.live and player.live.seat is not None]


def _plan_outages(world, path, counts):
    """One long outage, or a few short ones, in the next two minutes."""
    rng = world.rng

    def drop(seconds, noticed_by):
        counts["drops"] += 1
        path.drop(seconds, noticed_by)

    if rng.random() < 0.2:
        outages = [rng.uniform(0, 22)]
    else:
        outages = [rng.uniform(0, 4) for _ in range(rng.randint(1, 3))]
    for seconds in outages:
        noticed_by = rng.choice([("client", "server"), ("client",), ("server",), ()])
        world.at(world.now + rng.uniform(0, 120), partial(drop, seconds, noticed_by))


def _first_results(world, people):
    """Each person's copy of the first match, taken before the bots start another."""
    results = {}

    def done():
        for person in people:
            if person.live and person.live.finished and person.live.start.match == 1:
                results.setdefault(person, person.live)
        return all(person in results or person.client.fault for person in people)

    world.run(3600, done)
    return results


def _examine_replay(data, counts):
    """Add what a replay holds to `counts`, and return its faults."""
    timeline = Timeline(read_replay(data))
    inputs = [input for _, _, input in timeline.inputs()]
    attacks = [input for input in inputs if isinstance(input, Attack) and input.amount]
    freezes = [input for input in inputs if isinstance(input, Freeze)]
    timeline.seek(timeline.length)
    counts.update(attacks=len(attacks), freezes=len(freezes), ticks=timeline.length)
    if len({attack.sender for attack in attacks}) > 1:
        counts["exchanged"] = 1
    faults = []
    if timeline.fault:
        faults.append("the replay is damaged")
    if timeline.match.end.value != "knock_out":
        faults.append("no knock-out")
    return faults
