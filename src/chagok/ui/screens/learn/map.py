"""A game's lessons: which are done, which is next, and what else there is to practise."""

from functools import partial

from chagok.learn.lesson import Lesson
from chagok.learn.lesson_file import read_course
from chagok.learn.saved import LESSONS, LessonProgress
from chagok.match.games import DEFAULT_GAME, GAMES
from chagok.ui import routes
from chagok.ui.app import App, Route
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.menus.cards import CardScreen, Choice, ChoiceRow, in_rows_of
from chagok.ui.scene.page import Card, CardRow, Cards, CardShape, Hint, Part
from chagok.ui.scene.pictures import Hue, Icon
from chagok.ui.screens.learn.picture import board_of
from chagok.ui.screens.start.pictures import GAME_HUES


class LearnScreen(CardScreen):
    keys = MENU_KEYS.plus({"game": "g tab pageup pagedown"})
    needs_start = True

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self._progress = LessonProgress()
        last_played = app.settings.game if app.settings.game in GAMES else DEFAULT_GAME
        self._open(game or last_played)

    def _open(self, game: str) -> None:
        self._game, self._lessons = game, read_course(self.app.host.course(game))
        self.point(self._next_lesson or 0)

    def show(self) -> None:
        self.app.ask(lambda store: store.learning(LESSONS), self._take)

    def _take(self, progress: LessonProgress) -> None:
        finished_one = progress.finished != self._progress.finished
        self._progress = progress
        if finished_one and self._next_lesson is not None:
            self.point(self._next_lesson)

    @property
    def _next_lesson(self) -> int | None:
        """The first that is not finished."""
        finished = self._progress.finished
        return next((n for n, each in enumerate(self._lessons) if each.name not in finished), None)

    def title(self) -> str:
        return self.app.say(
            "Learn {game}: {done} of {count} lessons",
            game=self.app.say(GAMES[self._game].title),
            done=sum(lesson.name in self._progress.finished for lesson in self._lessons),
            count=len(self._lessons),
        )

    def rows(self) -> list[ChoiceRow]:
        choices = []
        for number, lesson in enumerate(self._lessons):
            done = lesson.name in self._progress.finished
            is_next = number == self._next_lesson
            hue = Hue.GREEN if done else GAME_HUES[self._game] if is_next else Hue.GREY
            icon = Icon("play") if is_next else None
            card = Card(lesson.title.render(self.app.translate), icon, hue=hue, ticked=done)
            choices.append(Choice(card, partial(self._start, number)))
        extras = [
            Choice(card._replace(about=""), partial(self.app.open, route))
            for card, route in self._extras()
        ]
        return [*in_rows_of(4, CardShape.BUTTON, choices), ChoiceRow(CardShape.BUTTON, extras)]

    def _extras(self) -> list[tuple[Card, Route]]:
        say = self.app.say
        about = say("Positions from real games, chosen to suit your rating.")
        puzzles = Card(say("Puzzles"), Icon("puzzle"), about, hue=Hue.YELLOW)
        extras: list[tuple[Card, Route]] = [(puzzles, routes.Puzzles(self._game))]
        about = say("The worst moves of the games that you have reviewed, as puzzles.")
        mistakes = Card(say("Mistakes"), Icon("search"), about, hue=Hue.ORANGE)
        extras.append((mistakes, routes.Mistakes(self._game)))
        about = say("Endless exercises, each for one skill. The profile keeps your figures.")
        drills = Card(say("Drills"), Icon("target"), about, hue=Hue.RED)
        extras.append((drills, routes.Drills(self._game)))
        if self._game == "blocks":
            about = say("You get real first bags, and an outline that each one allows.")
            openers = Card(say("Opener trainer"), Icon("flame"), about, hue=Hue.PURPLE)
            extras.append((openers, routes.Openers()))
        return extras

    def footing(self) -> tuple[Part, ...]:
        if self.at < len(self._lessons):
            card = self._about(self._lessons[self.at])
        else:
            card, _ = self._extras()[self.at - len(self._lessons)]
        return (Cards((CardRow(CardShape.LARGE, (card,)),)),)

    def _about(self, lesson: Lesson) -> Card:
        app, say, reached = self.app, self.app.say, self._reached(lesson)
        note = say("Next") if self.at == self._next_lesson else ""
        if reached:
            note = say("Step {number} of {count}", number=reached + 1, count=len(lesson.exercises))
        title = f"{self.at + 1}. {lesson.title.render(app.translate)}"
        about = lesson.about.render(app.translate)
        board = board_of(lesson.picture, self._game)
        return Card(title, board, about, note, GAME_HUES[self._game])

    def _reached(self, lesson: Lesson) -> int:
        """A later release may have made the lesson shorter."""
        return min(self._progress.reached.get(lesson.name, 0), len(lesson.exercises) - 1)

    def _start(self, number: int) -> None:
        lesson, *later = self._lessons[number:]
        self.app.open(routes.Lesson(lesson, self._reached(lesson), tuple(later)))

    def _other_game(self) -> str:
        names = list(GAMES)
        return names[(names.index(self._game) + 1) % len(names)]

    def buttons(self) -> tuple[Hint, ...]:
        say = self.app.say
        return self.hint(say(GAMES[self._other_game()].title), "game"), self.hint(
            say("start"), "select"
        )

    def act(self, action: str) -> None:
        if action == "game":
            self._open(self._other_game())
        else:
            super().act(action)
