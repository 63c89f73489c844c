"""The screens, the painter and the disk, with a clock that the test turns by hand."""

import itertools

from chagok.core.position import Position
from chagok.core.problem import Problem
from chagok.hosts.course import course_files
from chagok.hosts.locales import translator
from chagok.hosts.program import ChildProgram
from chagok.hosts.today import today
from chagok.match.games import RULE_SETS
from chagok.match.setup import Seat, Setup, task_setup, versus_setup
from chagok.modes.puzzle import Puzzle
from chagok.storage.disk import DiskStore
from chagok.storage.files import read_players_file
from chagok.storage.folders import Folders
from chagok.storage.settings_file import load_settings
from chagok.ui import routes
from chagok.ui.host import Host
from chagok.ui.input.keys import Key, Motion
from chagok.ui.router import new_app
from chagok.vt.colour import Depth, Look
from chagok.vt.painter import Painter

from helpers.games import mode_named, tidy_move
from helpers.screen import Screen, shows_cards

KEYS = {"cw": "up", "ccw": "z", "drop": "space"}
LOOK = Look(Depth.INDEXED, unicode=True)
HOME = routes.Home()
_entropy = itertools.count(1)


def solo(mode="marathon", rules="modern", seed=1, level=None, countdown=0, **seat):
    rules = RULE_SETS.get(rules, rules)
    level = rules.starting_levels[0] if level is None else level
    return Setup(mode_named(mode, rules.game), (Seat(rules, seed, level, **seat),), countdown)


def puzzle(number):
    return task_setup("chains", Puzzle(number=number))


def duel(*names, seed=1, starts=(), **changes):
    setup = versus_setup([RULE_SETS[name] for name in names], seed, [100] * len(names))
    starts = [*starts, *[Position()] * len(names)]
    seats = (seat._replace(start=start) for seat, start in zip(setup.seats, starts, strict=False))
    return setup._replace(seats=tuple(seats), **changes)


def thought(desk):
    """Let a search run to its end, with no time passing."""
    while desk.app.deadline() == desk.app.now:
        desk.app.work()
    return desk


class Desk:
    def __init__(self, home, size=(80, 24), look=LOOK, graphics=False):
        self.folders = Folders(str(home), str(home))
        self.store = DiskStore(self.folders)
        self.today = today()  # a test may set another
        self.app = new_app(
            load_settings(self.folders.settings_file),
            Host(
                next(_entropy),
                translator,
                ChildProgram,
                graphics,
                today=lambda: self.today,
                course=course_files,
                read_file=read_players_file,
            ),
        )
        self.size, self.look = size, look

    def open(self, route=HOME):
        self.app.open(route)
        return self.settle()

    def play(self, setup=None, **options):
        return self.open(routes.Play(setup or solo(**options)))

    @property
    def top(self):
        return self.app.screens[-1]

    @property
    def game(self):
        return self.top.match.games[0]

    def settle(self):
        while self.app.requests:
            request = self.app.requests.pop(0)
            try:
                answer = request.work(self.store)
            except Problem as problem:
                request.failed(problem)
            else:
                request.then(answer)
        return self

    def press(self, names):
        """Taps, or with +, * and - a press, a repeat and a release."""
        for name in names.split():
            motion = {"+": Motion.DOWN, "*": Motion.REPEAT, "-": Motion.UP}.get(name[0])
            key = Key(name[1:], motion) if motion else Key(name)
            self.app.window_key(key) if self.app.host.graphics else self.app.key(key)
            self.settle()
        return self

    def wait(self, seconds):
        """Let time pass as a host does: waking only when the app asks."""
        until = self.app.now + seconds
        while self.app.now < until:
            self.app.scene()
            due = self.app.deadline()
            self.app.advance(until if due is None else max(self.app.now, min(until, due)))
            self.app.work()
            self.settle()
        return self

    def choose(self, label):
        for _ in range(30):
            if f"> {label}" in self.text:
                return self
            self.press("right" if shows_cards(self.text) else "down")
        raise AssertionError(f"no {label} in\n{self.text}")

    def pick(self, labels):
        """One label, or several in turn with / between them."""
        for label in labels.split("/"):
            self.choose(label).press("enter")
        return self

    def stack(self, pieces, seconds_a_piece=0.2):
        game = self.game
        while game.pieces < pieces and not game.end:
            if game.falling:
                self.press(" ".join(KEYS.get(word, word) for word in tidy_move(game)))
            self.wait(seconds_a_piece)
        return self

    def top_out(self):
        game = self.game
        while not game.end:
            self.press("space").wait(0.15)
        return self.wait(1.1)

    def painted(self):
        return Painter(self.look, *self.size).paint(self.app.scene())

    @property
    def screen(self):
        screen = Screen(*self.size)
        screen.feed(self.painted().encode())
        return screen

    @property
    def text(self):
        return self.screen.text
