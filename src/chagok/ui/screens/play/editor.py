"""Drawing a well, and typing the queue and the held piece."""

import contextlib
from collections.abc import Callable

from chagok.blocks.rules import BlocksRules
from chagok.core.game import Position
from chagok.core.inputs import Edit
from chagok.core.problem import N_, Problem
from chagok.core.text import stack_of
from chagok.match.games import GAMES, Rules
from chagok.match.practice import playable
from chagok.match.setup import MAX_QUEUE
from chagok.ui.app import App, Screen
from chagok.ui.input.keys import Key, Motion
from chagok.ui.input.pads import TOUCH
from chagok.ui.menus.menu import nearest
from chagok.ui.scene.game import GameScene, StillParts
from chagok.ui.scene.page import Fact, Hint, Text, Tone
from chagok.ui.views.position import position_area

_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_BRUSH_STEPS = {"[": -1, "]": 1, "pageup": -1, "pagedown": 1}
_ERASE = ("backspace", "delete", ".")
_NAMES = {"well": N_("Well"), "queue": N_("Queue"), "hold": N_("Hold")}
QUEUE_SHOWN = 42  # letters


class EditorScreen(Screen):
    def __init__(
        self,
        app: App,
        rules: Rules,
        position: Position,
        done: Callable[[Edit | None], None],
        field: str,
    ) -> None:
        super().__init__(app)
        self._rules, self._done, self._field = rules, done, field
        self._kind = GAMES[rules.game]
        self._width, self._height = rules.size
        self._pairs = rules.game == "chains"
        holds = isinstance(rules, BlocksRules) and rules.pieces.hold
        self._fields = ["well", "queue", *["hold"] * holds]
        rows = [*position.rows, *["." * self._width] * (self._height - len(position.rows))]
        self._cells = [list(row) for row in rows]
        self._queue, self._hold = position.queue, position.hold
        self._queue_typed = False
        self._brush = self._kind.piece_letters[0] if self._pairs else self._kind.filler
        letters = self._kind.piece_letters + self._kind.filler
        self._palette = {letter: letter for letter in letters} | {"BACKSPACE": "."}
        self._x = self._y = 0
        self._edit: Edit | None = None
        self._left = False
        app.notice = None

    @property
    def _next_field(self) -> str:
        return self._fields[(self._fields.index(self._field) + 1) % len(self._fields)]

    def key(self, key: Key) -> None:
        name = key.name
        if key.motion is Motion.UP:
            return
        self.app.notice = None
        if name == "tab":
            self._field = self._next_field
        elif name in ("enter", "escape"):
            if key.struck:
                self._leave(keep=name == "enter")
        elif self._field == "well" and self.app.pad == TOUCH and name.upper() in self._palette:
            self._brush = self._palette[name.upper()]  # a finger says where, so no cell changes yet
        elif self._field == "well":
            self._draw(name)
        elif name in _ERASE or name.upper() in tuple(self._kind.piece_letters):
            self._type("" if name in _ERASE else name.upper())

    def touch(self, x: int, y: int, erase: bool) -> None:
        self._x, self._y, self._cells[y][x] = x, y, "." if erase else self._brush

    def _draw(self, name: str) -> None:
        row, kind = self._cells[self._y], self._kind
        if name in _STEPS:
            self._move(*_STEPS[name])
        elif name.upper() in (*kind.piece_letters, kind.filler):
            row[self._x] = self._brush = name.upper()
            self._move(1, 0)
        elif name in _BRUSH_STEPS:
            brushes = kind.piece_letters + kind.filler
            self._brush = brushes[(brushes.find(self._brush) + _BRUSH_STEPS[name]) % len(brushes)]
        elif name == "space":
            row[self._x] = "." if row[self._x] == self._brush else self._brush
        elif name in _ERASE:
            if name == "backspace" and row[self._x] == ".":
                self._move(-1, 0)
            row[self._x] = "."
            self._move(name == ".", 0)
        elif name == "f":
            row[:] = ["." if x == self._x else kind.filler for x in range(self._width)]
            self._move(0, 1)
        elif name == "c":
            self._cells = [["."] * self._width for _ in self._cells]

    def _move(self, dx: int, dy: int) -> None:
        self._x = nearest(self._x + dx, self._width)
        self._y = nearest(self._y + dy, self._height)

    def _type(self, letter: str) -> None:
        """The first letter replaces the old queue. No letter erases one."""
        if self._field == "hold":
            self._hold = letter
            return
        kept = self._queue if self._queue_typed or not letter else ""
        self._queue = (kept + letter)[:MAX_QUEUE] if letter else kept[:-1]
        self._queue_typed = True

    def _position(self) -> Position:
        return Position(stack_of(map("".join, self._cells)), self._queue, hold=self._hold)

    def _leave(self, keep: bool) -> None:
        edit = None
        if keep:
            try:
                edit = self._checked()
            except Problem as problem:
                self.app.notify(self.app.explain(problem), Tone.BAD)
                return
        self._edit, self._left = edit, True
        self.app.pop()

    def close(self) -> None:
        """If the program is closing, a drawing that can be played is kept with its game."""
        if not self._left:
            with contextlib.suppress(Problem):
                self._edit = self._checked()
        self._done(self._edit)

    def _checked(self) -> Edit:
        for y, row in enumerate(self._cells):
            if "." not in row and not self._pairs:
                self._field, self._y = "well", min(y, self._height - 1)
                raise Problem("This row is full. Erase a cell of it.")
        rows, queue, _, hold = playable(self._position(), self._rules)
        return Edit(rows, queue * self._queue_typed, hold)

    def scene(self) -> GameScene:
        say, position = self.app.say, self._position()
        whole = position._replace(queue=self._queue[: len(self._queue) // 2 * 2])
        player, moving_piece = position_area(
            self.app, self._rules, whole if self._pairs else position, say("Edit")
        )
        facts = tuple(
            Fact("", f"> {say(_NAMES[field])}", Tone.ACCENT)
            if field == self._field
            else Fact("", say(_NAMES[field]), Tone.DIM)
            for field in self._fields
        )
        brush = say("erase") if self._brush == "." else self._brush
        drawing, facts = self._field == "well", (*facts, Fact(say("Brush"), brush))
        well = player.well._replace(cursor=(self._x, self._y) if drawing else None)
        still = StillParts(
            (player._replace(well=well, facts=facts),),
            self._hints(),
            self.app.notice or (self._queue_line() if self._field == "queue" else None),
        )
        return GameScene(still, (None if drawing else moving_piece,))

    def _queue_line(self) -> Text:
        queue, size = self._queue, 1 + self._pairs
        start = max(0, len(queue) - QUEUE_SHOWN) // size * size
        groups = [queue[at : at + size] for at in range(start, len(queue), size)]
        typed = "..." * bool(start) + (" " * self._pairs).join(groups)
        return Text(f"{self.app.say('Queue')}: {typed}_", Tone.ACCENT)

    def _hints(self) -> tuple[Hint, ...]:
        say, kind, touch = self.app.say, self._kind, self.app.pad == TOUCH
        shared = (
            Hint("Enter", say("done")),
            Hint("Tab", say(_NAMES[self._next_field]) if touch else say("next part")),
            Hint("Esc", say("cancel")),
        )
        erase = Hint("Bksp", say("erase"))
        spell = (" " * touch).join  # to touch, each letter is a button
        if self._field != "well":
            typing = Hint(spell(kind.piece_letters), say("type")), erase
            return (*typing, *shared) if touch else (*shared, *typing)
        paint = Hint(spell(kind.piece_letters + kind.filler), say("paint"))
        wholesale = Hint("F", say("fill row")), Hint("C", say("clear all"))
        if touch:
            return paint, erase, *wholesale, *shared
        by_keys = Hint("Space", say("toggle")), Hint("[ ]", say("brush"))
        return *shared, paint, *by_keys, erase, Hint("← →", say("move")), *wholesale
