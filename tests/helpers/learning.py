"""Playing the Learn section's screens by keys."""

from chagok.core.inputs import Button
from chagok.hosts.course import course_files
from chagok.learn.lesson_file import read_course
from chagok.learn.linked_puzzle import read_linked_puzzle
from chagok.learn.puzzle_file import puzzles_of
from chagok.learn.task import keys_for
from chagok.ui import routes
from chagok.ui.screens.learn.outcome import OutcomeMenu

NAZO = "https://ishikawapuyo.net/simu/pn.html?"


def lessons(game):
    return read_course(course_files(game))


def lesson_route(name, exercise=0):
    game, _ = name.split("/")
    return routes.Lesson(next(each for each in lessons(game) if each.name == name), exercise)


def puzzles(game):
    return puzzles_of(game, course_files("puzzles"))


def puzzle_route(game, theme, pieces=2):
    """To the first puzzle of a theme that has so many pieces."""
    fitting = (each for each in puzzles(game) if len(each.solution) == pieces)
    return routes.PlayPuzzle(next(each for each in fitting if each.theme == theme))


def link_route(data):
    """To the puzzle of an ishikawapuyo link that has this after its `?`."""
    return routes.PlayLinkedPuzzle(read_linked_puzzle(NAZO + data))


def press_buttons(desk, buttons):
    layout = desk.app.settings.keys.layout()
    return desk.press(" ".join(layout[button.name.lower()][0] for button in buttons))


def make_move(desk, move):
    """Press a move's keys on the task that is on top, and wait for the next piece or the end."""
    match = desk.top.match
    press_buttons(desk, [*keys_for(match, move), Button.HARD_DROP]).wait(0.11)
    while not (match.game.in_hand or match.end):
        desk.wait(0.5)
    return desk


def until_over(desk):
    """Wait for the menu that ends a task."""
    for _ in range(300):
        if isinstance(desk.top.menu, OutcomeMenu):
            return desk.wait(0.6)  # or Enter might be taken for a stray key
        desk.wait(0.7)
    raise AssertionError(f"it never ends:\n{desk.text}")


def solve(desk):
    """Play the task that is on top as its guide would."""
    top = desk.top
    while not (top.watching or top.match.end):
        moves = top.match.moves
        make_move(desk, top.task.guide.next_move(top.match))
        assert top.match.end or top.match.moves == moves + 1, f"it came back:\n{desk.text}"
    return until_over(desk)
