"""All the bots of one match, who take turns at the processor."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from chagok.bots.player import BotPlayer
from chagok.bots.program import BotFile, Command, Program
from chagok.core.inputs import Button, ButtonInput
from chagok.core.problem import Problem
from chagok.core.slices import Sliced
from chagok.replay.recording import Recording

if TYPE_CHECKING:
    from chagok.bots.engine.client import Engine
    from chagok.bots.file_bot import FileBot
    from chagok.bots.tbp.outside_bot import OutsideBot


class MatchBots:
    """A bot's seat has the bot of its level, unless it is given a player or a command."""

    def __init__(
        self,
        recording: Recording,
        commands: Mapping[int, Command] | None = None,
        start: Callable[[Command], Program] | None = None,
        players: Iterable[BotPlayer] = (),
        engine: "Engine | None" = None,
        sleep: Callable[[], None] | None = None,
    ) -> None:
        """With `sleep`, that is how to wait for a bot's file, which then takes no game time."""
        self._recording = recording
        self._match = match = recording.match
        self._outside: dict[int, OutsideBot | FileBot] = {}
        self._turn = 0
        given = {player.seat: player for player in players}
        if commands and start:
            self._start_outside_bots(commands, start, sleep)
            given |= {n: BotPlayer(match, n, outside.think) for n, outside in self._outside.items()}
        self.players = [
            given.get(number) or BotPlayer(match, number, engine=engine)
            for number, seat in enumerate(match.setup.seats)
            if seat.bot
        ]

    def _start_outside_bots(
        self,
        commands: Mapping[int, Command],
        start: Callable[[Command], Program],
        sleep: Callable[[], None] | None,
    ) -> None:
        from chagok.bots.file_bot import FileBot
        from chagok.bots.tbp.outside_bot import OutsideBot

        try:
            for seat, command in commands.items():
                if isinstance(command, BotFile):
                    self._outside[seat] = FileBot(start(command), sleep)
                else:
                    self._outside[seat] = OutsideBot(start(command))
        except Problem:
            self.close()
            raise

    def close(self) -> None:
        for outside in self._outside.values():
            outside.close()

    def names(self) -> dict[int, str]:
        """What outside bots call themselves, by seat."""
        return {seat: outside.name for seat, outside in self._outside.items() if outside.name}

    def forfeits(self) -> list[tuple[int, Problem]]:
        return [(player.seat, player.forfeit) for player in self.players if player.forfeit]

    @property
    def are_loading(self) -> bool:
        """Whether a bot's file is still being loaded."""
        return any(outside.is_loading for outside in self._outside.values())

    @property
    def waiting_for_outside_bot(self) -> bool:
        """Whether an outside bot is thinking, so that time must pass at its real rate."""
        return any(outside.thinking for outside in self._outside.values())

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

    def work_or_skip(self) -> None:
        """Like `work`, but if all are waiting, move the game on. So thinking takes no game time."""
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
            self.work_or_skip()
            yield
