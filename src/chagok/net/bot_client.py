"""A bot that plays online through an ordinary client: for `join --bot`, and for a room's bots."""

from chagok.bots.engine.client import Engine
from chagok.bots.engine.support import suits
from chagok.bots.player import BotPlayer, MoveChooser
from chagok.net.client import Client
from chagok.net.live_match import LiveMatch


class BotClient:
    """Says that it is ready whenever it has an opponent, and plays. At level 0 it only watches."""

    def __init__(
        self,
        client: Client,
        level: int,
        engine: Engine | None = None,
        chooser: MoveChooser | None = None,
    ) -> None:
        """With a chooser, that picks the moves, and the level gives only the pace."""
        self.client = client
        self._level, self._engine, self._chooser = level, engine, chooser
        self._player: BotPlayer | None = None
        self._live: LiveMatch | None = None  # the match that `_player` was made for

    def step(self, now: float) -> float | None:
        """Do a little work. Return when there will be more, or None if there never will."""
        client = self.client
        client.advance(now)
        client.work()
        if not self._level:
            return client.deadline()
        self._get_ready()
        live, due = client.live, client.deadline()
        if not live or not live.playing or live.seat is None or due is None:
            return due
        player = self._player_for(live, live.seat)
        if player.wake <= live.match.tick:
            key = player.step()
            if key:
                client.press(key)
        return min(due, live.time_of(player.wake))

    def _player_for(self, live: LiveMatch, seat: int) -> BotPlayer:
        if live is not self._live or not self._player:
            self._live = live
            engine = self._engine if suits(live.match.setup.seats[seat].rules) else None
            self._player = BotPlayer(
                live.match, seat, self._chooser, level=self._level, engine=engine
            )
        return self._player

    def _get_ready(self) -> None:
        room, live, choice = self.client.room, self.client.live, self.client.me.choice
        if not room or room.playing or choice.ready or choice.watching:
            return
        players = [info for info in room.faces if not info.choice.watching]
        if len(players) > 1 and (not live or live.match.end):
            self.client.ask(choice._replace(ready=True))
