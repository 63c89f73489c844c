"""A server's rooms and real clients, joined by a network that exists only in a queue of events."""

import heapq
import itertools
import random
from collections import Counter

from chagok.core.inputs import Attack, Freeze
from chagok.core.problem import MachineProblem, Problem
from chagok.net.bot_client import BotClient
from chagok.net.client import Client
from chagok.net.encoding import TO_SERVER, decode
from chagok.net.hall import SWEEP_SECONDS, Hall
from chagok.net.limits import Limits
from chagok.net.line import dismiss
from chagok.net.link import Address, QueuedLink
from chagok.net.messages import Hello, RoomOptions
from chagok.net.reasons import Refusal, as_refusal
from chagok.replay.format import read_replay
from chagok.replay.timeline import Timeline

SITE = Address("http://game.test/")


class World:
    """It is its rooms' staff, too."""

    def __init__(self, seed=0, **limits):
        self.now = 0.0
        self.luck = random.Random(seed)
        self.limits, self.stopping = Limits(**limits), False
        self.hall = Hall(self)
        self.notes = []
        self._queue, self._order = [], itertools.count()
        self._sweep()

    def at(self, time, act):
        heapq.heappush(self._queue, (max(time, self.now), next(self._order), act))

    def run(self, seconds, until=lambda: False):
        end = self.now + seconds
        while self._queue[0][0] <= end and not until():
            self.now, _, act = heapq.heappop(self._queue)
            act()
        self.now = self.now if until() else end
        return until()

    def _sweep(self):
        self.hall.sweep(self.now, lambda room, work: work())
        self.hall.show(self.hall.listed())
        self.at(self.now + SWEEP_SECONDS, self._sweep)

    def random(self, limit):
        return self.luck.randrange(limit)

    def token(self):
        return f"{self.luck.getrandbits(64):x}"

    def hire(self, code, token, level):
        if not self.limits.workers:
            raise Refusal("workers", 0)
        self.at(self.now, lambda: Person(self, Hello("resume", code, token=token), level))

    def note(self, event, code, detail=""):
        self.notes.append((event, detail))

    def join(self, name, level=0, rules="modern", room="ROOM", watching=False, **line):
        hello = Hello("join", room, True, name=name, rules=rules, watching=watching)
        return Person(self, hello, level, **line)

    def start(self, people):
        """Until the countdown is over."""
        self.run(2, lambda: all(person.client.room for person in people))
        for person in people:
            person.choose(ready=True)
        assert self.run(
            9, lambda: all(p.live and p.live.playing and p.game.in_hand for p in people)
        )

    @property
    def room(self):
        return next(iter(self.hall.rooms.values()))


class Path:
    """One machine's way to the server. Each message takes `delay`, and up to `jitter` more."""

    def __init__(self, world, wake, delay=0.02, jitter=0.0):
        self.world, self.wake, self.delay, self.jitter = world, wake, delay, jitter
        self.down_until = 0.0
        self.link = None
        self.tamper = lambda data: data

    def connect(self, url):
        self.link = SimulatedLink(self)
        return self.link

    def drop(self, seconds, noticed_by=("client", "server")):
        """Whatever is on its way is lost."""
        self.down_until = self.world.now + seconds
        self.link.cut = True
        if "client" in noticed_by:
            self.link.fail(MachineProblem("the server closed the connection"))
        if "server" in noticed_by:
            self.link.server_loses()


class SimulatedLink(QueuedLink):
    def __init__(self, path):
        super().__init__(path.wake)
        self.cut = self._greeted = False
        self._path, self._world, self._line = path, path.world, None
        opened = max(self._world.now, path.down_until) + 4 * path.delay  # TCP's and HTTP's trips
        self._last = {"up": opened, "down": 0.0}

    def carry(self, way, act):
        path, world = self._path, self._world
        due = max(world.now, self._last["up"] * (not self._greeted))
        self._last[way] = max(
            self._last[way], due + path.delay + world.luck.uniform(0, path.jitter)
        )
        world.at(self._last[way], lambda: self.cut or act())

    def send(self, message):
        if message := self._path.tamper(message):
            self.carry("up", lambda: self._arrive(message))

    def close(self):
        self.carry("up", self.server_loses)

    def server_loses(self):
        if self._line:
            self._line.lose(self._world.now)

    def _arrive(self, data):
        world, wire = self._world, _Wire(self)
        if self._line:
            self._line.hear(data, world.now)
        elif not self._greeted:
            self._greeted = True
            try:
                hello = decode(data, TO_SERVER)
                if hello.want in ("create", "quick"):
                    code = "QUICK" if hello.want == "quick" else world.hall.new_code()
                    hello = hello._replace(room=code, make=True)
                self._line = world.hall.admit(wire, hello, world.now)
            except Problem as problem:
                dismiss(wire, as_refusal(problem))


class _Wire:
    def __init__(self, link):
        self._link = link

    def send(self, message):
        self._link.carry("down", lambda: self._link.put(message))

    def close(self):
        self._link.carry(
            "down", lambda: self._link.fail(MachineProblem("the server closed the connection"))
        )


class Person:
    """A client, played by a bot or by the test. `rate` is how fast its clock runs."""

    def __init__(self, world, hello, level=0, rate=1.0, **line):
        self.world, self.rate, self.stopped = world, rate, False
        self.path = Path(world, self.wake, **line)
        self.client = Client(self.path.connect, SITE, hello, world.now * rate)
        self._pilot, self._due = BotClient(self.client, level), None
        self.wake()

    @property
    def live(self):
        return self.client.live

    @property
    def reason(self):
        return getattr(self.client.fault, "reason", self.client.fault)

    @property
    def game(self):
        return self.live.match.games[self.live.seat]

    def play(self, level):
        self._pilot = BotClient(self.client, level)
        self.wake()

    def press(self, event):
        self.client.advance(self.world.now * self.rate)
        self.client.press(event)

    def choose(self, **choices):
        self.client.ask(self.client.me.choice._replace(**choices))

    def wake(self, time=0.0):
        time = max(time, self.world.now)
        if self._due is None or time < self._due:
            self._due = time
            self.world.at(time, lambda: self._due == time and self._step())

    def _step(self):
        self._due = None
        if not self.stopped and (due := self._pilot.step(self.world.now * self.rate)) is not None:
            self.wake(due / self.rate + 1e-6)


def duel(levels=(0, 0), first_to=1, world=None, **line):
    """A match of Blocks that has just begun. `line` is the first player's."""
    world = world or World()
    a = world.join("A", **line)
    world.run(3, lambda: a.client.room)
    a.client.ask(RoomOptions(first_to))
    world.start([a, b := world.join("B")])
    for person, level in zip((a, b), levels, strict=True):
        person.play(level)
    return world, a, b


def finish(world, people, seconds=3600):
    """Run until each has the result of a match, or has been dropped."""
    return world.run(
        seconds, lambda: all(p.client.fault or (p.live and p.live.finished) for p in people)
    )


def events_in(data):
    return [(seat, event) for _, seat, event in Timeline(read_replay(data)).inputs()]


def rough_match(seed):
    """Bots on bad lines, and a spectator who comes late. Gives what went wrong, and counts."""
    world = World(seed)
    luck, counts = world.luck, Counter()

    def line():
        jitter = luck.uniform(0, 0.15)
        return {
            "delay": luck.uniform(0, 0.3 - jitter),
            "jitter": jitter,
            "rate": luck.uniform(0.9998, 1.0002),
        }

    level = luck.randint(3, 4)
    players = [
        world.join(f"P{n}", level, luck.choice(["modern", "league", "tsu", "tsu"]), **line())
        for n in range(luck.choice([2] * 8 + [3, 4]))
    ]
    world.run(5, lambda: world.hall.rooms)
    world.room.arranged = RoomOptions(first_to=2)
    world.run(20, lambda: all(player.live for player in players))
    players = [player for player in players if player.live and player.live.seat is not None]
    for player in players:
        outages = (
            [luck.uniform(0, 22)]
            if luck.random() < 0.2
            else [luck.uniform(0, 4) for _ in range(luck.randint(1, 3))]
        )
        for seconds in outages:
            noticed_by = luck.choice([("client", "server"), ("client",), ("server",), ()])

            def drop(path=player.path, seconds=seconds, noticed_by=noticed_by):
                counts["drops"] += 1
                path.drop(seconds, noticed_by)

            world.at(world.now + luck.uniform(0, 120), drop)
    world.run(luck.uniform(0, 15))
    people = [*players, world.join("S", watching=True, **line())]
    referee, results = world.room.referee, {}

    def done():
        for person in people:
            if person.live and person.live.finished and person.live.start.match == 1:
                results.setdefault(person, person.live)
        return all(person in results or person.client.fault for person in people)

    world.run(3600, done)
    faults = [f"dropped: {person.reason}" for person in people if person not in results]
    files = {live.replay.data() for live in results.values()}
    outcomes = {(*live.replay.match.wins, *live.match.wins) for live in results.values()}
    if len(files) != 1 or outcomes != {(*referee.match.wins,) * 2}:
        return [*faults, "disagreement"], counts
    timeline = Timeline(read_replay(files.pop()))
    events = [(seat, event) for _, seat, event in timeline.inputs()]
    attacks = [event for _, event in events if isinstance(event, Attack) and event.amount]
    timeline.seek(timeline.length)
    faults += ["the replay is damaged"] * bool(timeline.fault)
    faults += ["a forfeit"] * any(live.forfeits for live in results.values())
    faults += ["no knock-out"] * (timeline.match.end.value != "knock_out")
    counts["exchanged"] = int(len({attack.sender for attack in attacks}) > 1)
    counts["freezes"] += sum(isinstance(event, Freeze) for _, event in events)
    counts.update(attacks=len(attacks), players=len(players), ticks=timeline.length)
    return faults, counts
