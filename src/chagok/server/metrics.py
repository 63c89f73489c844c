"""What `/metrics` tells Prometheus. No label holds anything that a player chose."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

if TYPE_CHECKING:
    from chagok.server.node import Node


class Metrics:
    def __init__(self, node: "Node") -> None:
        self._node, self._counted = node, 0
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        rooms = node.room_manager.rooms.values()
        gauges: dict[str, tuple[str, Callable[[], float]]] = {
            "connections": ("WebSocket and SSH connections.", lambda: node.limiter.connections),
            "rooms": ("Rooms that this process holds.", lambda: len(rooms)),
            "matches": ("Matches being played.", lambda: sum(room.playing for room in rooms)),
            "players": ("Seats taken.", lambda: sum(len(room.players) for room in rooms)),
            "workers": ("Workers in use.", lambda: node.workers.hired),
            "ssh_players": ("Games running for SSH.", lambda: node.workers.visitors),
            "redis_up": ("Whether Redis is in use.", lambda: bool(node.redis and node.redis.up)),
            "stopping": ("Whether it is draining.", lambda: node.stopping),
        }
        for name, (about, read) in gauges.items():
            Gauge(f"chagok_{name}", about, registry=registry).set_function(read)

        def counter(name: str, about: str, *labels: str) -> Counter:
            return Counter(f"chagok_{name}", about, labels, registry=registry)

        self.refusals = counter("refusals", "Connections turned away.", "reason")
        self._drops = counter("drops", "Members put out of a room.", "reason")
        self._finished = counter("matches_finished", "Matches played to their end.")
        self._messages = counter("messages", "Messages from clients.")
        self.lateness = Histogram(
            "chagok_lateness_seconds",
            "How late the process is for its timers.",
            buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1),
            registry=registry,
        )

    def count(self, event: str, detail: str) -> None:
        if event == "dropped":
            self._drops.labels(detail).inc()
        elif event == "finished":
            self._finished.inc()

    def text(self) -> bytes:
        # A counter's lock is too slow to take for every message.
        self._messages.inc(self._node.heard - self._counted)
        self._counted = self._node.heard
        return generate_latest(self._registry)
