"""One game's puzzles: the player's rating, the way to the next one, and the themes."""

from collections.abc import Sequence
from functools import partial

from chagok.learn.puzzle import THEMES, Puzzle
from chagok.learn.puzzle_file import puzzles_of
from chagok.match.games import DEFAULT_GAME, GAMES
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.menus.cards import CardScreen, Choice, ChoiceRow, in_rows_of
from chagok.ui.scene.page import Card, CardShape, Hint, Part, Text, Tone
from chagok.ui.scene.pictures import Hue, Icon
from chagok.ui.screens.puzzles.standing import StoredStanding
from chagok.ui.screens.start.pictures import GAME_HUES


class PuzzlesScreen(CardScreen):
    keys = MENU_KEYS.plus({"game": "g tab pageup pagedown"})

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self._open(game or (app.settings.game if app.settings.game in GAMES else DEFAULT_GAME))

    def _open(self, game: str) -> None:
        self._game, self._puzzles = game, puzzles_of(game, self.app.host.course("puzzles"))
        self._standing = StoredStanding(self.app, game)
        self.point(0)

    def show(self) -> None:
        self._standing.load()

    def title(self) -> str:
        return self.app.say(
            "{game} puzzles: {solved} of {count} solved",
            game=self.app.say(GAMES[self._game].title),
            solved=self._solved_of(self._puzzles),
            count=len(self._puzzles),
        )

    def _solved_of(self, puzzles: Sequence[Puzzle]) -> int:
        return len({puzzle.number for puzzle in puzzles}.intersection(self._standing.now.solved))

    def heading(self) -> tuple[Part, ...]:
        rating = self.app.say("Your rating: {rating}", rating=self._standing.now.rating)
        return (Text(rating, Tone.STRONG),)

    def rows(self) -> list[ChoiceRow]:
        say, standing = self.app.say, self._standing.now
        about = say("Chosen to suit your rating.")
        onward = Card(say("Next puzzle"), Icon("play"), about, hue=GAME_HUES[self._game])
        first_row = [Choice(onward, self._play_next), self._list(say("All puzzles"), self._puzzles)]
        easy_first, lists = sorted(self._puzzles, key=lambda puzzle: puzzle.difficulty), []
        for name, theme in THEMES[self._game].items():
            puzzles = [puzzle for puzzle in easy_first if puzzle.theme == name]
            lists.append(self._list(say(theme.title), puzzles))
        if missed := [puzzle for puzzle in self._puzzles if standing.has_missed(puzzle)]:
            card = Card(say("Missed"), note=str(len(missed)), hue=Hue.RED)
            route = routes.PuzzleList(card.title, tuple(missed))
            first_row.append(Choice(card, partial(self.app.open, route)))
        return [ChoiceRow(CardShape.WIDE, first_row), *in_rows_of(3, CardShape.WIDE, lists)]

    def _list(self, title: str, puzzles: Sequence[Puzzle]) -> Choice:
        solved = self._solved_of(puzzles)
        done = solved == len(puzzles)
        hue = Hue.GREEN if done else Hue.GREY
        card = Card(title, note=f"{solved}/{len(puzzles)}", hue=hue, ticked=done)
        return Choice(card, partial(self.app.open, routes.PuzzleList(title, tuple(puzzles))))

    def _play_next(self) -> None:
        puzzle = self._standing.now.next_puzzle(self._puzzles, self.app.random)
        self.app.open(routes.PlayPuzzle(puzzle))

    def _other_game(self) -> str:
        names = list(GAMES)
        return names[(names.index(self._game) + 1) % len(names)]

    def buttons(self) -> tuple[Hint, ...]:
        say = self.app.say
        other_game = self.hint(say(GAMES[self._other_game()].title), "game")
        return other_game, self.hint(say("select"), "select")

    def act(self, action: str) -> None:
        if action == "game":
            self._open(self._other_game())
            self.show()
        else:
            super().act(action)
