"""A bot that plays online, as any client does: for `join --bot`, and to fill a room's seats."""

from chagok.bots.player import BotPlayer
from chagok.net.client import Client
from chagok.net.live_match import LiveMatch


class BotClient:
    def __init__(self, client: Client, level: int) -> None:
        """At level 0 it only watches."""
        self.client = client
        self._level = level
        self._live: LiveMatch | None = None
        self._player: BotPlayer | None = None

    def step(self, now: float) -> float | None:
        """Do a little, and give the time at which there will be more to do."""
        client = self.client
        client.advance(now)
        client.work()
        self._get_ready()
        live, due = client.live, client.deadline()
        if not (self._level and live and live.playing) or live.seat is None or due is None:
            return due
        if live is not self._live or not self._player:
            self._live, self._player = live, BotPlayer(live.match, live.seat, level=self._level)
        if self._player.wake <= live.match.tick and (key := self._player.step()):
            client.press(key)
        return min(due, live.time_of(self._player.wake))

    def _get_ready(self) -> None:
        room, live, choice = self.client.room, self.client.live, self.client.me.choice
        if room and self._level and not (room.playing or choice.ready):
            players = sum(not face.choice.watching for face in room.faces)
            if players > 1 and not choice.watching and (not live or live.match.end):
                self.client.ask(choice._replace(ready=True))
