"""Links to the websites that simulate chains. The field is in the link itself.

Every site lists the cells row by row, and ends at the bottom right. Here is the row RRGGYB:

    ishikawapuyo, puyop     9iz           two cells in each digit of base 64
    Puyo Nexus, inosendo    447765        one digit for each cell
    pndsng                  a72b2e2dc     runs: 72 empty cells, 2 red, 2 green, a yellow, a blue
"""

import re
from collections.abc import Sequence

from chagok.chains.nazo import Nazo, read_nazo
from chagok.chains.rules import COLOURS, NUISANCE
from chagok.core.pasted import check_letters, data_at, find_only, unwrapped
from chagok.core.position import Position
from chagok.core.problem import N_, Phrase, Problem
from chagok.core.schema import WholeNumber

START = re.compile(
    r"(?P<ishikawa>simu/p[esvn]\.html\?)"
    r"|(?P<puyop>puyop\.com/s/)"
    r"|(?P<pndsng>pndsng\.com/puyo/(?:index\.html)?\?)"
    r"|[?&;]chain=|(?:chainsim|rensim)/?\?\?",
    re.IGNORECASE,
)

# Every site has these cells, in this order, and then some that Chains lacks.
_CELLS = "." + COLOURS + NUISANCE
_HARD, _IRON, _WALL = N_("a hard cell"), N_("an iron cell"), N_("a wall")

_ISHIKAWA_WIDTH, _ISHIKAWA_ROWS = 6, 13
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-"
_ISHIKAWA_CODES = "0123456"
_ISHIKAWA_LACKED = {"7": _WALL, "8": _IRON, "9": _HARD}
_PAIRS = {
    _DIGITS[2 * p + 12 * q]: pivot + partner
    for p, pivot in enumerate(COLOURS)
    for q, partner in enumerate(COLOURS)
}
_PAIR_DIGITS = {pair: digit for digit, pair in _PAIRS.items()}
_NUISANCE_DROPS = "amyKW"
_UNPLACED = "1"
_LONG_ROW = re.compile(r"[0-9]{6}|[0-9]{0,5}\.|[0-9]+")

_PUYOP_DIGITS = _DIGITS[:-2] + "[]"

_PNDSNG_CODES = "abecdfg"
_PNDSNG_RUN = re.compile("([a-z])([0-9]{0,2})")
_PNDSNG_CELLS = _ISHIKAWA_WIDTH * _ISHIKAWA_ROWS

_NEXUS_WIDTHS, _NEXUS_HEIGHTS = range(3, 17), range(6, 27)
_NEXUS_CODES = "0475681"
_NEXUS_LACKED = {"B": N_("a point cell"), "C": N_("a sun cell"), "A": _HARD, "3": _IRON, "2": _WALL}
_NEXUS_WIDTH = re.compile("[?&;]w=", re.IGNORECASE)
_NEXUS_SIZE = re.compile(r"\(([0-9]+)(?:,[0-9]+){1,2}\)")  # older links put it before the cells


def has_link(text: str) -> bool:
    return bool(START.search(unwrapped(text)))


def read_link(text: str) -> tuple[int, Position]:
    """The width of the well and the position, from a link that is anywhere in this text."""
    find_only(START, unwrapped(text))  # which refuses a text with two links
    text = unwrapped(text, gap=" ")
    start = START.search(text)
    # Almost any word is a field, so there is no telling the rest of a link from a remark.
    if start is None or " " in data_at(text, start.end()):
        raise Problem("the link is split, or has words after it; give it alone, on one line")
    if start["ishikawa"]:
        return _ISHIKAWA_WIDTH, _read_ishikawa(data_at(text, start.end()))
    if start["puyop"]:
        return _ISHIKAWA_WIDTH, _read_puyop(data_at(text, start.end()))
    if start["pndsng"]:
        return _ISHIKAWA_WIDTH, _read_pndsng(data_at(text, start.end()))
    return _read_nexus(text, start.end())


def read_task(text: str) -> Nazo | None:
    """The task of the link that is anywhere in this text, if it has one."""
    text = unwrapped(text, gap=" ")
    start = START.search(text)
    if not (start and start["ishikawa"]):
        return None
    _field, _moves, _, code, *_ = (data_at(text, start.end()) + "___").split("_")
    return read_nazo(code, _DIGITS) if code else None


def write_ishikawa(position: Position, width: int) -> str | None:
    if width != _ISHIKAWA_WIDTH or len(position.rows) > _ISHIKAWA_ROWS:
        return None
    codes, queue = _codes(position.rows, _ISHIKAWA_CODES), position.queue
    field = "".join(_DIGITS[int(two, 8)] for two in _cut(codes, 2)).lstrip("0")
    if not queue:
        return f"https://ishikawapuyo.net/simu/pe.html?{field or 0}"
    pairs = "".join(_PAIR_DIGITS[pair] + _UNPLACED for pair in _cut(queue, 2))
    return f"https://ishikawapuyo.net/simu/ps.html?{field}_{pairs}"


def write_nexus(position: Position, width: int, height: int) -> str | None:
    if width not in _NEXUS_WIDTHS or height not in _NEXUS_HEIGHTS:
        return None
    codes = _codes(position.rows, _NEXUS_CODES).lstrip("0")
    return f"https://puyonexus.com/chainsim/?w={width}&h={height}&chain={codes or 0}"


def _read_ishikawa(data: str) -> Position:
    """The field, then `_` and the pairs. A puzzle's task comes after those; see `read_task`."""
    field, moves, *_ = (data + "_").split("_")
    if field.startswith("~"):
        # A digit a cell, and a full stop ends a row early.
        check_letters(field[1:], "0123456789.")
        rows = _LONG_ROW.findall(field[1:])
        codes = "".join(row.rstrip(".").ljust(_ISHIKAWA_WIDTH, "0") for row in rows)
    else:
        codes = _two_cells_a_digit(field, _DIGITS)
    return Position(
        _rows(codes, _ISHIKAWA_WIDTH, _ISHIKAWA_CODES, _ISHIKAWA_LACKED), _read_pairs(moves)
    )


def _two_cells_a_digit(field: str, digits: str) -> str:
    """A digit of base 64 is two of base 8, and each of those is a cell's code."""
    check_letters(field, digits)
    return "".join(f"{digits.index(digit):02o}" for digit in field)


def _check_moves(moves: str, digits: str) -> None:
    """Each move is two digits."""
    check_letters(moves, digits)
    if len(moves) % 2:
        raise Problem("cut short; copy all of it again")


def _read_pairs(moves: str) -> str:
    """Each move is a pair, then where it was put, which is no part of a position."""
    _check_moves(moves, _DIGITS)
    for number, digit in enumerate(moves[::2], 1):
        if digit in _NUISANCE_DROPS:
            raise Problem("move {move} drops nuisance, which a queue cannot do", move=number)
        if digit not in _PAIRS:
            raise Problem("move {move} is not a pair of colours", move=number)
    return "".join(_PAIRS[digit] for digit in moves[::2])


def _read_puyop(data: str) -> Position:
    """The field, then `_` and the moves. A move's low seven bits are 5 × pivot + partner."""
    field, _, moves = data.partition("_")
    _check_moves(moves, _PUYOP_DIGITS)
    queue = ""
    for number, (low, high) in enumerate(zip(moves[::2], moves[1::2], strict=True), 1):
        move = _PUYOP_DIGITS.index(low) + 64 * _PUYOP_DIGITS.index(high)
        pivot, partner = divmod(move % 128, len(COLOURS))
        if pivot >= len(COLOURS):
            raise Problem("move {move} is not a pair of colours", move=number)
        queue += COLOURS[pivot] + COLOURS[partner]
    codes = _two_cells_a_digit(field, _PUYOP_DIGITS)
    return Position(_rows(codes, _ISHIKAWA_WIDTH, _ISHIKAWA_CODES, {"7": _HARD}), queue)


def _read_pndsng(data: str) -> Position:
    check_letters(_PNDSNG_RUN.sub(r"\1", data), _PNDSNG_CODES)
    codes = "".join(code * int(count or 1) for code, count in _PNDSNG_RUN.findall(data))
    if len(codes) != _PNDSNG_CELLS:
        raise Problem(
            "has {found} cells, and should have {wanted}; copy all of it again",
            found=len(codes),
            wanted=_PNDSNG_CELLS,
        )
    codes = codes.translate(str.maketrans(_PNDSNG_CODES, _ISHIKAWA_CODES))
    return Position(_rows(codes, _ISHIKAWA_WIDTH, _ISHIKAWA_CODES, {}))


def _read_nexus(text: str, start: int) -> tuple[int, Position]:
    if size := _NEXUS_SIZE.match(text, start):
        typed, start = size[1], size.end()
    else:
        given = _NEXUS_WIDTH.search(text)
        typed = data_at(text, given.end()) if given else ""
    width = int(WholeNumber(1, 99).read(typed or 6, "w"))
    codes = data_at(text, start).upper()
    check_letters(codes, _NEXUS_CODES + "".join(_NEXUS_LACKED))
    return width, Position(_rows(codes, width, _NEXUS_CODES, _NEXUS_LACKED))


def _rows(codes: str, width: int, known: str, lacked: dict[str, str]) -> tuple[str, ...]:
    """Rows from the floor up, from cells that end at the bottom right."""
    codes = codes.lstrip("0")
    rows = _cut("0" * (-len(codes) % width) + codes, width)[::-1]
    for y, row in enumerate(rows, 1):
        for x, code in enumerate(row, 1):
            if code in lacked:
                raise Problem(
                    "column {column}, row {row} from the floor, has {cell}, which Chains lacks",
                    column=x,
                    row=y,
                    cell=Phrase(lacked[code]),
                )
    letters = str.maketrans(known, _CELLS)
    return tuple(row.translate(letters) for row in rows)


def _codes(rows: Sequence[str], known: str) -> str:
    return "".join(reversed(rows)).translate(str.maketrans(_CELLS, known))


def _cut(text: str, length: int) -> list[str]:
    return [text[at : at + length] for at in range(0, len(text), length)]
