"""All the bots of one match, who take turns at the processor."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from chagok.bots.player import BotPlayer
from chagok.core.inputs import Button, ButtonInput
from chagok.core.problem import Problem
from chagok.core.slices import Sliced
from chagok.replay.recording import Recording

if TYPE_CHECKING:
    from chagok.bots.tbp.outside_bot import OutsideBot, Program


class MatchBots:
    """A bot's seat has the bot of its level, unless it is given a player or a command."""

    def __init__(
        self,
        recording: Recording,
        commands: Mapping[int, str] | None = None,
        start: "Callable[[str], Program] | None" = None,
        players: Iterable[BotPlayer] = (),
    ) -> None:
        self._recording = recording
        self._match = match = recording.match
        self._guests: dict[int, OutsideBot] = {}
        self._turn = 0
        given = {player.seat: player for player in players}
        if commands and start:
            self._invite(commands, start)
            given |= {n: BotPlayer(match, n, guest.think) for n, guest in self._guests.items()}
        self.players = [
            given.get(number) or BotPlayer(match, number)
            for number, seat in enumerate(match.setup.seats)
            if seat.bot
        ]

    def _invite(self, commands: Mapping[int, str], start: "Callable[[str], Program]") -> None:
        from chagok.bots.tbp.outside_bot import OutsideBot

        try:
            for seat, command in commands.items():
                self._guests[seat] = OutsideBot(start(command))
        except Problem:
            self.close()
            raise

    def close(self) -> None:
        for guest in self._guests.values():
            guest.close()

    def names(self) -> dict[int, str]:
        """What outside bots call themselves, by seat."""
        return {seat: guest.name for seat, guest in self._guests.items() if guest.name}

    def forfeits(self) -> list[tuple[int, Problem]]:
        return [(player.seat, player.forfeit) for player in self.players if player.forfeit]

    @property
    def listening(self) -> bool:
        """Whether an outside bot is thinking, so that time must pass at its real rate."""
        return any(guest.thinking for guest in self._guests.values())

    @property
    def wake(self) -> int:
        """The tick from which one of them has something to do."""
        return min([player.wake for player in self.players])

    def work(self) -> bool:
        """Let one of them do a little. False if all are waiting."""
        awake = [player for player in self.players if player.wake <= self._match.tick]
        if not awake or self._match.end:
            return False
        self._turn += 1
        player = awake[self._turn % len(awake)]
        if key := player.step():
            self._recording.apply(player.seat, key)
        return True

    def hurry(self) -> None:
        """A slice of play with no clock, in which thought takes no time."""
        if not self.work():
            self._recording.advance(self.wake - self._match.tick)

    def play_out(self, pieces: int | None = None) -> Sliced[None]:
        """To the end, or until the first seat has placed so many and seen what they do.

        A match that is stopped so is left unfinished: nobody has lost it.
        """
        match = self._match
        while not match.end:
            game = match.games[0]
            if pieces is not None and game.pieces >= pieces and game.in_hand:
                if not match.versus:
                    self._recording.apply(0, ButtonInput(Button.RETIRE))
                return
            self.hurry()
            yield
