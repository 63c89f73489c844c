"""Some puzzles to choose from, such as those of one theme. Left and Right pick a difficulty."""

from chagok.learn.puzzle import DIFFICULTIES, THEMES, Puzzle
from chagok.match.games import GAMES
from chagok.ui import routes
from chagok.ui.app import App, Screen
from chagok.ui.menus.menu import SIDEWAYS, moved, nearest, way_out
from chagok.ui.scene.page import Page, Row, Table, Text, Tone
from chagok.ui.scene.pictures import Board
from chagok.ui.screens.puzzles.standing import StoredStanding
from chagok.ui.screens.start.pictures import game_picture
from chagok.ui.views.goals import goal_in_brief, goal_sentence

PICTURE_ROWS = {"blocks": 9, "chains": 12}


class PuzzleListScreen(Screen):
    def __init__(self, app: App, route: routes.PuzzleList) -> None:
        super().__init__(app)
        self._route, self._game = route, route.puzzles[0].game
        self._standing = StoredStanding(app, self._game)
        self._difficulties = [None, *sorted({puzzle.difficulty for puzzle in route.puzzles})]
        self._difficulty: int | None = None  # for all of them
        self._at = 0
        self._refresh()

    def show(self) -> None:
        self._standing.load(self._refresh)

    def _refresh(self) -> None:
        """Make the table, which is long, and move on to the first puzzle that is still to do."""
        say, standing = self.app.say, self._standing.now
        self._shown = [p for p in self._route.puzzles if self._difficulty in (None, p.difficulty)]
        solved, rows, waiting = set(standing.solved), [], []
        for at, puzzle in enumerate(self._shown):
            mark = say("solved") if puzzle.number in solved else ""
            if standing.has_missed(puzzle):
                mark = say("missed")
            if puzzle.number not in solved and at >= self._at:
                waiting.append(at)
            goal = goal_in_brief(puzzle.goal).render(self.app.translate)
            rows.append((str(puzzle.number), goal, say(DIFFICULTIES[puzzle.difficulty]), mark))
        self._rows = tuple(rows)
        self._at = waiting[0] if waiting else self._at

    def act(self, action: str) -> None:
        self._at = moved(self._at, len(self._shown), action)
        if action == "back":
            self.app.pop()
        elif action in SIDEWAYS:
            place = self._difficulties.index(self._difficulty) + SIDEWAYS[action]
            self._difficulty, self._at = self._difficulties[place % len(self._difficulties)], 0
            self._refresh()
        elif action == "select":
            puzzle, *later = self._shown[self._at :]
            self.app.open(routes.PlayPuzzle(puzzle, tuple(later)))

    def point(self, row: int) -> bool:
        self._at = nearest(row, len(self._shown))
        return True

    def scene(self) -> Page:
        say, puzzle, title = self.app.say, self._shown[self._at], self._route.title
        if self._difficulty is not None:
            title += f" ({say(DIFFICULTIES[self._difficulty])})"
        head = "#", say("Goal"), say("Difficulty"), say("Result")
        listed = Row((self._picture(puzzle), Table(head, self._rows, "><<<", self._at)))
        about = say(
            "{theme}, rated {rating}. {goal}",
            theme=say(THEMES[self._game][puzzle.theme].title),
            rating=puzzle.rating,
            goal=goal_sentence(puzzle.goal).render(self.app.translate),
        )
        hints = (
            self.hint(say("choose"), "up", "down"),
            self.hint(say("difficulty"), "left", "right"),
            self.hint(say("start"), "select"),
            *way_out(self),
        )
        return Page(title, (listed, Text(about, Tone.DIM, 2)), hints, self.app.notice)

    def _picture(self, puzzle: Puzzle) -> Board:
        width, _ = GAMES[self._game].default_rules.size
        height = PICTURE_ROWS[self._game]
        return Board(width, height, puzzle.start.rows[:height], game_picture(self._game).round)
