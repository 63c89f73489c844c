"""What a server reports to whoever runs it: lines in the log, and metrics for Prometheus.

`/metrics` is public, so no metric may hold anything that a player chose, or an address.
"""

import logging
from time import monotonic
from typing import NamedTuple

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from chagok.net.limits import RateLimit
from chagok.net.reasons import Refusal
from chagok.net.room_services import LogEntry

log = logging.getLogger("chagok")
_UNLOGGED_REASONS = ("retry", "arrivals")  # so frequent that they could fill the log
REFUSALS_LOGGED_A_SECOND, REFUSALS_LOGGED_AT_ONCE = 5, 300  # any more are only counted


class Usage(NamedTuple):
    """What is in use at one moment. Each field is a metric, which `_GAUGES` describes."""

    connections: int
    rooms: int
    matches: int
    players: int
    workers: int
    ssh_players: int
    redis_up: bool
    database_up: bool
    stopping: bool


_GAUGES = {
    "connections": "WebSocket and SSH connections.",
    "rooms": "Rooms that this process holds.",
    "matches": "Matches being played.",
    "players": "Seats taken.",
    "workers": "Workers in use.",
    "ssh_players": "Games running for SSH.",
    "redis_up": "Whether Redis is in use.",
    "database_up": "Whether the database answers.",
    "stopping": "Whether it is draining.",
}


class Monitor:
    """Counts and logs what the other parts of a server report to it."""

    def __init__(self) -> None:
        # A plain number, because a Counter takes a lock, which is too slow for every message.
        self.new_messages = 0  # from clients, since the metrics were last read
        self.new_bytes = 0  # likewise
        self._log_limit = RateLimit(REFUSALS_LOGGED_A_SECOND, REFUSALS_LOGGED_AT_ONCE, monotonic())
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self._gauges = {
            name: Gauge(f"chagok_{name}", about, registry=self._registry)
            for name, about in _GAUGES.items()
        }
        self._refusals = self._counter("refusals", "Connections turned away.", "reason")
        self._drops = self._counter("drops", "Members put out of a room.", "reason")
        self._finished = self._counter("matches_finished", "Matches played to their end.")
        self._messages = self._counter("messages", "Messages from clients.")
        self._bytes = self._counter("received_bytes", "Bytes from clients.")
        self._lateness = Histogram(
            "chagok_lateness_seconds",
            "How late the process is for its timers.",
            buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1),
            registry=self._registry,
        )

    def _counter(self, name: str, about: str, *labels: str) -> Counter:
        return Counter(f"chagok_{name}", about, labels, registry=self._registry)

    def record_refusal(self, refusal: Refusal, address: str) -> None:
        """Record that somebody was turned away."""
        self._refusals.labels(refusal.reason).inc()
        if refusal.reason not in _UNLOGGED_REASONS and self._log_limit.allow(monotonic()):
            log.info("refused %s: %s", address, refusal.reason)

    def record_room(self, code: str, entry: LogEntry, detail: str) -> None:
        """Record something that happened in a room."""
        if entry == "dropped":
            self._drops.labels(detail).inc()
        elif entry == "finished":
            self._finished.inc()
        log.info("room %s: %s", code, f"{entry} ({detail})" if detail else entry)

    def record_lateness(self, seconds: float) -> None:
        """Record how late a timer ran, which shows how busy the process is."""
        self._lateness.observe(max(0.0, seconds))

    def metrics(self, usage: Usage) -> bytes:
        """The text of `/metrics`."""
        for name, value in usage._asdict().items():
            self._gauges[name].set(value)
        self._messages.inc(self.new_messages)
        self._bytes.inc(self.new_bytes)
        self.new_messages = self.new_bytes = 0
        return generate_latest(self._registry)
