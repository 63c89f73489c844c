"""Fumens: the diagrams that players share.

A fumen is numbers in base 64, low digit first. Each page has the changes to the field, as runs;
one number for its piece and flags; and a comment, if that has changed.
"""

import re
from itertools import groupby
from typing import NamedTuple

from chagok.blocks.quiz import Quiz, next_comment, read_quiz, write_quiz
from chagok.blocks.rules import GARBAGE, spun
from chagok.core.pasted import check_letters, data_at, find_only, unwrapped
from chagok.core.position import MAX_QUEUE, Position, PositionPage
from chagok.core.problem import Problem

WIDTH, HEIGHT = 10, 23
_HEIGHTS = {"115": HEIGHT, "110": 21}  # the versions that can be read differ only in this
MAX_PAGES = 10_000
START = re.compile("[vmd]([0-9]{3})@", re.IGNORECASE)

_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_CELLS = ".ILOZTJS" + GARBAGE
_LETTERS = bytes.maketrans(bytes(range(len(_CELLS))), _CELLS.encode())
_FLOOR = WIDTH * HEIGHT  # cells count from the top left, and a garbage row waits below the floor
_AREA = _FLOOR + WIDTH
_SAME = 8  # a run's change to its cells is stored with this added
_RISE, _MIRROR, _COLOUR, _COMMENT, _NO_LOCK = 1, 2, 4, 8, 16
_ESCAPE = re.compile("%u([0-9A-Fa-f]{4})|%([0-9A-Fa-f]{2})")
# A word such as "thanks", or a letter of another alphabet. A piece of a fumen seldom has either.
_PROSE = re.compile(r"(?<!\S)[A-Za-z][a-z]+[.,:!?]*(?!\S)|[^\W\x00-\x7f]")
# A piece's place is the second cell of the second row of these drawings.
_STATES = {
    "I": ("..../####", ".#/.#/.#/.#"),
    "O": (".../.##/.##",),
    "S": (".../.##/##.", "#../##./.#."),
    "Z": (".../##./.##", "..#/.##/.#."),
    "T": spun(".#./###/..."),
    "J": spun("#../###/..."),
    "L": spun("..#/###/..."),
}


class FumenPage(NamedTuple):
    rows: tuple[str, ...]  # from the floor up, before the piece locks
    comment: str
    placed: str  # the letter of the piece that locks, if one does
    quiz: Quiz | None
    drawn: tuple[str, ...]  # the rows with that piece in them, before any clear


def has_fumen(text: str) -> bool:
    return bool(START.search(unwrapped(text)))


def read_positions(text: str) -> list[PositionPage]:
    """Each page as a position. Without a quiz, its queue is the pieces that later pages place."""
    pages = read_pages(text)
    placed, used = "".join(page.placed for page in pages), 0
    positions = []
    for page in pages:
        hold, queue = "", placed[used : used + MAX_QUEUE]
        if page.quiz and (page.quiz.hold or page.quiz.queue):
            hold, queue = page.quiz.hold, page.quiz.queue[:MAX_QUEUE]
        used += len(page.placed)
        position = Position(page.rows, queue, hold=hold)
        positions.append(PositionPage(position, page.comment, page.drawn))
    return positions


def read_pages(text: str) -> list[FumenPage]:
    """The pages of a fumen that is anywhere in this text."""
    find_only(START, unwrapped(text))  # which refuses a text with two
    try:
        return _read_pages(text)
    except Problem:
        # A fumen may be broken over several lines, so a remark below it looks like more of it.
        shorter = _without_remark(text)
        if shorter == text:
            raise
        return _read_pages(shorter)


def _without_remark(text: str) -> str:
    """The text up to the first line of words that comes after the start of the fumen."""
    lines, started = text.splitlines(), False
    for number, line in enumerate(lines):
        if started and _PROSE.search(line):
            return "\n".join(lines[:number])
        started = started or has_fumen(line)
    return text


def _read_pages(text: str) -> list[FumenPage]:
    text = unwrapped(text)
    start = START.search(text)
    if start is None:
        raise Problem("not a fumen, which starts with v115@")
    if start[1] not in _HEIGHTS:
        raise Problem(
            "a version {version} fumen cannot be read; open it at fumen.zui.jp and output it "
            "again as v115",
            version=start[1],
        )
    data = data_at(text, start.end()).replace("?", "")
    check_letters(data, _DIGITS)
    reader = _Reader(data, _HEIGHTS[start[1]])
    pages: list[FumenPage] = []
    while not pages or not reader.finished:
        if len(pages) == MAX_PAGES:
            raise Problem("has more than {limit} pages", limit=MAX_PAGES)
        try:
            pages.append(reader.page())
        except Problem as problem:
            raise on_page(len(pages) + 1, problem) from None
    return pages


def on_page(number: int, problem: Problem) -> Problem:
    return Problem("page {page}: {cause}", page=number, cause=problem.phrase)


def write_fumen(position: Position) -> str | None:
    """A link to one page, or None if the stack is too tall for one."""
    if len(position.rows) > HEIGHT:
        return None
    cells = "".join(reversed(position.rows)).rjust(_FLOOR, ".").ljust(_AREA, ".")
    data = "".join(
        _digits((_SAME + _CELLS.index(cell)) * _AREA + len(list(run)) - 1, 2)
        for cell, run in groupby(cells)
    )
    if not cells.strip("."):
        data += _digits(0, 1)  # how many more pages leave the field alone
    quiz = bool(position.hold or position.queue)
    flags = _COLOUR | _COMMENT if quiz else _COLOUR
    data += _digits(flags * _AREA * 32, 3)  # the 32 skips a piece's kind and turn: there is none
    if quiz:
        comment = write_quiz(Quiz(position.hold, position.queue))
        escaped = "".join(c if c.isalpha() else f"%{ord(c):02X}" for c in comment)
        data += _digits(len(escaped), 2)
        for at in range(0, len(escaped), 4):
            four = enumerate(escaped[at : at + 4])
            data += _digits(sum((ord(c) - 32) * 96**n for n, c in four), 5)
    return f"https://fumen.zui.jp/?v115@{data}"


class _Reader:
    """Pages in turn. Each starts from what the one before left."""

    def __init__(self, data: str, height: int) -> None:
        self._data = data
        self._height = height
        self._floor = WIDTH * height
        self._area = self._floor + WIDTH
        self._at = 0
        self._field = bytearray(self._area)
        self._unchanged = 0  # coming pages that store no field
        self._comment = ""

    @property
    def finished(self) -> bool:
        return self._at == len(self._data)

    def page(self) -> FumenPage:
        self._read_field()
        rest, kind = divmod(self._number(3), 8)
        rest, turn = divmod(rest, 4)
        flags, place = divmod(rest, self._area)
        if flags & _COMMENT:
            self._comment = self._read_comment()
        placed = _CELLS[kind] if kind and not flags & _NO_LOCK else ""
        rows = drawn = self._rows()
        if placed:
            self._place(kind, turn, place)
            drawn = self._rows()
        page = FumenPage(rows, self._comment, placed, read_quiz(self._comment), drawn)
        if page.quiz:
            self._comment = next_comment(page.quiz, placed)
        if not flags & _NO_LOCK:
            self._settle(flags)
        return page

    def _number(self, length: int) -> int:
        digits = self._data[self._at : self._at + length]
        if len(digits) < length:
            raise Problem("cut short; copy all of it again")
        self._at += length
        return sum([_VALUES[digit] << 6 * n for n, digit in enumerate(digits)])

    def _read_field(self) -> None:
        if self._unchanged:
            self._unchanged -= 1
            return
        end = 0
        while end < self._area:
            change, more = divmod(self._number(2), self._area)
            start, end = end, end + more + 1
            if end > self._area:
                raise _damaged()
            if change != _SAME:
                cells = [cell + change - _SAME for cell in self._field[start:end]]
                if min(cells) < 0 or max(cells) >= len(_CELLS):
                    raise _damaged()
                self._field[start:end] = cells
            elif end - start == self._area:
                self._unchanged = self._number(1)

    def _read_comment(self) -> str:
        length = self._number(2)
        fours = [self._number(5) for _ in range(0, length, 4)]
        escaped = "".join([chr(32 + four // 96**n % 96) for four in fours for n in range(4)])
        units = _ESCAPE.sub(lambda code: chr(int(code[1] or code[2], 16)), escaped[:length])
        # The escapes are JavaScript's, so an emoji comes as two halves.
        return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")

    def _rows(self) -> tuple[str, ...]:
        cells = self._field[: self._floor].translate(_LETTERS).decode()
        empty = self._floor - len(cells.lstrip("."))
        return tuple([cells[end - WIDTH : end] for end in range(self._floor, empty, -WIDTH)])

    def _place(self, kind: int, turn: int, place: int) -> None:
        states = _STATES[_CELLS[kind]]
        drawing = states[(2 - turn) % len(states)]  # turns count anticlockwise from upside down
        for down, row in enumerate(drawing.split("/"), place // WIDTH - 1):
            for x, cell in enumerate(row, place % WIDTH - 1):
                if cell == "#" and down >= 0:
                    if not 0 <= x < WIDTH or down >= self._height:
                        raise _damaged()
                    self._field[down * WIDTH + x] = kind

    def _settle(self, flags: int) -> None:
        """Full rows clear, then the garbage row rises, then the field is mirrored."""
        rows = [self._field[at : at + WIDTH] for at in range(0, self._floor, WIDTH)]
        rows, garbage = [row for row in rows if 0 in row], self._field[self._floor :]
        if flags & _RISE:
            rows, garbage = [*rows, garbage][-self._height :], bytearray(WIDTH)
        if flags & _MIRROR:
            rows = [row[::-1] for row in rows]
        self._field = bytearray().join(rows).rjust(self._floor, b"\0") + garbage


def _damaged() -> Problem:
    return Problem("damaged; copy all of it again")


def _digits(number: int, length: int) -> str:
    return "".join(_DIGITS[number >> 6 * n & 63] for n in range(length))
