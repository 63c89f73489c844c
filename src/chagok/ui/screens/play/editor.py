"""Drawing a well, and typing the queue and the held piece."""

import contextlib
from typing import NamedTuple

from chagok.core.inputs import Edit
from chagok.core.position import MAX_QUEUE, Position
from chagok.core.problem import N_, Problem
from chagok.core.text import stack_of
from chagok.match.diagram import spaced_queue
from chagok.match.games import game_of
from chagok.match.practice import edit_to, playable
from chagok.ui import routes
from chagok.ui.app import App, Screen
from chagok.ui.input.keymap import KeyMap
from chagok.ui.menus.confirm import ConfirmScreen
from chagok.ui.menus.menu import Entry, nearest
from chagok.ui.scene.game import Brush, GameScene, StillParts
from chagok.ui.scene.page import Fact, Hint, Shortcut, Text, Tone
from chagok.ui.views.games import GAME_UIS
from chagok.ui.views.position import position_area

QUEUE_SHOWN = 42  # letters
UNDO_STEPS = 200
_PARTS = {"well": N_("Well"), "queue": N_("Queue"), "hold": N_("Hold")}
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_ERASING = ("erase", "erase_back", "erase_onward")
_REPEATING_KEYS = {
    **{action: action for action in _STEPS},
    "next_part": "tab",
    "toggle": "space",
    "previous_brush": "[ pageup",
    "next_brush": "] pagedown",
    "erase": "delete",
    "erase_back": "backspace",
    "erase_onward": ".",
    "fill_row": "f",
    "clear": "c",
    "undo": "u",
}
_SPARE_KEYS = {"fill_row": "=", "clear": "-", "undo": ","}  # for when a piece has that letter
_MOST_LETTERS_HINTED = 8


class Draft(NamedTuple):
    """All that undo puts back."""

    rows: tuple[str, ...]
    queue: str
    hold: str
    queue_typed: bool


class EditorScreen(Screen):
    """Some actions carry a letter: `type:T` is that letter's key, and `brush:T` picks it up.

    The action `new_stroke` says that the mouse or a finger has just come down.
    """

    def __init__(self, app: App, route: routes.Editor) -> None:
        super().__init__(app)
        self._rules, self._done, self._part = route.rules, route.done, route.part
        self._game = game = game_of(route.rules)
        self._letters = game.piece_letters(route.rules)
        self._brushes = self._letters + game.filler
        typing = {f"type:{letter}": letter.lower() for letter in self._brushes}
        once = {"select": "enter", "back": "escape"}
        self._has_simulator = GAME_UIS[game.name].has_simulator
        if self._has_simulator:
            once["simulate"] = "s end"
        spare = {
            action: key
            for action, key in _SPARE_KEYS.items()
            if _REPEATING_KEYS[action].upper() in self._letters
        }
        self.keys = KeyMap(once, _REPEATING_KEYS | spare | typing, spells=True)
        self._parts = ["well", "queue", "hold"] if game.has_hold(route.rules) else ["well", "queue"]
        self._width, self._height = route.rules.size
        self._cells = [list(row) for row in route.position.rows]
        while len(self._cells) < self._height:
            self._cells.append(["."] * self._width)
        self._queue, self._hold = route.position.queue, route.position.hold
        self._queue_typed = False
        self._brush = GAME_UIS[game.name].first_brush
        self._x = self._y = 0
        self._edit: Edit | None = None
        self._left_on_purpose = False
        self._at_first = self._position()
        self._earlier: list[Draft] = []
        self._stroke_is_kept = False  # a whole stroke of the mouse or a finger is undone at once
        app.notice = None

    @property
    def _next_part(self) -> str:
        return self._parts[(self._parts.index(self._part) + 1) % len(self._parts)]

    def act(self, action: str) -> None:
        self.app.notice = None
        action, _, letter = action.partition(":")
        before = self._draft()
        self._stroke_is_kept = False
        if action == "undo":
            self._undo()
            return
        if action == "next_part":
            self._part = self._next_part
        elif action == "select":
            self._leave(keep=True)
        elif action == "back":
            self._ask_to_cancel()
        elif action == "simulate":
            self.app.open(routes.Simulator(self._rules, self._position().rows))
        elif self._part == "well":
            self._draw(action, letter)
        elif action in _ERASING or (action == "type" and letter != self._game.filler):
            self._type(letter)
        self._keep_if_changed(before)

    def touch(self, x: int, y: int, erase: bool) -> None:
        before = self._draft()
        self._x, self._y = x, y
        self._cells[y][x] = "." if erase else self._brush
        if not self._stroke_is_kept:
            self._stroke_is_kept = self._keep_if_changed(before)

    def _draft(self) -> Draft:
        return Draft(tuple(map("".join, self._cells)), self._queue, self._hold, self._queue_typed)

    def _keep_if_changed(self, before: Draft) -> bool:
        changed = before != self._draft()
        if changed:
            self._earlier = [*self._earlier, before][-UNDO_STEPS:]
        return changed

    def _undo(self) -> None:
        if self._earlier:
            rows, self._queue, self._hold, self._queue_typed = self._earlier.pop()
            self._cells = [list(row) for row in rows]

    def _draw(self, action: str, letter: str) -> None:
        row, brushes = self._cells[self._y], self._brushes
        if action in _STEPS:
            self._move(*_STEPS[action])
        elif action == "type":
            row[self._x] = self._brush = letter
            self._move(1, 0)
        elif action == "brush":
            self._brush = letter
        elif action in ("previous_brush", "next_brush"):
            step = 1 if action == "next_brush" else -1
            self._brush = brushes[(brushes.find(self._brush) + step) % len(brushes)]
        elif action == "toggle":
            row[self._x] = "." if row[self._x] == self._brush else self._brush
        elif action in _ERASING:
            if action == "erase_back" and row[self._x] == ".":
                self._move(-1, 0)
            row[self._x] = "."
            if action == "erase_onward":
                self._move(1, 0)
        elif action == "fill_row":
            row[:] = ["." if x == self._x else self._game.filler for x in range(self._width)]
            self._move(0, 1)
        elif action == "clear":
            self._cells = [["."] * self._width for _ in self._cells]

    def _move(self, dx: int, dy: int) -> None:
        self._x = nearest(self._x + dx, self._width)
        self._y = nearest(self._y + dy, self._height)

    def _type(self, letter: str) -> None:
        """The first letter replaces the old queue. No letter erases one."""
        if self._part == "hold":
            self._hold = letter
            return
        if not letter:
            self._queue = self._queue[:-1]
        elif self._queue_typed:
            self._queue = (self._queue + letter)[:MAX_QUEUE]
        else:
            self._queue = letter
        self._queue_typed = True

    # Leaving

    def _position(self) -> Position:
        return Position(stack_of(map("".join, self._cells)), self._queue, hold=self._hold)

    def _ask_to_cancel(self) -> None:
        app, say = self.app, self.app.say
        now, before = self._position(), self._at_first
        differs = {
            "well": now.rows != before.rows,
            "queue": now.queue != before.queue,
            "hold": now.hold != before.hold,
        }
        changed = ", ".join(say(_PARTS[part]) for part in self._parts if differs[part])
        if not changed:
            self._leave(keep=False)
            return
        question, about = say("Discard your changes?"), say("Changed: {parts}", parts=changed)
        discard = Entry(say("Discard them"), lambda: self._leave(keep=False))
        app.push(ConfirmScreen(app, question, [about], say("Keep editing"), discard))

    def _leave(self, keep: bool) -> None:
        if keep:
            try:
                self._edit = self._checked()
            except Problem as problem:
                self.app.notify(self.app.explain(problem), Tone.BAD)
                return
        self._left_on_purpose = True
        self.app.pop()

    def close(self) -> None:
        """If the program is closing, a drawing that can be played is kept with its game."""
        if not self._left_on_purpose:
            with contextlib.suppress(Problem):
                self._edit = self._checked()
        self._done(self._edit)

    def _checked(self) -> Edit:
        position = self._position()
        if self._game.without_full_rows(position) != position:
            full = next(y for y, row in enumerate(position.rows) if "." not in row)
            self._part, self._y = "well", nearest(full, self._height)
            raise Problem("This row is full. Erase a cell of it.")
        edit = edit_to(playable(position, self._rules))
        return edit if self._queue_typed else edit._replace(queue="")

    # The scene

    def scene(self) -> GameScene:
        say, drawing = self.app.say, self._part == "well"
        whole_pieces = len(self._queue) - len(self._queue) % self._game.letters_a_piece
        position = self._position()._replace(queue=self._queue[:whole_pieces])
        player, piece = position_area(self.app, self._rules, position, say("Edit"))
        brush = Fact(say("Brush"), say("erase") if self._brush == "." else self._brush)
        part = Fact(say("Editing"), say(_PARTS[self._part]), Tone.ACCENT)
        player = player._replace(
            well=player.well._replace(cursor=(self._x, self._y) if drawing else None),
            facts=(part, brush) if drawing else (part,),
        )
        notice = self.app.notice or (self._queue_line() if self._part == "queue" else None)
        still = StillParts((player,), self._hints(), notice, brushes=self._palette())
        return GameScene(still, (None if drawing else piece,))

    def _palette(self) -> tuple[Brush, ...]:
        """Outside the well, a colour types its letter."""
        if self._part == "well":
            letters = self._brushes + "."
            return tuple(Brush(each, f"brush:{each}", each == self._brush) for each in letters)
        return tuple(Brush(each, f"type:{each}", False) for each in self._letters)

    def _queue_line(self) -> Text:
        """The end of the queue, as it is being typed."""
        hidden = max(0, len(self._queue) - QUEUE_SHOWN)
        hidden -= hidden % self._game.letters_a_piece
        shown = spaced_queue(self._queue[hidden:], self._rules)
        return Text(f"{self.app.say('Queue')}: {'...' if hidden else ''}{shown}_", Tone.ACCENT)

    def _hints(self) -> tuple[Hint, ...]:
        say, by_touch = self.app.say, self.app.by_touch
        simulate = [self.hint(say("run chain"), "simulate")] if self._has_simulator else []
        always = (
            self.hint(say("done"), "select"),
            *simulate,
            self.hint(say(_PARTS[self._next_part]).lower(), "next_part"),
            self.hint(say("cancel"), "back"),
        )
        erase, undo = self.hint(say("erase"), "erase_back"), self.hint(say("undo"), "undo")
        if self._part != "well":
            letters = Hint(say("type"), (Shortcut("", _briefly(self._letters)),))
            return (erase, undo, *always) if by_touch else (*always, letters, erase, undo)
        at_once = self.hint(say("fill row"), "fill_row"), self.hint(say("clear all"), "clear")
        if by_touch:  # a finger says where, and the palette says what
            return undo, *at_once, *always
        return (
            *always,
            Hint(say("paint"), (Shortcut("", _briefly(self._brushes)),)),
            undo,
            self.hint(say("toggle"), "toggle"),
            self.hint(say("brush"), "previous_brush", "next_brush"),
            erase,
            self.hint(say("move"), "left", "right"),
            *at_once,
        )


def _briefly(letters: str) -> str:
    return letters if len(letters) <= _MOST_LETTERS_HINTED else f"{min(letters)}-{max(letters)}"
