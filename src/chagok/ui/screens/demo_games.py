"""The games that bots play behind the main menu."""

from collections.abc import Iterator

from chagok.core.position import Position
from chagok.core.slices import Sliced, do_a_slice
from chagok.core.ticks import SECOND
from chagok.match.games import GAMES
from chagok.match.match import Match
from chagok.match.setup import Seat, Setup
from chagok.modes.catalogue import TRIAL
from chagok.ui.app import App
from chagok.ui.scene.pictures import Board
from chagok.ui.views.boards import board_of
from chagok.ui.views.games import GAME_UIS

LEVEL = 4  # plays tidily, and its search takes only a few milliseconds
FRAME_TICKS = 10
WAIT_SECONDS = 1.0  # before they begin, so that a player who goes straight on never loads a bot
PLAY_SECONDS = 120.0  # after the last key, so that a menu that is left open uses no power
_STARTS = {
    "blocks": Board.drawn("L......... L....SS... LLT.SSZZ.. JTTTOOJZZ. JJJIOOJJJ."),
    "chains": Board.drawn("G..... GB...Y RBBY.P RRGYYP", round=True),
}


class DemoGames:
    """With reduced motion they stay as they start."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._games = {name: self._play(name) for name in GAMES}
        self._boards = {name: _in_a_full_well(name) for name in GAMES}
        self._frame = self._next_frame()
        self._frame_at = self._rest_at = 0.0

    @property
    def boards(self) -> tuple[Board, ...]:
        return tuple(self._boards.values())

    def begin(self) -> None:
        self._frame_at = self._app.now + WAIT_SECONDS
        self.keep_going()

    def keep_going(self) -> None:
        self._rest_at = self._app.now + PLAY_SECONDS

    def deadline(self) -> float | None:
        resting = self._frame_at >= self._rest_at or self._app.settings.window.reduced_motion
        return None if resting else self._frame_at

    def work(self) -> None:
        due, now = self.deadline(), self._app.now
        if due is not None and now >= due and do_a_slice(self._frame):
            self._frame, self._frame_at = self._next_frame(), now + FRAME_TICKS / SECOND

    def _next_frame(self) -> Sliced[None]:
        for name, game in self._games.items():
            while (board := next(game)) is None:
                yield
            self._boards[name] = board

    def _play(self, name: str) -> Iterator[Board | None]:
        """Game after game. It gives each frame's board, and None between slices of thought."""
        from chagok.bots.player import BotPlayer

        rules, start = GAMES[name].default_rules, Position(_STARTS[name].rows)
        while True:
            seat = Seat(rules, self._app.random(), rules.starting_levels[0], start=start, bot=LEVEL)
            match = Match(Setup(TRIAL, (seat,)))
            player = BotPlayer(match, 0)
            view = GAME_UIS[name].view(self._app, match.games[0], TRIAL)
            while not match.end:
                frame_ends = match.tick + FRAME_TICKS
                while match.tick < frame_ends and not match.end:
                    if player.wake > match.tick:
                        match.advance(min(player.wake, frame_ends) - match.tick)
                    elif key := player.step():
                        match.apply(0, key)
                    else:
                        yield None
                yield board_of(view, with_piece=True)


def _in_a_full_well(game: str) -> Board:
    width, height = GAMES[game].default_rules.size
    return _STARTS[game]._replace(width=width, height=height)
