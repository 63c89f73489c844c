"""In Learn: the mistakes that reviews have kept as puzzles, and the lesson that most call for."""

from functools import partial

from chagok.core.problem import Problem
from chagok.match.games import GAMES
from chagok.review.puzzle_file import MISTAKES, Mistakes
from chagok.review.puzzles import MistakePuzzle
from chagok.review.reasons import commonest
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, MenuScreen, way_out
from chagok.ui.scene.page import Page, Part, Text, Tone
from chagok.ui.scene.pictures import Board
from chagok.ui.screens.review.lessons import lesson_entry
from chagok.ui.screens.start.pictures import game_picture


class MistakesScreen(MenuScreen):
    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self._game = game
        self._puzzles: tuple[MistakePuzzle, ...] = ()
        self._lesson: list[Entry] = []  # none, or one
        self._instead = Text(app.say("Loading..."), Tone.DIM)  # while there is no list

    def show(self) -> None:
        self.app.ask(lambda store: store.learning(MISTAKES), self._take, self._failed)

    def _take(self, mistakes: Mistakes) -> None:
        app, self._puzzles = self.app, mistakes.of(self._game)
        kind = commonest(puzzle.kind for puzzle in self._puzzles)
        self._lesson = [lesson_entry(app, self._game, kind)] if kind else []
        self._instead = Text(app.say("Review one of your games, and its worst moves will be here."))
        waiting = [at for at, puzzle in enumerate(self._puzzles) if not puzzle.solved]
        if waiting:
            self.cursor.at = len(self._lesson) + waiting[0]

    def _failed(self, problem: Problem) -> None:
        self._puzzles, self._instead = (), Text(self.app.explain(problem), Tone.BAD)

    def title(self) -> str:
        return self.app.say("Your mistakes in {game}", game=self.app.say(GAMES[self._game].title))

    def entries(self) -> list[Entry]:
        say, entries = self.app.say, [*self._lesson]
        about = say("Find a better move than the one that you made.")
        for at, puzzle in enumerate(self._puzzles):
            label = say(puzzle.kind.title) if puzzle.kind else say("A mistake")
            mark = say("solved") if puzzle.solved else ""
            entries.append(Entry(label, partial(self._play, at), mark, about=about))
        return entries

    def _play(self, at: int) -> None:
        later = tuple(puzzle for puzzle in self._puzzles[at + 1 :] if not puzzle.solved)
        try:
            self.app.open(routes.PlayMistake(self._puzzles[at], later))
        except Problem as problem:  # its file has been edited
            self.app.complain(problem.at(MISTAKES.name))

    def beside(self) -> Part | None:
        puzzle = self._puzzles[max(0, self.cursor.at - len(self._lesson))]
        width, height = puzzle.rules.size
        return Board(width, height, puzzle.start.rows[:height], game_picture(self._game).round)

    def act(self, action: str) -> None:
        if action == "back" or self._puzzles:
            super().act(action)

    def scene(self) -> Page:
        if self._puzzles:
            return super().scene()
        return Page(self.title(), (self._instead,), tuple(way_out(self)), self.app.notice)
