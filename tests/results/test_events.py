"""A club night of thirty, on two processes that are both killed and started again."""

import time
from collections import Counter
from types import SimpleNamespace

from sqlalchemy import update

from chagok.cli import join_headless
from chagok.core.inputs import Button, ButtonInput
from chagok.core.problem import MachineProblem
from chagok.hosts.websocket import WebSocketLink
from chagok.net.client import Client
from chagok.net.link import read_address
from chagok.net.messages import Hello
from chagok.net.queue_client import QueueClient, will_pass
from chagok.net.queue_messages import OpenEvent
from chagok.net.reasons import Refusal
from chagok.server.database import engine, tables

from helpers.accounts import ask
from helpers.results import opened, rows_of
from helpers.server import eventually, free_port


class Member:
    """Goes from queue to room and back, as the game does. Whoever's name sorts later gives up."""

    def __init__(self, name, url, event):
        self.name, self.address = name, read_address(url)
        self.hello = Hello("event", event, secret=name)
        self.won, self.played = 0, 0  # as it has seen for itself
        self.client = None
        self.connect(QueueClient, self.hello)

    def connect(self, kind, hello):
        if self.client:
            self.client.close()
        link = lambda url: WebSocketLink(url, bool)  # noqa: E731
        self.client, self.since = (
            kind(link, self.address, hello, time.monotonic()),
            time.monotonic(),
        )

    def step(self):
        client = self.client
        client.advance(time.monotonic())
        client.work()
        live = client.live
        if live and live.match.end:
            self.played += 1
            self.won += live.seat in live.match.winners
            self.connect(QueueClient, self.hello)
        elif client.fault:
            assert will_pass(client.fault), client.fault
            if time.monotonic() > self.since + 0.5:
                self.connect(QueueClient, self.hello)
        elif getattr(client, "paired", ""):
            self.connect(Client, client.room_hello())
        elif live and live.playing and self.name == max(s.name for s in live.start.setup.seats):
            client.press(ButtonInput(Button.RETIRE))


def open_event(crowd, server, secret, request):
    listing = crowd.join(server, "event", room="", secret=secret)
    listing.open_event(request)
    crowd.until(lambda: listing.opened or listing.refusals)
    return listing.opened or listing.refusals[0].reason


def test_thirty_play_through_a_restart_to_a_podium(serve, redis, postgresql, crowd, tmp_path):
    url, ports = postgresql.url(postgresql.new_database()), (free_port(), free_port())
    shared = "--redis", redis.url, "--database", url, "--data", tmp_path

    def start():
        return [serve("--port", port, *shared, arrivals=9999, per_address=99) for port in ports]

    def until(condition):
        eventually(lambda: [member.step() for member in members] and condition(), 90)

    servers, names = start(), [f"Member {a}{b}" for a in "abcde" for b in "abcdef"]
    for name in names:
        assert ask(servers[0], name, "claim", name=name).name == name
    event = open_event(crowd, servers[0], names[0], OpenEvent("Friday <b>", "tsu", 30))
    members = [Member(name, servers[n % 2].url, event) for n, name in enumerate(names[:-2])]
    until(lambda: sum(member.played for member in members) >= 28)

    for server in servers:
        server.close()
    servers = start()
    members += [Member(name, servers[0].url, event) for name in names[-2:]]  # who come late
    leaver = members.pop(5)
    leaver.client.close()
    before = {member: member.played for member in members}
    until(lambda: all(member.played > before[member] for member in members))

    with opened(url) as made, engine.writing(made) as db:
        db.execute(update(tables.events).values(ends_at=int(time.time())))
    guest = crowd.join(servers[1], "event", room=event, watching=True)

    def is_settled():
        crowd.step()
        if any(not isinstance(member.client, QueueClient) for member in members):
            return False
        view, stored = guest.event, 2 * len(rows_of(url, "matches"))
        has_all = stored == sum(row.played for row in view.rows) >= sum(m.played for m in members)
        return (
            not (view.info.ends_in or view.playing or list(tmp_path.glob("outbox/*"))) and has_all
        )

    until(is_settled)
    rows = {row.name: row for row in guest.event.rows}
    seats = Counter(row.player for row in rows_of(url, "seats") if row.won)
    assert len(rows) == 30 and leaver.name in rows and guest.event.info.title == "Friday <b>"
    assert [row.points for row in rows.values()][: len(seats)] == [
        2 * n for _, n in seats.most_common()
    ]
    for member in members:
        # A match can be decided, and kept, in the moment before the kill, without being seen.
        assert member.won <= rows[member.name].won <= member.won + 1
        assert member.played <= rows[member.name].played <= member.played + 1
    assert rows[names[0]].won == rows[names[0]].played and not rows_of(url, "ratings")


def test_who_may_open_and_join_and_nobody_is_paired_early(serve, crowd):
    server = serve()
    for name in "Mina", "Jo":
        ask(server, name, "claim", name=name)
    later = OpenEvent("Later", starts_in=60)
    assert open_event(crowd, server, "guest", later) == "claim_first"
    event, _, third = (open_event(crowd, server, "Mina", later) for _ in range(3))
    assert third == "events"
    assert crowd.join(server, "event", room=event, secret="guest").fault.reason == "claim_first"
    assert crowd.join(server, "event", room="NOTHING").fault.reason == "no_event"
    early = [
        crowd.join(server, "event", room=event.lower(), secret=name) for name in ("Mina", "Jo")
    ]
    crowd.until(lambda: early[0].event.entrants == 2)
    assert 3590 < early[1].event.info.starts_in <= 3600 and not early[0].paired
    assert [info.owner for info in crowd.join(server, "event", room="").events] == ["Mina"] * 2


def test_a_bot_waits_for_a_restart_after_a_long_match_and_a_long_drain(cli, monkeypatch):
    def queue(paired="", fault=None, ends_in=None):
        event = ends_in is not None and SimpleNamespace(info=SimpleNamespace(ends_in=ends_in))
        return SimpleNamespace(paired=paired, fault=fault, event=event, room_hello=lambda: None)

    now = [0]
    stopping, down = queue(fault=Refusal("stopping")), queue(fault=MachineProblem("down"))
    answers = [queue("ROOM", ends_in=999), down, *[stopping] * 300, down, queue(ends_in=0)]

    def pass_time(seconds):
        now[0] += seconds
        return SimpleNamespace(live=None)

    monkeypatch.setattr(join_headless, "perf_counter", lambda: now[0])
    monkeypatch.setattr(join_headless, "time", SimpleNamespace(sleep=pass_time))
    player = join_headless.HeadlessPlayer
    monkeypatch.setattr(player, "_claim_name", lambda _: None)
    monkeypatch.setattr(player, "_wait_in_queue", lambda *_: answers.pop(0))
    monkeypatch.setattr(player, "_play", lambda *_: pass_time(300))
    status, _, _ = cli("join", "game.test", "--event", "A", "--bot", "1", "--name", "Deep")
    assert (status, answers) == (0, [])
