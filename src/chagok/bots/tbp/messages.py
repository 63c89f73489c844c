"""The protocol's messages and its ways of writing a board and a move."""

import json
from typing import Any

from chagok.blocks.board import Board
from chagok.blocks.pieces import Piece, piece_set
from chagok.blocks.rotation import Spin
from chagok.blocks.rules import GARBAGE, LETTERS, SRS_PIECES, BlocksRules
from chagok.blocks.rulesets import MODERN
from chagok.blocks.scoring import Streaks
from chagok.bots.blocks.situation import Move, Situation
from chagok.core.position import MAX_QUEUE
from chagok.core.problem import Phrase, Problem
from chagok.core.schema import Flag, Kind, ListOf, OneOf, WholeNumber, require
from chagok.core.text import parse_json, stack_of

Message = dict[str, Any]

RULES = MODERN._replace(turning=MODERN.turning._replace(half_turn=False))
WIDTH, ROWS = 10, 40
ORIENTATIONS = ("north", "east", "south", "west")
SPINS = ("none", "mini", "full")
PIECE = OneOf(*LETTERS)
# The cell that stands for a piece in each state, from the top left of its box.
_CENTRES = {
    "I": ((1, -1), (2, -1), (2, -2), (1, -2)),
    "O": ((1, -1), (1, 0), (2, 0), (2, -1)),
}
_COORDINATE = WholeNumber(-100, 100)


def suits(rules: object) -> bool:
    """The protocol has no way to describe any other game, well or pieces."""
    if not isinstance(rules, BlocksRules) or rules.pieces.own:
        return False
    return rules.size == RULES.size and rules.pieces.shapes == SRS_PIECES and rules.pieces.hold


def read_message(line: str) -> Message:
    return _table(parse_json(line), "message")


def write_message(kind: str, **values: object) -> str:
    return json.dumps({"type": kind, **values}, separators=(",", ":"))


def read_move(value: object) -> Move:
    move = _table(value, "move")
    place = _table(move.get("location"), "location")
    require(place, ("type", "orientation", "x", "y"), "location")
    letter = PIECE.read(place["type"], "type")
    state = ORIENTATIONS.index(OneOf(*ORIENTATIONS).read(place["orientation"], "orientation"))
    shape = piece_set(RULES).shapes[letter][state]
    dx, dy = _to_centre(Piece(shape, 0, 0))
    x, y = (int(_COORDINATE.read(place[name], name)) for name in "xy")
    spin = OneOf(*SPINS).read(move.get("spin", "none"), "spin")
    return Move(Piece(shape, x - dx, y - dy), Spin(SPINS.index(spin)))


def write_move(move: Move) -> Message:
    shape, (x, y) = move.piece.shape, _to_centre(move.piece)
    place = {"type": shape.letter, "orientation": ORIENTATIONS[shape.state], "x": x, "y": y}
    return {"location": place, "spin": SPINS[move.spin]}


def _to_centre(piece: Piece) -> tuple[int, int]:
    shape = piece.shape
    x, y = _CENTRES[shape.letter][shape.state] if shape.letter in _CENTRES else (1, -1)
    return piece.x - shape.box_x + x, piece.y - shape.box_y + y


class _Cell(Kind):
    def allowed(self) -> Phrase:
        return Phrase("null or a letter")

    def read(self, value: object, key: str) -> str:
        if value is None:
            return "."
        if not isinstance(value, str):
            raise self.refuse(value, key)
        return value if value in tuple(LETTERS) else GARBAGE


def read_start(message: Message) -> Situation:
    require(message, ("board", "queue"))
    cells = ListOf(ListOf(_Cell(), WIDTH, WIDTH), 0, ROWS).read(message["board"], "board")
    rows = stack_of(map("".join, cells))
    hold = message.get("hold")
    return Situation(
        RULES,
        Board(WIDTH, ROWS, rows).cleared(),
        "".join(ListOf(PIECE, 0, MAX_QUEUE).read(message["queue"], "queue")),
        "" if hold is None else PIECE.read(hold, "hold"),
        streaks=_read_streaks(message),
    )


def _read_streaks(message: Message) -> Streaks:
    """The protocol counts a combo from 1, and says only whether back to back is on."""
    combo = int(WholeNumber(0, 10**6).read(message.get("combo", 0), "combo"))
    back_to_back = Flag().read(message.get("back_to_back", False), "back_to_back")
    return Streaks(combo - 1, 0 if back_to_back else -1)


def write_start(situation: Situation) -> str:
    letters = {".": None, GARBAGE: "G"}
    rows = [*situation.board.rows, *["." * WIDTH] * ROWS][:ROWS]
    return write_message(
        "start",
        hold=situation.hold or None,
        queue=list(situation.queue),
        combo=situation.streaks.combo + 1,
        back_to_back=situation.streaks.back_to_back >= 0,
        board=[[letters.get(cell, cell) for cell in row] for row in rows],
        randomizer=randomizer_of(situation),
    )


def randomizer_of(situation: Situation) -> Message:
    """How pieces are dealt. A bot that is not told cannot look past the previews."""
    if not situation.bag:
        return {"type": "uniform"}
    # The extension's text calls this `bag`, but Cold Clear 2 reads `bag_state`.
    return {"type": "seven_bag", "bag": list(situation.bag), "bag_state": list(situation.bag)}


def _table(value: object, key: str) -> Message:
    if not isinstance(value, dict):
        raise Problem("must be one JSON object").at(key)
    return value
