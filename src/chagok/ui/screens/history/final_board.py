"""How a replay ends, worked out a little at a time while its row is selected."""

from chagok.core.problem import Problem
from chagok.core.slices import Sliced, do_a_slice
from chagok.match.practice import start_match
from chagok.replay.format import Replay
from chagok.replay.playback import play_chunk
from chagok.ui.app import App
from chagok.ui.scene.pictures import Board
from chagok.ui.stored.store import Saved
from chagok.ui.views.boards import board_of
from chagok.ui.views.match import MatchView

_EMPTY = Board(10, 20, ())


class FinalBoard:
    """It is empty until it is known, and stays so for a replay that cannot be played."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.board = _EMPTY
        self._wanted = self._asked_for = ""  # names
        self._playing: Sliced[None] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._playing) or self._asked_for != self._wanted

    def follow(self, saved: Saved) -> None:
        if saved.name != self._wanted:
            self._wanted, self._asked_for, self._playing = saved.name, "", None
            self.board = _EMPTY

    def work(self) -> None:
        """The file is asked for here, so that none is read while a held key runs down the list."""
        if self._asked_for != self._wanted:
            name = self._asked_for = self._wanted

            def loaded(replay: Replay) -> None:
                if name == self._wanted:
                    self._playing = self._play(replay)

            # Opening the replay says what is wrong with it.
            self._app.ask(lambda store: store.replay(name), loaded, failed=lambda _: None)
        elif self._playing and do_a_slice(self._playing):
            self._playing = None

    def _play(self, replay: Replay) -> Sliced[None]:
        try:
            match = start_match(replay.setup)
            for chunk in replay.chunks:
                play_chunk(match, chunk)
                yield
        except Problem:
            return
        self.board = board_of(MatchView(self._app, match).views[0])
